"""What a covariance matrix, a star and a latent tree mean."""

from functools import cached_property
from itertools import accumulate
from typing import Any

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_number
from exactid.kernel.terms import IMAGINARY, by_column, combination, without_zeros
from exactid.kernel.theorem import Rejected, require


class Gaussian:
    """The symmetric matrix FᵀΨF + diag(e). A star or a tree keeps this form, which is far smaller.

    F holds the `loadings`, a row for each latent variable, Ψ is the `core` and e is the column `extra`.
    A plain matrix is its own core, with F = I and e = 0.
    """

    def __init__(self, core: Matrix, loadings: Matrix, extra: Matrix, plain: bool = False) -> None:
        self.core, self.loadings, self.extra, self.plain = core, loadings, extra, plain
        self.ring, self.size = core.ring, loadings.width

    def minus_diagonal(self, d: Matrix) -> "Gaussian":
        return Gaussian(self.core, self.loadings, self.extra - d, self.plain)

    def image(self, vectors: Matrix) -> Matrix:
        """Some rows times the matrix."""
        if self.plain:
            common = vectors @ self.core
        else:
            common = vectors @ self.loadings.transposed() @ self.core @ self.loadings
        return common + vectors @ self.extra.as_diagonal()

    def value(self, vector: Matrix) -> Matrix:
        """The quadratic form at one row."""
        return row_products(self.image(vector), vector)

    @cached_property
    def dense(self) -> Matrix:
        if self.plain:
            return self.core if self.extra.is_zero() else self.core + self.extra.as_diagonal()
        return self.image(Matrix.identity(self.ring, self.size))

    @cached_property
    def variances(self) -> Matrix:
        """The diagonal, as a column. Each variable loads on one latent variable at most."""
        if self.plain:
            return self.core.diagonal() + self.extra
        return weighted_squares(self.core.diagonal(), self.loadings) + self.extra

    def trace(self) -> Matrix:
        return column_total(self.variances)

    def total(self) -> Matrix:
        """The sum of all entries: the variance of the sum of the variables."""
        if self.plain:
            return column_total(self.core.row_sums() + self.extra)
        sums = self.loadings.row_sums()
        return sums.transposed() @ self.core @ sums + column_total(self.extra)


def read_gaussian(model: Any, ring: Ring) -> Gaussian:
    kind = model.get("type") if isinstance(model, dict) else None
    if kind == "covariance":
        read_object(model, "a covariance matrix", "type matrix")
        return plain_gaussian(read_symmetric(model["matrix"], ring, "the covariance matrix"))
    if kind == "star":
        read_object(model, "a star", "type alpha")
        return path_products([model["alpha"]], Matrix.identity(ring, 1), ["alpha"])
    require(kind == "latent-tree", "a model's type is not one of covariance, star, latent-tree")
    read_object(model, "a latent tree", "type clusters correlations")
    core = read_symmetric(model["correlations"], ring, "correlations")
    require(
        core.diagonal().equals(Matrix.constant(ring, 1, core.height)),
        "correlations has a diagonal entry that is not 1",
    )
    clusters = read_list(model["clusters"], "the list of clusters", core.height)
    return path_products(clusters, core, [f"cluster {k}" for k in range(core.height)])


def plain_gaussian(matrix: Matrix) -> Gaussian:
    ring, size = matrix.ring, matrix.height
    return Gaussian(matrix, Matrix.identity(ring, size), Matrix.constant(ring, 0, size), plain=True)


def path_products(data: list[Any], correlations: Matrix, names: list[str]) -> Gaussian:
    """Variables of variance 1, each tied to the latent variable of its cluster by a loading from −1 to 1."""
    ring = correlations.ring
    clusters = [read_real_matrix(row, ring, name, 1) for row, name in zip(data, names, strict=True)]
    *starts, size = accumulate((cluster.width for cluster in clusters), initial=0)
    for row, name in zip(clusters, names, strict=True):
        require(row.width, f"{name} is empty; give at least one loading")
        ones = Matrix.constant(ring, 1, 1, row.width)
        if place := (ones - row).negative_entry() or (ones + row).negative_entry():
            raise Rejected(
                f"{name} entry {place[1]} is {spell_number(row, *place)}; give a loading from -1 to 1"
            )
    loadings = stack([c.padded(at, size - at - c.width) for c, at in zip(clusters, starts, strict=True)])
    explained = weighted_squares(correlations.diagonal(), loadings)
    return Gaussian(correlations, loadings, Matrix.constant(ring, 1, size) - explained)


def read_symmetric(data: Any, ring: Ring, what: str) -> Matrix:
    matrix = read_real_matrix(data, ring, what)
    require(matrix.height == matrix.width > 0, f"{what} is empty or not square")
    require(matrix.equals(matrix.transposed()), f"{what} is not symmetric")
    return matrix


def read_real_matrix(data: Any, ring: Ring, what: str, height: int | None = None) -> Matrix:
    matrix = read_matrix(data, ring, what, height)
    if ring.imaginary and any(key & IMAGINARY for row in matrix.rows for key in row):
        raise Rejected(f"{what} has an entry that is not real")
    return matrix


def weighted_squares(weights: Matrix, vectors: Matrix) -> Matrix:
    """The diagonal of Σ wₖvₖᵀvₖ, as a column."""
    columns = vectors.transposed().reduced()
    return row_products(columns, columns @ weights.as_diagonal())


def row_products(first: Matrix, second: Matrix) -> Matrix:
    """The column of the inner products of corresponding rows."""
    ring, rows = first.ring, []
    for row, other in zip(first.rows, second.rows, strict=True):
        if ring.is_rational:
            rows.append(without_zeros({0: sum(value * other.get(key, 0) for key, value in row.items())}))
        else:
            entries = by_column(other)
            products = {j: ring.multiply(entry, entries.get(j, {})) for j, entry in by_column(row).items()}
            rows.append(combination(dict.fromkeys(products, 1), products))
    denominators = [d * e for d, e in zip(first.denominators, second.denominators, strict=True)]
    return Matrix(ring, 1, rows, denominators, ring.multiply(first.divisor, second.divisor))


def column_total(column: Matrix) -> Matrix:
    return column.transposed().row_sums()

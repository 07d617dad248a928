"""The parts of a witness that Lean takes in another form than the certificate has."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq

from exactid.kernel.reading import read_index, read_indices
from exactid.lean.factor.models import Gaussian
from exactid.lean.factor.sheet import Sheet
from exactid.lean.forms import common_denominator
from exactid.lean.numbers import ZERO, Matrix, Numbers, transposed
from exactid.lean.polynomials import Entry
from exactid.lean.text import stacked

Squares = list[tuple[Entry, list[Entry]]]


def is_negative(numbers: Numbers, entry: Entry) -> bool:
    entry = numbers.reduced(entry)
    if isinstance(entry, fmpq):
        return entry < 0
    if numbers.ring.root is None or numbers.has_parameter(entry):
        raise ValueError("a constant is expected")
    scale = common_denominator([entry.coeffs()])
    return numbers.ring.root.sign({int(powers[0]): int(c * scale) for powers, c in entry.terms()}) < 0


def absolute(numbers: Numbers, entry: Entry) -> Entry:
    return -entry if is_negative(numbers, entry) else entry


def less(matrix: Matrix, d: Sequence[Entry]) -> Matrix:
    return [[*row[:i], row[i] - d[i], *row[i + 1 :]] for i, row in enumerate(matrix)]


def read_squares(numbers: Numbers, data: Any, width: int) -> Squares:
    vectors = numbers.matrix(data["vectors"], None, width)
    return list(zip(numbers.column(data["weights"], len(vectors)), vectors, strict=True))


def without(numbers: Numbers, matrix: Matrix, weight: Entry, vector: Sequence[Entry]) -> Matrix:
    """The matrix less one weighted square."""
    return [
        row
        if x == 0
        else [numbers.reduced(entry - weight * x * y) for entry, y in zip(row, vector, strict=True)]
        for row, x in zip(matrix, vector, strict=True)
    ]


def eliminated(numbers: Numbers, matrix: Matrix) -> Squares:
    """An exact LDLᵀ. For a matrix that is not semidefinite, a weight is negative or the sum is wrong."""
    squares: Squares = []
    for i in range(len(matrix)):
        if (pivot := numbers.reduced(matrix[i][i])) != 0:
            squares.append((numbers.inverse(pivot), matrix[i]))
            matrix = without(numbers, matrix, *squares[-1])
    return squares


def semidefinite(numbers: Numbers, matrix: Matrix, loadings: Matrix, proof: Any) -> Squares:
    """Squares that add up to the matrix: the proof's own, and exact ones for its dominant form."""
    latent = len(loadings) if "multiplier" in proof else 0
    squares = read_squares(numbers, proof["squares"], latent + len(matrix)) if "squares" in proof else []
    if latent:
        # They are squares in z = (Fx, x), and the multiplier's terms vanish there.
        images = numbers.multiply([vector[:latent] for _, vector in squares], loadings)
        squares = [
            (weight, [numbers.reduced(x + y) for x, y in zip(image, vector[latent:], strict=True)])
            for (weight, vector), image in zip(squares, images, strict=True)
        ]
    if "dominant" not in proof:
        return squares
    for square in squares:
        matrix = without(numbers, matrix, *square)
    return squares + eliminated(numbers, matrix)


def written_squares(sheet: Sheet, name: str, squares: Squares) -> str:
    pairs = (f"({sheet.numbers.data(weight)}, {sheet.data(vector)})" for weight, vector in squares)
    return sheet.datum(name, "Squares", stacked(pairs))


def shortfalls(numbers: Numbers, vectors: Matrix, weights: Sequence[Entry]) -> list[Entry]:
    """What each diagonal entry of VᵀV lacks to its weight."""
    columns = zip(weights, transposed([[ZERO] * len(weights), *vectors]), strict=True)
    gaps = [weight - sum((x * x for x in entries), ZERO) for weight, entries in columns]
    return [ZERO if is_negative(numbers, gap) else numbers.reduced(gap) for gap in gaps]


def direction(sheet: Sheet, data: Any, size: int) -> tuple[str, str]:
    """A vector at which a quadratic form is negative, and its absolute values."""
    (vector,) = sheet.numbers.matrix(data, 1, size)
    return sheet.data(vector), sheet.data(absolute(sheet.numbers, x) for x in vector)


def reason(sheet: Sheet, model: Gaussian, claimed: Matrix, witness: Any) -> str:
    """Why the claimed matrix is not the solution."""
    numbers, n, sigma = sheet.numbers, model.size, model.entries
    ((key, value),) = witness.items()
    if key == "entry":
        i, j = read_indices(value, "an entry", n, 2)
        text = f".{'below' if is_negative(numbers, claimed[i][j] - sigma[i][j]) else 'above'} {i} {j}"
    elif key == "variable":
        text = f".uniqueVariance {read_index(value, 'a variable', n)}"
    elif key == "vector":
        text = f".vector {' '.join(direction(sheet, value, n))}"
    else:
        d = numbers.column(witness["better"]["d"], n)
        squares = semidefinite(numbers, less(sigma, d), model.loadings, value["semidefinite"])
        text = f".better {sheet.data(d)} {written_squares(sheet, 'squares', squares)}"
    return sheet.datum("reason", "Reason", text)

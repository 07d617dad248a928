"""One latent variable, to which each observed variable is tied by its loading."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Line, Name, Part
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.labels import align
from exactid.inputs.lift import Block, lift, spell
from exactid.inputs.names import as_names
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol
from exactid.models.covariance import CovarianceModel, relative_error

MAX_LOADINGS = 100_000


class Star(CovarianceModel):
    """Variables of variance 1 with the covariances αᵢαⱼ, for loadings from −1 to 1 in any order.

    Loadings may be rational, algebraic or symbolic. `parameters` declares the names that strings may use.

    >>> import exactid as ex
    >>> star = ex.Star([0.9, 0.3, "-1/5"])
    >>> star.covariance[0, 2], star.dominant, star.margin
    (-9/50, True, 2/5)
    """

    type = "star"

    def __init__(self, alpha: Any, names: Any = None, parameters: Iterable[Any] = ()) -> None:
        blocks, found = align([Block("alpha", alpha, 1)], [(None, "variables")], {"variables": names})
        lifted = lift(blocks, parameters)
        (row,) = lifted.matrices
        variables = as_names(found["variables"], "names", row.width)
        self._hold(lifted.field, {"alpha": row}, {"variables": variables}, lifted.lifting)
        self.validated()

    @property
    def alpha(self) -> Any:
        """The loadings."""
        return self._sympy("alpha")

    @cached_property
    def margin(self) -> Any:
        """δ: the largest absolute loading less all the others."""
        return shown_margin(self.field, self.data["alpha"])

    @cached_property
    def dominant(self) -> Any:
        """Whether δ > 0. With symbols for loadings, this is a SymPy condition.

        It is None if the rounding of the loadings could change the sign of δ. `margin` is δ as read.
        """
        return is_dominant(self.field, self.data["alpha"], relative_error(self.lifting))

    def _check(self) -> None:
        require_few_loadings(self.size)
        super()._check()

    def _arguments(self) -> dict[str, Any]:
        return {**self._spelled_names(), "alpha": spell(self.field, self.data["alpha"], 1)}

    def _document(self) -> Document:
        alpha = self.data["alpha"]
        document: Document = [
            self._heading("Star of"),
            Line("alpha = ", Grid(self.field, alpha, None, self.variables)),
        ]
        if words := dominance_words(self.field, alpha, self.variables, relative_error(self.lifting)):
            document.append(Line("It is ", *words))
        return document


def require_few_loadings(count: int) -> None:
    if count > MAX_LOADINGS:
        raise InputError(f"there are {count:,} loadings; the limit is {MAX_LOADINGS:,}")


def margin(field: Field, loadings: Iterable[Number]) -> Number:
    """δ, for loadings that are constants."""
    sizes = list(map(abs, loadings))
    return 2 * max(sizes, default=field.zero) - sum(sizes, field.zero)


def dominance(field: Field, loadings: Collection[Number], error: Fraction) -> bool | None:
    """Whether δ > 0, or None if this relative error could change that. A δ of exactly 0 is an equality."""
    delta = margin(field, loadings)
    if error and delta and abs(delta) <= error * sum(map(abs, loadings)):
        return None
    return delta > 0


def constant_margin(field: Field, row: Matrix) -> Number | None:
    (loadings,) = field.numbers(row)
    return None if any(x.constant() is None for x in loadings) else margin(field, loadings)


def symbolic_margins(field: Field, row: Matrix) -> list[Any]:
    """Each absolute loading less all the others."""
    sizes = [abs(x.sympy()) if x.constant() is None else abs(x).sympy() for x in field.numbers(row)[0]]
    total = sum(sizes)
    return [2 * size - total for size in sizes]


def shown_margin(field: Field, row: Matrix) -> Any:
    if (delta := constant_margin(field, row)) is not None:
        return delta.sympy()
    from sympy import Max

    return Max(*symbolic_margins(field, row))


def is_dominant(field: Field, row: Matrix, error: Fraction) -> Any:
    (loadings,) = field.numbers(row)
    if all(x.constant() is not None for x in loadings):
        return dominance(field, loadings, error)
    from sympy import Or

    return Or(*(delta > 0 for delta in symbolic_margins(field, row)))


def dominance_words(field: Field, row: Matrix, variables: Sequence[Symbol], error: Fraction) -> list[Part]:
    """Nothing where it depends on parameters."""
    if (delta := constant_margin(field, row)) is None:
        return []
    if is_dominant(field, row, error) is None:
        return ["on the boundary of dominance, as nearly as its rounding can tell."]
    if delta <= 0:
        return ["not dominant: no absolute loading exceeds the sum of the others."]
    sizes = list(map(abs, field.numbers(row)[0]))
    top = Name(variables[sizes.index(max(sizes))])
    return [
        "dominant: the absolute loading of variable ",
        top,
        " exceeds the sum of the others by ",
        delta,
        ".",
    ]

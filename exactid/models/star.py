"""One latent variable, to which each observed variable is tied by its loading."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Line, Name
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.labels import align
from exactid.inputs.lift import Block, lift, spell
from exactid.inputs.names import as_names, counted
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
        from sympy import Max

        return Max(*self._margins()) if self._sizes is None else margin(self.field, self._sizes).sympy()

    @cached_property
    def dominant(self) -> Any:
        """Whether δ > 0. With symbols for loadings, this is a SymPy condition.

        It is None if the rounding of the loadings could change the sign of δ. `margin` is δ as read.
        """
        if self._sizes is not None:
            return dominance(self.field, self._sizes, relative_error(self.lifting))
        from sympy import Or

        return Or(*(delta > 0 for delta in self._margins()))

    @cached_property
    def leader(self) -> Symbol | None:
        """The variable that dominates as read, if the loadings are constants. For the library's own use."""
        if self._sizes is None or margin(self.field, self._sizes) <= 0:
            return None
        return self.variables[self._sizes.index(max(self._sizes))]

    @cached_property
    def _sizes(self) -> list[Number] | None:
        """The absolute loadings, unless they depend on parameters."""
        return None if self.field.parameters else list(map(abs, self.field.numbers(self.data["alpha"])[0]))

    def _margins(self) -> list[Any]:
        """Each absolute loading less all the others, in SymPy."""
        (loadings,) = self.field.numbers(self.data["alpha"])
        sizes = [abs(x.sympy()) if x.constant() is None else abs(x).sympy() for x in loadings]
        total = sum(sizes)
        return [2 * size - total for size in sizes]

    def _check(self) -> None:
        require_few_loadings(self.size)
        super()._check()

    def _arguments(self) -> dict[str, Any]:
        return {**self._spelled_names(), "alpha": spell(self.field, self.data["alpha"], 1)}

    def _document(self) -> Document:
        return [self._heading(f"Star of {counted(self.size, 'variable')}"), *self.shown_as("alpha")]

    def shown_as(self, name: str) -> Document:
        """The loadings, and whether one dominates. For the library's own use."""
        loadings = Line(f"{name} = ", Grid(self.field, self.data["alpha"], None, self.variables))
        if self._sizes is None:
            return [loadings]
        if self.dominant is None:
            verdict = Line("It is on the boundary of dominance, as nearly as its rounding can tell.")
        elif self.leader is None:
            verdict = Line("It is not dominant: no absolute loading exceeds the sum of the others.")
        else:
            excess = " exceeds the sum of the others by ", margin(self.field, self._sizes), "."
            verdict = Line("It is dominant: the absolute loading of variable ", Name(self.leader), *excess)
        return [loadings, verdict]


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

"""One branch of a set of conditions on the parameters."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from exactid.display.document import Document, Line, Part
from exactid.display.shown import Shown
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.substitution import substitute
from exactid.kernel.matrix import Matrix
from exactid.models.base import Model

M = TypeVar("M", bound=Model)


class Branch(Shown):
    """Polynomials that are all 0 together. Iterating gives them, and `point in branch` tests a point.

    >>> import exactid as ex
    >>> bent = ex.HMM([1], [[1]], [["p", "1 - p"]], parameters=["p"])
    >>> (branch,) = ex.equivalence_conditions(bent, ex.HMM([1], [[1]], [["1/3", "2/3"]])).branches
    >>> branch.equations, branch.solution, {"p": "1/2"} in branch
    ((3*p - 1,), {p: 1/3}, False)
    """

    def __init__(self, field: Field, column: Matrix, values: Matrix | None = None) -> None:
        self._field, self._column, self._values = field, column, values

    @cached_property
    def equations(self) -> tuple[Any, ...]:
        """The polynomials, as SymPy expressions."""
        return tuple(number.sympy() for number in self._numbers())

    @cached_property
    def solution(self) -> dict[Any, Any] | None:
        """Some parameters as polynomials in the others, if the branch is exactly that. Otherwise None."""
        if self._values is None:
            return None
        symbols = dict(zip(self._field.parameters, self._field.symbols, strict=True))
        return {symbols[name]: value.sympy() for name, value in self._solved().items()}

    def restrict(self, model: M) -> M:
        """The model on this branch: `model.subs` with the part of the solution that concerns it."""
        if self.solution is None:
            raise InputError("this branch is not solved; choose values that satisfy its .equations")
        return model.subs({x: value for x, value in self.solution.items() if x.name in model.field.names})

    def __contains__(self, point: Mapping[Any, Any]) -> bool:
        """Whether the equations hold at these values, whatever those of any other parameters."""
        return substitute(self._field, [self._column], point)[1][0].is_zero()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.equations)

    def __len__(self) -> int:
        return self._column.height

    def _numbers(self) -> list[Number]:
        return [row[0] for row in self._field.numbers(self._column)]

    def _texts(self) -> list[str]:
        return list(map(str, self._numbers()))

    def _solved(self) -> dict[str, Number]:
        values = self._field.numbers(self._values) if self._values else []
        pairs = zip(self._field.parameters, values, strict=False)
        return {name: value for name, (value,) in pairs if value != self._field.parameter(name)}

    def _parts(self) -> list[Part]:
        sides: list[tuple[Part, Part]] = [
            (self._field.parameter(x), value) for x, value in self._solved().items()
        ]
        sides = sides or [(number, 0) for number in self._numbers()]
        return [part for left, right in sides for part in (" and ", left, " = ", right)][1:] or ["all values"]

    def _document(self) -> Document:
        return [Line(*self._parts())]

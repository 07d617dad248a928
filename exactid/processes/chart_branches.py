"""The branches of a set of conditions, in the user's own angles and rates."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from exactid.display.document import Part, Symbolic
from exactid.fields.charts import Turn
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.linear import determinant
from exactid.inputs.substitution import Pole
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.conditions import end_processes
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import hankel_block
from exactid.processes.branch import Branch
from exactid.results.certificate import Certificate
from exactid.search.parametric.real_branches import Piece, pieces

MAX_COMPARED = 64


class ChartBranch(Branch):
    """A branch with angles or roots. The value of an angle in `.solution` holds up to whole periods."""

    def __init__(self, field: Field, piece: Piece) -> None:
        tests = [*(solved.test for solved in piece.solved), *piece.rest]
        field = join_all([field, *(test.field for test in tests)])
        super().__init__(field, field.matrix([[test] for test in tests], 1))
        self._piece = piece

    def _sides(self) -> Iterator[tuple[Any, Any, int]]:
        """Each solved symbol, its value, and its period in units of π, or 0."""
        field = self._field
        for name, value, _ in sorted(self._piece.solved, key=lambda x: field.parameters.index(x.parameter)):
            chart = field.charts.get(name)
            yield (
                field.symbols[field.parameters.index(name)],
                value,
                chart.parts if isinstance(chart, Turn) else 0,
            )

    @cached_property
    def equations(self) -> tuple[Any, ...]:
        """Expressions that are all 0 on the branch."""
        from sympy import sin

        gaps = (sin((x - value) / period) if period else x - value for x, value, period in self._sides())
        return (*gaps, *(number.sympy() for number in self._piece.rest))

    @cached_property
    def solution(self) -> dict[Any, Any] | None:
        """Some symbols in terms of the others, if the branch is exactly that. Otherwise None."""
        return None if self._piece.rest else {x: value for x, value, _ in self._sides()}

    def __contains__(self, point: Mapping[Any, Any]) -> bool:
        try:
            return super().__contains__(point)
        except Pole:  # a tangent has no value there, and such points have their own branches
            return False

    def _texts(self) -> list[str]:
        return list(map(str, self.equations))

    def _parts(self) -> list[Part]:
        from sympy import pi

        parts: list[Part] = []
        for x, value, period in self._sides():
            parts += [" and ", Symbolic(x), " = ", Symbolic(value)]
            parts += [" (mod ", Symbolic(period * pi), ")"] if period else []
        parts += [part for number in self._piece.rest for part in (" and ", number, " = 0")]
        return parts[1:] or ["all values"]


def chart_branches(certificate: Certificate, process: Process) -> tuple[Branch, ...]:
    """Those of the certificate, with its ends, but for what is out of range or lies on another."""
    field, claim = certificate.field, certificate.claim
    ends = zip((places for places, _ in end_processes(process)), claim.get("ends", []), strict=True)
    found = [
        ChartBranch(field, piece)
        for places, part in [((), claim), *ends]
        for column in (part["branches"] if part else ())
        for piece in pieces(
            field, [x for (x,) in field.numbers(column)], [field.parameters[k] for k in places]
        )
    ]
    kept: list[ChartBranch] = []
    for branch in sorted(found, key=len):
        if len(kept) > MAX_COMPARED or not any(_lies_on(branch, other) for other in kept):
            kept.append(branch)
    return tuple(branch for branch in found if branch in kept)


def _lies_on(branch: ChartBranch, other: ChartBranch) -> bool:
    """Only a solved branch has no point at which a tangent is missing."""
    if other.solution is None or branch.solution is None:
        return branch.equations == other.equations
    fixed = all(not value.free_symbols for value in branch.solution.values())
    if len(branch) == len(other) and fixed:
        return branch.solution == other.solution
    with suppress(InputError):
        return branch.solution in other
    return False


def minor_equations(certificate: Certificate, process: Process) -> Branch:
    """The certificate's Hankel minors, undivided. Unlike its equations, they have values at every angle."""
    field, witness = certificate.field, certificate.witness
    minors = [minor for part in [witness, *witness.get("ends", [])] if part for minor in part["minors"]]
    blocks = (
        hankel_block(process.by_letters(), x["prefixes"], x["suffixes"], Matrix.reduced) for x in minors
    )
    values = [determinant(field, field.lowest_terms(block)) for block in blocks]
    parts = [part for value in values for part in (value.real_part(), value.imaginary_part()) if part]
    return Branch(field, field.matrix([[x] for x in _up_to_multiples(parts)], 1))


def _up_to_multiples(numbers: Sequence[Number]) -> list[Number]:
    kept: list[Number] = []
    for number in numbers:
        if all((number / other).constant() is None for other in kept):
            kept.append(number)
    return kept

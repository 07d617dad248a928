"""Do two quantum walks differ only by a change of basis inside their vertices?"""

from collections import Counter
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Line
from exactid.display.shown import Explanation, Shown
from exactid.fields.errors import InputError
from exactid.fields.field import Field, join_all
from exactid.fields.writing import spell
from exactid.kernel.reading import Symbol
from exactid.models.base import common_field
from exactid.models.process import ProcessModel
from exactid.models.walk import QuantumWalk
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach
from exactid.search.structure.rebasing import Side, changes

# The sum of the cubes of the degrees up to which a change is sought just for being shown.
MAX_SHOWN_WORK = 4_000


class BasisChange(Shown):
    """How one walk gives another: U′ = phase·W·U·W* and ψ′ = W·ψ, after conjugating U and ψ if `conjugated`.

    >>> import exactid as ex
    >>> edges, turn = [(0, 1), (1, 0)], [["3/5", "4*I/5"], ["4*I/5", "3/5"]]
    >>> a, b = (ex.QuantumWalk(edges, u, [1, 0]) for u in (turn, [["3/5", "-4/5"], ["4/5", "3/5"]]))
    >>> change = ex.equivalent(a, b).basis_change
    >>> change.matrix, change.phase, change.conjugated
    (Matrix([
    [1,  0],
    [0, -I]]), 1, False)
    """

    def __init__(self, first: QuantumWalk, second: QuantumWalk, certificate: Certificate) -> None:
        self._edges = second.edges, first.edges
        self._field, self._matrix = certificate.field, certificate.claim["matrix"]
        self._phase = self._field.scalar(certificate.claim["phase"])
        self.certificate = certificate
        """The proof of both equations."""
        self.conjugated: bool = certificate.claim["conjugated"]
        """Whether the first walk is conjugated before the change."""

    @cached_property
    def matrix(self) -> Any:
        """The unitary W, with a row for each edge of the second walk and a column for each of the first."""
        return self._field.sympy(self._matrix)

    @property
    def phase(self) -> Any:
        """The global phase of one step, a number of size 1."""
        return self._phase.sympy()

    @cached_property
    def blocks(self) -> dict[Symbol, Any]:
        """The part of `matrix` at each vertex, on the edges that leave it. The rest of `matrix` is 0."""
        places: dict[Symbol, tuple[list[int], list[int]]] = {}
        for k, edges in enumerate(self._edges):
            for edge, (tail, _) in enumerate(edges):
                places.setdefault(tail, ([], []))[k].append(edge)
        return {vertex: self.matrix.extract(*sides) for vertex, sides in places.items()}

    def explain(self) -> Explanation:
        """The change, and why it leaves every probability as it is."""
        return Explanation([*self._document(), *self._proof()])

    def to_json(self) -> dict[str, Any]:
        """The change as plain data, with exact numbers as text."""
        matrix = spell(self._field, self._matrix)
        return {"matrix": matrix, "phase": str(self._phase), "conjugated": self.conjugated}

    def _is_identity(self) -> bool:
        return bool(self._matrix.equals(self._matrix.identity(self._field.ring, self._matrix.height)))

    def _headline(self) -> Line:
        found = {
            "complex conjugation": self.conjugated,
            "a change of basis inside the vertices": not self._is_identity(),
            "a global phase": self._phase != 1,
        }
        if ways := " and ".join(way for way, holds in found.items() if holds):
            return Line(f"The walks differ only by {ways}.")
        return Line("The walks have the same unitary and the same state.")

    def _document(self) -> Document:
        what = "the complex conjugates of the" if self.conjugated else "the"
        return [
            self._headline(),
            Line(
                f"Let U and ψ be {what} first walk's unitary and state. The second has the unitary ",
                Formula("c W U W*", r"c\, W U W^*"),
                " and the state ",
                Formula("W ψ", r"W \psi"),
                ", with the phase c = ",
                self._phase,
                " and this unitary W, where W* is its conjugate transpose:",
            ),
            Line("W = ", Grid(self._field, self._matrix, *self._edges)),
        ]

    def _proof(self) -> Document:
        return [
            Line(
                "W mixes only edges that leave one vertex, so measuring the vertex cannot see it. After any "
                "word, the second walk's vector is W times the first's, up to a power of c"
                f"{' and to conjugation' if self.conjugated else ''}. That keeps its squared length, which "
                "is the word's probability. The change has its own certificate, in which the checker "
                "multiplies out both equations."
            )
        ]


def side_of(walk: QuantumWalk, field: Field, conjugated: bool = False) -> Side:
    data = walk.claim(field)
    columns, state = (
        m.conjugate() if conjugated else m for m in (data["unitary"].transposed(), data["state"])
    )
    return Side(field, [tail for tail, _ in walk.edges], columns, state)


def find_basis_change(first: ProcessModel, second: ProcessModel) -> BasisChange | None:
    """None if there is none. Raises `InputError` if that is not known."""
    if not isinstance(first, QuantumWalk) or not isinstance(second, QuantumWalk):
        return None
    common, limit = common_field(first, second), None
    sides = [side_of(first, common, conjugated) for conjugated in (False, True)[: 1 + common.imaginary]]
    target = side_of(second, common)
    # A plain conjugate is named as one, even if a change of basis gives it too.
    for side in sorted(sides, key=lambda side: (side.columns, side.state) != (target.columns, target.state)):
        try:
            for phase, rows in changes(side, target):
                field = join_all([common, phase.field, *(x.field for row in rows for x in row.values())])
                claim = {
                    "kind": "rebased",
                    "models": [first.claim(field), second.claim(field)],
                    "matrix": field.sparse(rows, len(rows)),
                    "phase": field.matrix([[phase]]),
                    "conjugated": side is not sides[0],
                }
                if certificate := first_accepted(field, [(claim, None)]):
                    return BasisChange(first, second, certificate)
        except OutOfReach as reason:
            limit = reason
    if limit:
        raise InputError(f"a change of basis is out of reach: {limit}")
    return None


def is_quick(walk: ProcessModel) -> bool:
    degrees = Counter(tail for tail, _ in walk.data["edges"]).values()
    return sum(degree**3 for degree in degrees) <= MAX_SHOWN_WORK

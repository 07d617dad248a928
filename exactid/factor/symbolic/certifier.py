"""Turn candidates for the cases of a family into a certificate of the kind "trace-cases"."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from exactid.factor.symbolic.family import Family
from exactid.factor.symbolic.hypotheses import Inequality
from exactid.factor.weights import weights_claim
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.fields.polynomials import is_constant, value_at
from exactid.fields.rationals import as_fraction, rational
from exactid.kernel import views
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.search.stars.points import sign_choices
from exactid.search.stars.prover import Prover, Sum, Unproved
from exactid.search.stars.samples import Samples
from exactid.search.stars.shapes import NoShape, Pivots, Rows, Shape, by_elimination, by_minors

Point = list[Fraction]  # a value for each parameter of the certifier's field
EXAMPLES_TRIED = 5


class Solution(NamedTuple):
    """A shape, the pivots of its M and W, and sums that help to prove its inequalities."""

    shape: Shape
    pivots: Sequence[Pivots]
    sums: Sequence[Sum] = ()

    @classmethod
    def of(cls, shape: Shape, sums: Sequence[Sum] = (), first: Sequence[int] = ()) -> Solution:
        """By minors where the matrices are small, unless the pivots of M should begin with the `first`."""

        def pivots(matrix: Rows, early: Sequence[int]) -> Pivots:
            if not early and len(matrix) <= 3:
                return by_minors(shape.form, matrix)
            return by_elimination(
                shape.form.field, matrix, lambda i, _: (i not in early, early and i), lambda x: x
            )

        return cls(shape, [pivots(shape.reduced, first), pivots(shape.dual, ())], sums)

    def goals(self, constrained: bool) -> list[Inequality]:
        goals = [*self.shape.goals(constrained), *(goal for part in self.pivots for goal in part.goals)]
        return [Inequality(*goal) for goal in goals]


@dataclass
class Candidate:
    """A case to be proved. Its solution is worked out only if its conditions may hold."""

    name: str
    conditions: Sequence[Inequality]
    solve: Callable[[], Solution]
    d: Sequence[Number] | None = None  # as somebody claims it
    point: Point | None = None

    @cached_property
    def solution(self) -> Solution:
        return self.solve()

    def __getstate__(self) -> dict[str, Any]:
        """A result pickles its cases, whose solutions are worked out. A local function does not pickle."""
        return {**vars(self), "solve": None}


class Proved(NamedTuple):
    """A candidate with its parts of the claim and the witness."""

    candidate: Candidate
    claim: dict[str, Any]
    witness: dict[str, Any]

    @property
    def is_empty(self) -> bool:
        return "d" not in self.claim


class Certifier:
    """The field and the facts of a family, once every absolute value that it needs has been named."""

    def __init__(self, family: Family, numbers: Iterable[Number] = ()) -> None:
        self.family, hypotheses, near = family, family.hypotheses, family.question.near
        self.field = field = hypotheses.field([family.form.field.one, *numbers])
        self.magnitudes = hypotheses.sizes(field)
        self.root: Prover
        self.assumptions = [Inequality(*item.cleared(field)) for item in hypotheses.inequalities]
        self.assumptions += [*(Inequality(x * x, True) for x in family.poles), *family.bounds]
        self._start(self.completed([near.get(x, Fraction(1)) for x in field.parameters]) if near else None)
        minors = {str(x): x for x in map(self.root.essential, family.minors) if not is_constant(x) or x < 0}
        self.assumptions += [Inequality(x, False) for x in minors.values()]
        self.root = self._root()
        if self.root.impossibility():
            raise InputError(
                "no values of the parameters give a covariance matrix and meet the assumptions; "
                "correct an entry, or drop an assumption"
            )
        if not self.root.mask.any() and not near:
            self._start(self._far_point())
        self.form = self._form()

    def place(self, symbol: Any) -> int:
        return self.field.parameters.index(symbol.name)

    def _start(self, centre: Point | None) -> None:
        self.centre, self.samples = centre, Samples(self.field, self.magnitudes, centre)
        self.root = self._root()

    def _root(self) -> Prover:
        sizes = ((self.field.parameter(self.field.parameters[k]), g) for k, g in self.magnitudes.items())
        defined = [(x, False) for m, g in sizes for x in (m, m - g, m + g)]
        return Prover(self.samples, [*defined, *self.assumptions])

    def _far_point(self) -> Point | None:
        """For a family whose values lie where no sample fell."""
        facts = [item.cleared(self.field) for item in self.assumptions]
        regions = (signs.region(facts, ()) for signs in islice(sign_choices(self.field, self.magnitudes), 2))
        return next((point for region in regions for point in region.points()), None)

    def _form(self) -> dict[str, Any]:
        form, root = self.family.form, self.root
        if self.family.clusters:
            root.add_sums([[form.sizes[i]] for i in group] for group in form.groups)
        if self.family.bounded:
            sizes = [*self.family.plain_sizes, self.family.strength]
            root.add_sums([[1 - x], [x, 1 - x]] for x in sizes)
        parts = {
            "loadings": [[x] for x in form.loadings],
            "sizes": [[x] for x in form.sizes],
            "core": form.core,
        }
        matrices = {key: root.matrix(rows) for key, rows in parts.items()}
        return {"groups": form.groups, **matrices, "proofs": root.refutations((x, False) for x in form.sizes)}

    # Points

    def value(self, number: Number, point: Point) -> Any:
        """Exactly. Raises `ZeroDivisionError` at a pole."""
        number, values = self.field.number(number), list(map(rational, point))
        if number.below is None:
            return value_at(number, values)
        return value_at(number.numerator(), values) * (1 / value_at(number.denominator(), values))

    def completed(self, point: Point) -> Point:
        """With the value of each magnitude, or nearly that if it is irrational."""
        point = list(point)
        for place, polynomial in self.magnitudes.items():
            size = abs(self.value(polynomial, point))
            point[place] = (
                (size.fraction() or Fraction(float(size))) if isinstance(size, Number) else as_fraction(size)
            )
        return point

    def meets(self, point: Point, facts: Iterable[Inequality]) -> bool:
        with suppress(ZeroDivisionError):
            values = ((self.value(x, point), strict) for x, strict in facts)
            return all(value > 0 if strict else value >= 0 for value, strict in values)
        return False

    @cached_property
    def _exact_sizes(self) -> list[Inequality]:
        """These fail at a completed point only where a magnitude is irrational."""
        names, sizes = self.field.parameters, self.magnitudes if self.field.degree > 1 else {}
        gaps = [g * g - self.field.parameter(names[k]) ** 2 for k, g in sizes.items()]
        return [Inequality(x, False) for gap in gaps for x in (gap, -gap)]

    def example(self, candidate: Candidate, scope: Prover) -> Point | None:
        points = [candidate.point] if candidate.point else self.samples.points(scope.mask, EXAMPLES_TRIED)
        for point in map(self.completed, points):
            if self.meets(point, [*self._exact_sizes, *self.assumptions, *candidate.conditions]):
                return point
        return None

    # Proofs

    def prove(self, candidate: Candidate) -> Proved | None:
        """That the case is right or that it is empty. None if neither was found."""
        scope = self.root.within(candidate.conditions)
        claim: dict[str, Any] = {"when": [item.claim(self.field) for item in candidate.conditions]}
        if proof := scope.impossibility():
            return Proved(candidate, claim, proof)
        with suppress(Unproved, NoShape):
            shape, pivots, sums = candidate.solution
            scope.add_sums(sums)
            d = candidate.d or shape.d
            below = views.divisor(scope.matrix([[x] for x in d]))
            scale = self.field.scalar(below)
            claim["d"] = {"above": self.field.matrix([[x * scale] for x in d]), "below": below}
            witness = {
                "roles": [self._role(scope, shape, k) for k in range(len(shape.roles))],
                "multipliers": scope.matrix([[x] for x in shape.multipliers]),
                "dual": scope.matrix(shape.dual),
                "pivots": [x.rows and {"order": x.order, "rows": scope.matrix(x.rows)} for x in pivots],
                "proofs": scope.refutations(candidate.solution.goals(self.family.constrained)),
                "lemmas": scope.lemmas,
                "point": self.example(candidate, scope),
            }
            return Proved(candidate, claim, witness)
        return None

    def _role(self, scope: Prover, shape: Shape, k: int) -> Any:
        kind, index = shape.roles[k]
        if kind == "free":
            return {"length": scope.matrix([[shape.lengths[k]]])}
        if kind in ("dominant", "scaled"):
            return {"dominant": index, "scaled": kind == "scaled"}
        return "aligned" if kind == "aligned" else "single"

    def certify(self, cases: Sequence[Proved], cover: Any = None) -> Certificate:
        """Raises `Unproved` if the kernel does not accept it."""
        field, family = self.field, self.family
        claim = {
            "kind": "trace-cases",
            **family.hypotheses.claim(field, self.assumptions),
            "constrained": family.constrained,
            "cases": [case.claim for case in cases],
            "complete": cover is not None,
            **weights_claim(field, family.question.weights),
        }
        witness = {
            "signs": [{"parameter": self.place(s), "of": self.place(m)} for s, m in family.signs.items()],
            "lemmas": self.root.lemmas,
            "form": self.form,
            "cases": [case.witness for case in cases],
            "cover": cover,
        }
        if certificate := first_accepted(field, [(claim, witness)]):
            return certificate
        raise Unproved

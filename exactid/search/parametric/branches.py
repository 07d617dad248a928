"""Split a system of polynomial equations into branches, and keep the proof that none is lost.

This is Buchberger's algorithm, which opens a case for each factor of every new polynomial. FLINT's own
gives no cofactors, and the kernel needs those.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, count
from math import comb, prod
from typing import Any

from exactid.search.parametric.ordered import OrderedRing, Polynomial, primitive, rational_relations

MAX_POINTS = 64
MAX_SUBSTITUTED_TERMS = 2_000_000
SMALL_GAP = 4  # in degree, up to which a quotient cannot be much longer than what is divided
_serials = count()


class TooCostly(Exception):
    """The work has outgrown its budget."""


@dataclass(eq=False)
class Fact:
    """A polynomial that is 0 in the case at hand: assumed, or the sum of its sources times cofactors."""

    polynomial: Polynomial
    sources: dict[Fact, Polynomial] = field(default_factory=dict)
    serial: int = field(default_factory=_serials.__next__)


@dataclass
class Split:
    """`product` is `unit` times the factors' powers. Each factor has the rest of the proof in its case."""

    product: Fact
    unit: Any
    cases: list[tuple[Fact, int, Proof]]


Proof = Split | list[Fact]  # a case ends with a basis by which some target reduces to 0


@dataclass
class Case:
    """`done` holds the pairs whose S-polynomial has been seen, and `given` the first facts.

    While it is `graded`, every polynomial is homogeneous and degrees are finished in turn. Coefficients then
    stay short, whereas each fall in degree may double their length.
    """

    basis: list[Fact]
    pending: list[Fact]
    done: set[frozenset[Fact]]
    graded: bool
    given: set[Fact]


class Brancher:
    """If `unsplit`, it divides by constant multiples only and splits nothing, which costs far less."""

    def __init__(self, ring: OrderedRing, poles: Sequence[Polynomial], budget: int, unsplit: bool) -> None:
        self.ring, self.budget, self.unsplit = ring, budget, unsplit
        self.relations = [Fact(relation) for relation in ring.relations]
        self.poles = list(poles)
        self.graded = not self.relations and ring.order != "lex"
        # One division by long coefficients can outlast any budget, and cannot be interrupted.
        self.max_bits = budget // 1000
        self._factors: dict[str, Any] = {}
        self._found: list[list[Polynomial]] = []

    def charge(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise TooCostly

    def divide(self, rest: Polynomial, basis: Sequence[Fact]) -> tuple[dict[Fact, Polynomial], Polynomial]:
        """The cofactors and the remainder."""
        cofactors: dict[Fact, Polynomial] = {}
        changed = True
        while changed and rest:
            changed = False
            for fact in basis:
                divisor = fact.polynomial
                if self.unsplit and fact not in self.relations:
                    quotient = self.ring.one * (rest[divisor.monomial(0)] / divisor.leading_coefficient())
                    rest = rest - quotient * divisor if quotient else rest
                else:
                    # Each step of one division may lengthen the coefficients by those of the divisor.
                    gap = max(rest.total_degree() - sum(divisor.monomial(0)), 0)
                    words = gap * divisor.leading_coefficient().height_bits() // 64
                    if len(rest) * len(divisor) * words**2 > self.budget:
                        raise TooCostly
                    if gap > SMALL_GAP and quotient_terms(rest, divisor) * len(divisor) > self.budget:
                        raise TooCostly
                    quotient, rest = divmod(rest, divisor)
                self.charge(60 + len(rest) // 2)
                if quotient:
                    words = 1 + quotient.coefficient(len(quotient) - 1).height_bits() // 128
                    self.charge(len(quotient) * (len(divisor) + 20) * words)
                    cofactors[fact] = cofactors.get(fact, 0) + quotient
                    changed = True
        return cofactors, rest

    def reduced(self, fact: Fact, basis: Sequence[Fact]) -> Fact:
        cofactors, rest = self.divide(fact.polynomial, basis)
        if not cofactors:
            return fact
        return Fact(rest, {**{source: -c for source, c in cofactors.items()}, fact: self.ring.one})

    def cofactors(
        self, targets: Iterable[Polynomial], basis: Sequence[Fact]
    ) -> list[dict[Fact, Polynomial]] | None:
        """None unless division by the basis leaves nothing of any target."""
        rows = []
        for target in targets:
            equal = next((fact for fact in basis if fact.polynomial == target), None)
            cofactors, rest = self.divide(target, [equal] if equal else basis)
            if rest:
                return None
            rows.append(cofactors)
        return rows

    def basis(self, equations: Sequence[Polynomial]) -> list[Fact]:
        return [*map(Fact, equations), *self.relations]

    def branches(self, facts: Sequence[Fact]) -> tuple[list[list[Polynomial]], Proof]:
        """Gröbner bases, none within another, whose zeros are those of the facts, apart from the poles."""
        if self.unsplit:
            basis = list(self.relations)
            for fact in facts:
                if (rest := self.reduced(fact, basis)).polynomial:
                    basis.append(rest)
            return [[fact.polynomial for fact in basis[len(self.relations) :]]], basis
        self._found = [[pole] for pole in self.poles]
        proof = self._complete(self._new_case(facts))
        found = self._found[len(self.poles) :]
        # No branch lies within an earlier one, which would have closed its case.
        kept = [
            branch
            for place, branch in enumerate(found)
            if all(self.cofactors(later, self.basis(branch)) is None for later in found[place + 1 :])
        ]
        return sorted(kept, key=lambda branch: (len(branch), sum(map(len, branch)), str(branch))), proof

    def _new_case(self, facts: Sequence[Fact]) -> Case:
        if self.graded:
            facts = [Fact(self.ring.homogeneous(f.polynomial), {f: self.ring.one}) for f in facts]
        return Case(list(self.relations), list(facts), set(), self.graded, set(facts))

    def _complete(self, case: Case) -> Proof:
        ring = self.ring
        while (fact := self._next_fact(case)) is not None:
            rest = self.reduced(fact, case.basis)
            if not rest.polynomial:
                continue
            # Reducing a given polynomial would spoil its factors.
            for product in [fact, rest] if fact in case.given else [rest]:
                if not self._is_irreducible(product):
                    return self._split(product, case)
            unit, _ = self._factored(rest.polynomial)
            fact = rest if unit == 1 else Fact(rest.polynomial / unit, {rest: ring.one / unit})
            stale = [old for old in case.basis if old.polynomial // fact.polynomial]
            case.pending += stale
            case.basis = [*(old for old in case.basis if old not in stale), fact]
            for branch in self._found:
                targets = map(ring.homogeneous, branch) if case.graded else branch
                if (rows := self.cofactors(targets, case.basis)) is not None:
                    return [*map(Fact, branch, rows), *self.relations]
        if case.graded:
            facts = [Fact(ring.canonical(f.polynomial), {f: ring.one}) for f in case.basis]
            return self._complete(Case([], facts, set(), False, set()))
        for eliminant in self._eliminants(case.basis):
            if not self._is_irreducible(eliminant):
                return self._split(eliminant, case)
        equations = [fact.polynomial for fact in case.basis if fact not in self.relations]
        self._found.append(sorted(equations, key=lambda p: p.monomial(0), reverse=True))
        return case.basis

    def _factored(self, polynomial: Polynomial) -> Any:
        if self.graded:
            polynomial = self.ring.canonical(polynomial)
        if (key := str(polynomial)) not in self._factors:
            self.charge(len(key) * 3 + 200 * len(polynomial))
            if max(c.height_bits() for c in polynomial.coeffs()) > self.max_bits:
                raise TooCostly
            self._factors[key] = polynomial.factor()
        return self._factors[key]

    def _is_irreducible(self, fact: Fact) -> bool:
        return [power for _, power in self._factored(fact.polynomial)[1]] == [1]

    def _split(self, fact: Fact, case: Case) -> Split:
        unit, factors = self._factored(fact.polynomial)
        cases = []
        for factor, power in sorted(factors, key=lambda x: (x[0].total_degree(), len(x[0]))):
            assumed = Fact(self.ring.homogeneous(factor) if case.graded else factor)
            inner = replace(case, pending=[*case.pending, assumed], done=set(case.done))
            if self.graded and not case.graded:
                inner = self._new_case([*inner.basis, *inner.pending])
            cases.append((assumed, int(power), self._complete(inner)))
        return Split(fact, unit, cases)

    def _eliminants(self, basis: Sequence[Fact]) -> Iterator[Fact]:
        """For finitely many points, the least polynomial in each parameter alone. Its factors part them."""
        leading = [fact.polynomial.monomial(0) for fact in basis]
        pure = {place: int(power) for m in leading for place, power in enumerate(m) if power == sum(m)}
        occurring = {k for fact in basis for k, degree in enumerate(fact.polynomial.degrees()) if degree}
        if not occurring <= pure.keys() or (points := prod(pure.values())) > MAX_POINTS:
            return
        for variable in (x for k, x in enumerate(self.ring.parameters) if pure.get(k, 0) > 1):
            powers = [self.ring.one]
            for _ in range(points):
                powers.append(self.divide(powers[-1] * variable, basis)[1])
            kept, coordinates = rational_relations([[power] for power in powers])
            least = variable ** len(kept) - sum(c * variable**k for k, c in enumerate(coordinates[len(kept)]))
            yield Fact(least, self.divide(least, basis)[0])

    def _next_fact(self, case: Case) -> Fact | None:
        """The smallest pending fact, or the S-polynomial of the lowest pair that needs one."""
        basis, pending, done = case.basis, case.pending, case.done
        pending.sort(key=lambda f: (-f.polynomial.total_degree(), f.polynomial.monomial(0)[::-1]))
        if pending and not case.graded:
            return pending.pop()
        self.charge(30 * len(basis) ** 2)
        leading = {fact: tuple(map(int, fact.polynomial.monomial(0))) for fact in basis}
        pairs = [
            (tuple(map(max, leading[f], leading[g])), f, g)
            for f, g in combinations(basis, 2)
            if frozenset((f, g)) not in done
        ]
        for top, f, g in sorted(pairs, key=lambda pair: (sum(pair[0]), pair[0])):
            if pending and pending[-1].polynomial.total_degree() <= sum(top):
                break
            chained = any(
                {frozenset((f, h)), frozenset((g, h))} <= done and all(map(int.__le__, leading[h], top))
                for h in basis
            )
            done.add(frozenset((f, g)))
            if not chained and any(map(min, leading[f], leading[g])):
                x, y = (self.ring.raising(h.polynomial, top) for h in (f, g))
                return Fact(x * f.polynomial - y * g.polynomial, {f: x, g: -y})
        return pending.pop() if pending else None

    def steps(
        self, proof: Proof, known: Sequence[Fact], targets: Sequence[Sequence[Polynomial]]
    ) -> Iterator[dict[str, Any]]:
        """The proof as the kernel reads it, with only those facts that it needs."""
        place = {fact: index for index, fact in enumerate(known)}

        def cofactor_matrix(rows: Sequence[dict[Fact, Polynomial]]) -> Any:
            # The kernel applies the relations itself.
            kept = ({place[f]: c for f, c in row.items() if f not in self.relations} for row in rows)
            return self.ring.sparse(kept, len(place))

        if isinstance(proof, Split):
            rows = [{proof.product: self.ring.one / proof.unit}]
            factors = self.ring.column(factor.polynomial for factor, _, _ in proof.cases)
            last: dict[str, Any] = {"factors": factors, "powers": [power for _, power, _ in proof.cases]}
        else:
            attempts = enumerate(self.cofactors(target, proof) for target in targets)
            target, rows = next((index, found) for index, found in attempts if found is not None)
            last = {"target": target}
        for fact in ancestors([fact for row in rows for fact in row], {*known, *self.relations}):
            column = self.ring.column([fact.polynomial])
            yield {"factors": column, "powers": [1], "cofactors": cofactor_matrix([fact.sources])}
            place[fact] = len(place)
        yield {**last, "cofactors": cofactor_matrix(rows)}
        for factor, _, rest in proof.cases if isinstance(proof, Split) else ():
            yield from self.steps(rest, [*place, factor], targets)


def without_poles(values: Sequence[Fact], poles: Sequence[Polynomial]) -> tuple[list[Fact], Proof]:
    """The values without the factors that are assumed not to be 0, and the proof that those vanish too.

    It splits one value after another. The case of a pole ends at once, and the other goes on to the next.
    """
    splits: dict[str, tuple[Fact, Split]] = {}
    for value in (value for value in values if value.polynomial):
        rest, cases = value.polynomial, list[tuple[Fact, int, Proof]]()
        for pole in map(Fact, poles):
            power = 0
            while not rest % pole.polynomial:
                rest, power = rest / pole.polynomial, power + 1
            if power:
                cases.append((pole, power, [pole]))
        whole = primitive(rest)
        unit = rest.leading_coefficient() / whole.leading_coefficient()
        splits.setdefault(str(whole), (Fact(whole), Split(value, unit, cases)))
    equations = [equation for equation, _ in splits.values()]
    proof: Proof = equations
    for equation, split in reversed(splits.values()):
        proof = replace(split, cases=[*split.cases, (equation, 1, proof)])
    return equations, proof


def quotient_terms(dividend: Polynomial, divisor: Polynomial) -> int:
    """About the most terms of a quotient, to be asked first, since nothing can stop FLINT's division.

    A term that holds the divisor's leading monomial k times turns into powers of the rest, below the kth.
    """
    leading = [(place, int(power)) for place, power in enumerate(divisor.monomial(0)) if power]
    degrees = dividend.degrees()
    depth = min((int(degrees[place]) // power for place, power in leading), default=0)
    growing = [int(degree) for degree in divisor.degrees() if degree]
    by_terms = comb(len(divisor) + depth - 2, depth - 1) if depth else 0
    by_degree = comb(len(growing) + depth * int(divisor.total_degree()), len(growing))
    return min(by_terms, by_degree, prod(depth * degree + 1 for degree in growing))


def product_terms(values: Sequence[Polynomial], exponents: Sequence[int]) -> int:
    """A bound on the terms of a product of powers."""
    powers = [(x, int(n)) for x, n in zip(values, exponents, strict=True) if n and x]
    by_terms = prod(comb(len(x) + n - 1, n) for x, n in powers)
    degrees = zip(*([n * int(degree) for degree in x.degrees()] for x, n in powers), strict=True)
    return min(by_terms, prod(sum(column) + 1 for column in degrees))


def ancestors(facts: list[Fact], known: set[Fact]) -> list[Fact]:
    """The facts and all that they rest on, but for the known ones, oldest first."""
    needed = set()
    while facts:
        if (fact := facts.pop()) not in known and fact not in needed:
            needed.add(fact)
            facts += fact.sources
    return sorted(needed, key=lambda fact: fact.serial)


def solved_values(ring: OrderedRing, equations: Sequence[Polynomial]) -> list[Polynomial] | None:
    """Each parameter as a polynomial in the free ones, if solving for them in turn uses up the equations."""
    values, constants = list(ring.parameters), ring.context.gens()[-2:]
    while equations := [rest for equation in equations if (rest := ring.canonical(equation))]:
        choices = (
            (place, variable - equation / slope)
            for equation in equations
            for place, variable in enumerate(ring.parameters)
            if (slope := equation.derivative(place)) and slope.is_constant()
        )
        if (choice := next(choices, None)) is None:
            return None
        highest = max(p.degrees()[choice[0]] for p in (*values, *equations))
        if product_terms([choice[1]], [highest]) > MAX_SUBSTITUTED_TERMS:
            return None
        images = [*ring.parameters, *constants]
        images[choice[0]] = choice[1]
        values, equations = ([p.compose(*images) for p in part] for part in (values, equations))
    return values

"""Prove the sign of a rational function from known ones: by recognising it, by its factors, or by search.

A proof is a polynomial with positive coefficients in the facts, as the kernel reads it.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from math import prod
from typing import Any, NamedTuple

from flint import fmpq

from exactid.fields.field import Number
from exactid.fields.polynomials import degree, is_constant
from exactid.fields.rationals import as_fraction
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.search.stars.refutation import Known, Product, Proof, Refuter
from exactid.search.stars.samples import Samples

Sum = Sequence[Sequence[Number]]  # of products, in which no factor is negative
OPPOSITE = -1  # in a proof, the opposite of what is being proved
SEARCHED_TERMS = 40
SEARCHED_DEGREE = 4
SEARCHED_PRODUCTS = 300
MOST_FAILURES = 40  # of searches among products, which cost far more than linear ones


class Unproved(Exception):
    """No proof was found. The claim may still be true."""


class Signed(NamedTuple):
    """A proof that its own value is not negative, or positive if `strict`."""

    proof: Proof
    strict: bool

    def times(self, other: Signed) -> Signed:
        terms = [(c * d, (*x, *y)) for c, x in self.proof for d, y in other.proof]
        return Signed(list(terms), self.strict and other.strict)

    def scaled(self, factor: Fraction) -> Signed:
        return self if factor == 1 else Signed([(c * factor, x) for c, x in self.proof], self.strict)


UNIT = Signed([(Fraction(1), ())], True)
REFUTED: Proof = [(Fraction(1), (OPPOSITE,))]


def product_of(parts: Iterable[Signed]) -> Signed:
    return reduce(Signed.times, parts, UNIT)


def direction(value: Number) -> tuple[str, Fraction]:
    """A key that the positive multiples of a number share, and which multiple this one is."""
    scale = abs(value.real.leading_coefficient()) or fmpq(1)
    return f"{value.real / scale}/{value.below}", as_fraction(scale)


def factorization(polynomial: Number) -> tuple[Fraction, list[tuple[Number, int]]]:
    constant, found = polynomial.real.factor()
    return as_fraction(constant), [(Number(polynomial.field, x, polynomial.imag), int(k)) for x, k in found]


@dataclasses.dataclass
class Searches:
    """What the provers of one family share. After many failures, only what has worked before is tried."""

    columns: dict[str, Product] = dataclasses.field(default_factory=dict)
    worked: set[str] = dataclasses.field(default_factory=set)
    failures: int = 0


class Prover:
    """The facts of a region, numbered as in the kernel: first those given, and then the `lemmas`."""

    def __init__(self, samples: Samples, facts: Iterable[Known], outer: Prover | None = None) -> None:
        self.samples, self.field, self._outer = samples, samples.field, outer
        self.facts: list[Known] = list(outer.facts) if outer else []
        self._known: dict[str, Signed] = dict(outer._known) if outer else {}
        self._squares: dict[str, int] = dict(outer._squares) if outer else {}
        self._searches: Searches = outer._searches if outer else Searches()
        self.lemmas: list[dict[str, Any]] = []
        self._given = [(self.field.number(value), strict) for value, strict in facts]
        self._searched: set[tuple[str, bool]] = set()
        self._first = len(self.facts)
        for fact in self._given:
            self._add(*fact)

    def within(self, facts: Iterable[Known]) -> Prover:
        return Prover(self.samples, facts, self)

    def forget_failures(self) -> None:
        """For a new task, which should not pay for the searches of the last."""
        self._searches.failures = 0

    @cached_property
    def mask(self) -> Any:
        """Which of the samples are in the region."""
        mask = self.samples.meeting(self._given)
        return mask & self._outer.mask if self._outer else mask

    def _add(self, value: Number, strict: bool) -> Signed:
        self.facts.append((value, strict))
        return self._remember(value, Signed([(Fraction(1), (len(self.facts) - 1,))], strict))

    def _remember(self, value: Number, signed: Signed) -> Signed:
        key, scale = direction(value)
        if key not in self._known or signed.strict > self._known[key].strict:
            self._known[key] = signed.scaled(1 / scale)
        return signed

    def _numbered(self, proof: Proof) -> Proof:
        return [(c, [len(self.facts) if x == OPPOSITE else x for x in factors]) for c, factors in proof]

    def _lemma(self, value: Number, strict: bool, refutation: Proof) -> Signed:
        matrix = self.matrix([[value]])
        self.lemmas.append({"value": matrix, "strict": strict, "proof": self._numbered(refutation)})
        return self._add(value, strict)

    # What goes into a witness

    def matrix(self, rows: Sequence[Sequence[Any]]) -> Matrix:
        """With the lemma that its divisor is not 0. Raises `Unproved`."""
        matrix = self.field.matrix(rows)
        if views.has_divisor(matrix):
            self.positive_square(self.field.scalar(views.divisor(matrix)))
        return matrix

    def positive_square(self, polynomial: Number) -> int:
        """The number of the fact that a polynomial's square is positive. Raises `Unproved`."""
        if (key := str(polynomial.real)) not in self._squares:
            square = polynomial * polynomial
            self._lemma(square, True, self.require(square, True).proof + REFUTED)
            self._squares[key] = len(self.facts) - 1
        return self._squares[key]

    def refutations(self, goals: Iterable[Known]) -> list[Proof]:
        """For each goal, the proof that its opposite cannot hold. No lemma may be added afterwards."""
        found = [self.require(*goal) for goal in goals]
        return [self._numbered(signed.proof + REFUTED) for signed in found]

    def impossibility(self) -> dict[str, Any] | None:
        """The proof that the region is empty."""
        if self.mask.any():
            return None
        proof = self._contradiction(self._look_up)
        highest = max((degree(x) for x, _ in self._given if x.below is None), default=0)
        for most in dict.fromkeys([1, 2, min(max(highest, 2), SEARCHED_DEGREE)]):
            proof = proof or self._refuted(most, "")
        proof = proof or self._contradiction(self._by_factors)
        return {"lemmas": self.lemmas, "impossible": proof} if proof else None

    def _contradiction(self, method: Callable[[Number, bool], Signed | None]) -> Proof | None:
        """From the proof that one of the given facts is false."""
        for place, (value, strict) in enumerate(self._given, self._first):
            if found := method(-value, not strict):
                return [*found.proof, (Fraction(1), (place,))]
        return None

    # Proofs

    def add_sums(self, sums: Iterable[Sum]) -> None:
        """Learn the sign of each sum whose factors can be proved not to be negative."""
        for terms in sums:
            found = [[self.prove(factor) for factor in term] for term in terms]
            if all(all(term) for term in found):
                parts = [product_of(filter(None, term)) for term in found]
                total = sum((prod(term[1:], start=term[0]) for term in terms), self.field.zero)
                proof = [term for part in parts for term in part.proof]
                self._remember(self.field.number(total), Signed(proof, any(part.strict for part in parts)))

    def require(self, value: Number, strict: bool) -> Signed:
        if found := self.prove(value, strict):
            return found
        raise Unproved

    def prove(self, value: Number, strict: bool = False) -> Signed | None:
        value = self.field.number(value)
        if found := self._look_up(value, strict):
            return found
        for method in self._by_factors, self._by_division, self._by_search:
            if found := method(value, strict):
                return self._remember(value, found)
        return None

    def _by_division(self, value: Number, strict: bool) -> Signed | None:
        """As a multiple of one of the given facts, whose own factors may have any signs."""
        for place, (fact, is_strict) in enumerate(self.facts):
            divides = value.below is None and fact.below is None and not is_constant(fact)
            if divides and is_strict >= strict and not value.real % fact.real:
                rest = value / fact
                if found := self._look_up(rest, strict) or self._by_factors(rest, strict):
                    return found.times(Signed([(Fraction(1), (place,))], is_strict))
        return None

    def _look_up(self, value: Number, strict: bool) -> Signed | None:
        key, scale = direction(value)
        if (known := self._known.get(key)) and known.strict >= strict:
            return known.scaled(scale)
        if not value:
            return None if strict else Signed([], False)
        if not is_constant(value) or value.sign() < 0:
            return None
        if fraction := value.fraction():
            return UNIT.scaled(fraction)
        return Signed([(Fraction(1), ({"constant": self.field.matrix([[value]])},))], True)

    def _sign(self, factor: Number, strict: bool, search: bool) -> tuple[int, Signed] | None:
        for method in [self._look_up, self._by_search][: 1 + search]:
            for sign in 1, -1:
                if found := method(factor * sign, strict):
                    return sign, found
        return None

    def _square(self, factor: Number, strict: bool) -> Signed | None:
        if not strict:
            return Signed([(Fraction(1), ({"square": self.field.matrix([[factor]])},))], False)
        square = factor * factor
        if found := self._look_up(square, True):
            return found
        for place, (value, is_strict) in enumerate(self.facts):
            above = value.numerator() if is_strict else None
            if above and not above.real % factor.real and value != square:
                below = () if value.below is None else (self.positive_square(value.denominator()),)
                cofactor = {"square": self.field.matrix([[above / factor]])}
                terms = [(Fraction(1), (OPPOSITE, cofactor)), (Fraction(1), (place, place, *below))]
                return self._lemma(square, True, list(terms))
        signed = self._sign(factor, True, True)
        return signed and signed[1].times(signed[1])

    def _by_factors(self, value: Number, strict: bool) -> Signed | None:
        if is_constant(value):
            return None
        if value.below is not None:
            below = value.denominator()
            try:
                square, cleared = self.positive_square(below), self.require(value * below * below, strict)
            except Unproved:
                return None
            return self._lemma(value, strict, [*cleared.proof, (Fraction(1), (OPPOSITE, square))])
        constant, found = factorization(value)
        parts, odd = [], []
        for factor, count in found:
            if known := self._sign(factor, True, False):
                constant *= known[0] ** count
                parts += [known[1]] * count
                continue
            if count > 1:
                if not (even := self._square(factor, strict)):
                    return None
                parts += [even] * (count // 2)
            odd += [factor] * (count % 2)
        rest = prod(odd, start=self.field.number(constant))
        if whole := self._look_up(rest, strict):
            return product_of([*parts, whole])
        signs = [self._sign(factor, strict, True) for factor in odd] if len(odd) > 1 else [None]
        if all(signs) and constant * prod(signed[0] for signed in signs if signed) > 0:
            return product_of([*parts, *(signed[1] for signed in signs if signed)]).scaled(abs(constant))
        searched = self._by_search(rest, strict)
        return searched and product_of([*parts, searched])

    def _refuted(self, most: int, key: str, *more: Known) -> Proof | None:
        """With the small polynomial facts up to a degree. A 1 keeps the number of each other one."""
        facts = [
            (x, strict)
            if x.below is None and len(x.real) <= SEARCHED_TERMS and degree(x) <= most
            else (self.field.one, True)
            for x, strict in self.facts
        ]
        searches, is_linear = self._searches, most < 2 and all(degree(x) < 2 for x, _ in more)
        if not is_linear and searches.failures >= MOST_FAILURES and key not in searches.worked:
            return None
        proof = Refuter(self.field, facts, searches.columns, SEARCHED_PRODUCTS).refute(more)
        if not is_linear:
            searches.failures += not proof
            searches.worked.update([key] if proof and key else [])
        return proof

    def _by_search(self, value: Number, strict: bool) -> Signed | None:
        if value.below is not None or is_constant(value) or len(value.real) > SEARCHED_TERMS:
            return None
        key = direction(value)[0], strict
        if key in self._searched or (self.mask & self.samples.failing(value, strict)).any():
            return None
        self._searched.add(key)
        own = degree(value)
        for most in dict.fromkeys([own, max(own, 2)]) if own <= SEARCHED_DEGREE else [1]:
            if proof := self._refuted(most, key[0], (-value, not strict)):
                return self._lemma(value, strict, proof)
        return None

    def essential(self, value: Number) -> Number:
        """A polynomial with the same sign, without the factors whose sign is known and never 0."""
        value = self.field.number(value)
        constant, found = factorization(value.numerator() * value.denominator())
        rest = self.field.number((constant > 0) - (constant < 0))
        for factor, count in found:
            if signed := self._sign(factor, True, True):
                rest *= signed[0] ** count
            elif count % 2 or not self._square(factor, True):
                rest *= factor ** (2 - count % 2)
        return rest

"""Turn the derivation into the kernel's witness for one length.

An expression is a list of terms (coefficient, numbers of facts). The kernel starts with the facts aᵢ,
then 1 − aᵢ, then aᵢ − aᵢ₊₁, then the condition of the case, and appends each lemma.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from exactid.fields.field import Number
from exactid.fields.polynomials import factors
from exactid.search.stars.derivation import (
    ALTERNATING,
    FIRST,
    GENERIC,
    SUM,
    derive_dominant,
    derive_non_dominant,
    replaced,
)

Expression = list[tuple[Fraction, list[int]]]
MAX_STAR_LENGTH = 200
UNIT: Expression = [(Fraction(1), [])]


def added(*products: Sequence[int]) -> Expression:
    return [(Fraction(1), list(product)) for product in products]


def spelled(polynomial: Number, facts: Mapping[str, int]) -> Expression:
    """A generic polynomial, with the given fact in the place of each symbol."""
    terms = []
    for powers, coefficient in polynomial.coefficients().items():
        names = (name for name, power in zip(GENERIC.parameters, powers, strict=True) for _ in range(power))
        terms.append((coefficient.fraction() or Fraction(0), [facts[name] for name in names]))
    return terms


class CaseProof:
    def __init__(self, length: int) -> None:
        self.lemmas: list[Expression] = []
        self.sizes, self.slacks = range(length), range(length, 2 * length)
        self.gaps, self.condition = range(2 * length, 3 * length - 1), 3 * length - 1
        self.zero = self.sum()

    def lemma(self, proof: Expression) -> int:
        self.lemmas.append(proof)
        return self.condition + len(self.lemmas)

    def sum(self, *facts: int) -> int:
        return self.lemma(added(*([fact] for fact in facts)))

    def running_sums(self, facts: Sequence[int]) -> list[int]:
        return list(accumulate(facts, self.sum, initial=self.zero))

    def one_less_square(self, i: int) -> Expression:
        """1 − aᵢ² = (1 − aᵢ)(1 + aᵢ)."""
        return added([self.slacks[i]], [self.slacks[i], self.sizes[i]])

    def witness(
        self,
        d: list[Expression],
        sigma_t: Sequence[tuple[Expression, Mapping[int, Expression]]],
        dual: Sequence[tuple[Expression, Mapping[int, Expression]]],
        scale: Expression,
    ) -> dict[str, Any]:
        sigma_squares, dual_squares = (
            [{"weight": weight, "vector": list(vector.items())} for weight, vector in squares]
            for squares in (sigma_t, dual)
        )
        return {"lemmas": self.lemmas, "d": d, "sigma_t": sigma_squares, "dual": dual_squares, "scale": scale}


def dominant_witness(length: int) -> dict[str, Any]:
    """As ΣtΦ = 0, Σt is fixed by its later rows and columns aaᵀ + diag(x), through the vectors e₁ + eᵢ."""
    derived, proof = derive_dominant(), CaseProof(length)
    first, *later = proof.sizes
    before, after = proof.running_sums(later), proof.running_sums(later[::-1])[::-1]
    excess = proof.condition
    # With a₁ = δ + S, the symbol of a₁ can stand for δ.
    weight = replaced(derived.later_shift, {FIRST: FIRST + SUM})
    squares = [(UNIT, {0: added([before[-1]])} | {i: added([i]) for i in later})]
    squares += [(spelled(weight, {"a_1": excess, "a_i": i}), {0: UNIT, i: UNIT}) for i in later]
    d_first = proof.one_less_square(first) + added([excess, first])
    # dᵢ = d₁ + (S − aᵢ)(a₁ + aᵢ).
    d_later = [d_first + added([proof.sum(before[i - 1], after[i]), proof.sum(first, i)]) for i in later]
    signs: dict[int, Expression] = {0: UNIT} | {i: [(Fraction(-1), [])] for i in later}
    return proof.witness([d_first, *d_later], squares, [(UNIT, signs)], UNIT)


def non_dominant_witness(length: int) -> dict[str, Any]:
    """The derived Y with its denominators cleared. Each linear factor is proved non-negative."""
    derived, proof = derive_non_dominant(), CaseProof(length)
    steps = [*proof.gaps, proof.sizes[-1]]  # aᵢ − aᵢ₊₁, with a 0 after the last loading
    alternating, rest = proof.sum(*steps[1::2]), proof.sum(*steps[0::2])  # A and a₁ − A
    room = proof.condition  # S − a₁, which is positive
    # n·a₁ = (S − a₁) + 2a₁ + Σ(a₁ − aᵢ) shows that a₁ is positive.
    parts = [room, 0, 0, *proof.running_sums(proof.gaps)]
    first = proof.lemma([(Fraction(1, length), [part]) for part in parts])
    # In the first basis the symbol of a₁ stands for itself, and in the second for a₁ − A.
    shared = {"S": room, "A": alternating}
    bases = [
        ({SUM: SUM + FIRST}, shared | {"a_1": first}),
        ({FIRST: FIRST + ALTERNATING, SUM: SUM + FIRST + ALTERNATING}, shared | {"a_1": rest}),
    ]

    def nonnegative(polynomial: Number) -> Expression:
        constant, linear = factors(polynomial)
        lemmas = []
        for factor in linear:
            sign, terms = next(
                (sign, terms)
                for sign in (1, -1)
                for change, facts in bases
                for terms in [spelled(replaced(factor * sign, change), facts)]
                if all(coefficient > 0 for coefficient, _ in terms)
            )
            constant *= sign
            lemmas.append(proof.lemma(terms))
        return [(constant.fraction() or Fraction(0), lemmas)]

    names = {"a_1": first, "S": proof.sum(*proof.sizes[1:]), "A": alternating}
    divisor = SUM**2 - ALTERNATING**2
    dual = []
    for weight, head, ratio in [
        (derived.weight, derived.p_first, 1),
        (1 - derived.weight, derived.q_first, -1),
    ]:
        tail = {i: [(Fraction(ratio ** (i - 1)), [first])] for i in range(1, length)}
        dual.append((nonnegative(weight * divisor), {0: spelled(head * FIRST, names)} | tail))
    outer = [(UNIT, {i: added([i]) for i in proof.sizes})]
    d = [proof.one_less_square(i) for i in proof.sizes]
    return proof.witness(d, outer, dual, nonnegative(divisor * FIRST**2))


def theorem_witness(length: int) -> dict[str, Any]:
    return {"dominant": dominant_witness(length), "non-dominant": non_dominant_witness(length)}

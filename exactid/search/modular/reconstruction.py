"""Guess exact numbers from their residues at the places of several primes."""

from collections.abc import Sequence
from math import isqrt, lcm, prod
from typing import Any

import numpy as np
from flint import nmod_mat

from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.search.modular.echelon import Floats, Indices, balanced
from exactid.search.modular.places import Place

# A residue is taken for a fraction only if the fraction is this many bits shorter than chance would allow.
MARGIN_BITS = 8
SAMPLE_STEP = 100


def coordinates(group: Sequence[Place], values: Floats, monomials: Sequence[int]) -> Floats:
    """Row m has the coefficients of monomial m, in the numbers whose values at each place are a row."""
    if len(group) == 1:
        return values
    prime, table = group[0].prime, [[place.monomial(key) for key in monomials] for place in group]
    undo = np.array([list(map(int, row)) for row in nmod_mat(table, prime).inv().tolist()], dtype=float)
    return balanced(undo @ values, prime)


class Residues:
    """The entries of one matrix at the given positions, known modulo more and more primes."""

    def __init__(
        self, shape: tuple[int, int], rows: Indices, columns: Indices, monomials: Sequence[int]
    ) -> None:
        self.shape, self.rows, self.columns, self.monomials = shape, rows, columns, monomials
        self.primes: list[int] = []
        self.images: list[Floats] = []
        self.support = np.zeros((len(monomials), len(rows)), dtype=bool)

    def add(self, group: Sequence[Place], values: Floats) -> None:
        image = coordinates(group, values, self.monomials)
        self.primes.append(group[0].prime)
        self.images.append(image.astype(np.float32))
        self.support |= image != 0

    def guess(self, ring: Ring) -> Matrix | None:
        """The matrix with small rational coefficients that has these residues, if there is one."""
        kinds, entries = self.support.nonzero()
        modulus = prod(self.primes)
        weights = [modulus // prime * pow(modulus // prime, -1, prime) for prime in self.primes]
        bound = isqrt(modulus >> MARGIN_BITS + 1)

        def residues(chosen: slice) -> Any:
            images = (image[kinds[chosen], entries[chosen]].astype(np.int64) for image in self.images)
            return sum(x.astype(object) * weight for x, weight in zip(images, weights, strict=True)) % modulus

        # A sample fails at little cost while there are too few primes.
        sample = residues(slice(0, None, max(len(kinds) // 40, SAMPLE_STEP)))
        if any(fraction(x, modulus, bound) is None for x in sample):
            return None
        known: dict[int, tuple[int, int] | None] = {}
        found: list[list[tuple[int, views.Monomial, tuple[int, int]]]] = [[] for _ in range(self.shape[0])]
        common = 1
        places = zip(kinds.tolist(), self.rows[entries].tolist(), self.columns[entries].tolist(), strict=True)
        for (kind, row, column), residue in zip(places, residues(slice(None)), strict=True):
            if residue not in known:
                # Neighbours mostly share a denominator, which spares a run of Euclid's algorithm.
                above = (residue * common + bound) % modulus - bound
                known[residue] = (above, common) if above <= bound else fraction(residue, modulus, bound)
            if (value := known[residue]) is None:
                return None
            found[row].append((column, self.monomials[kind], value))
            common = lcm(common, value[1]) if lcm(common, value[1]) <= bound else value[1]
        denominators = [lcm(*{below for _, _, (_, below) in row}) for row in found]
        rows = (
            [(column, name, above * (denominator // below)) for column, name, (above, below) in row]
            for row, denominator in zip(found, denominators, strict=True)
        )
        return views.from_terms(ring, self.shape[1], rows, denominators).reduced()


def fraction(residue: int, modulus: int, bound: int) -> tuple[int, int] | None:
    """The numerator and denominator, both within the bound, of a fraction with this residue.

    Euclid's algorithm keeps above ≡ below·residue. `Fraction.limit_denominator` takes three times as long.
    """
    last_above, above, last_below, below = modulus, residue, 0, 1
    while above > bound:
        quotient, rest = divmod(last_above, above)
        last_above, above, last_below, below = above, rest, below, last_below - quotient * below
    if not above or abs(below) > bound:
        return None
    return (above, below) if below > 0 else (-above, -below)

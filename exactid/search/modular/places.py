"""Primes, and the homomorphisms from a ring to the integers modulo each."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count, islice
from math import prod
from random import Random
from typing import NamedTuple

from flint import fmpz, nmod_poly

from exactid.kernel import views
from exactid.kernel.ring import Ring

# Small enough for exact sums of products in float64.
PRIME_BOUND = 1 << 21
# Only finitely many primes are unlucky, but an error in the search must not run for ever.
MAX_PRIMES_TRIED = 5000
# In a Galois field of degree d one prime in d splits. In other fields they can be too rare to look for.
SPLIT_TRIALS_PER_DEGREE = 12


class Place(NamedTuple):
    """A homomorphism to the integers modulo a prime, given by the images of θ, i and each parameter."""

    prime: int
    images: tuple[int, ...]

    def monomial(self, name: views.Monomial) -> int:
        powers = zip(self.images, views.exponents(name, len(self.images) - 2), strict=True)
        return prod([pow(x, e, self.prime) for x, e in powers if e]) % self.prime


@cache
def nth_prime(index: int) -> int:
    """The odd primes in the order in which the search uses them, from the largest down."""
    start = nth_prime(index - 1) - 2 if index else PRIME_BOUND - 1
    return next(n for n in range(start, 2, -2) if fmpz(n).is_prime())


def primes() -> Iterator[int]:
    return map(nth_prime, count())


@lru_cache(maxsize=100_000)
def roots(polynomial: tuple[int, ...], prime: int) -> list[int]:
    return sorted(int(root) for root, _ in nmod_poly([c % prime for c in polynomial], prime).roots())


def places(ring: Ring, algebraic: bool = True, imaginary: bool = True) -> Iterator[list[Place]]:
    """For one prime after another, all its places at one random value of the parameters.

    Primes with a place for every conjugate are preferred, since those places determine a number modulo
    the prime. A caller whose numbers do not involve θ or i may say so.
    """
    polynomial = ring.root.polynomial if ring.root and algebraic else (0, 1)
    unit = (1, 0, 1) if ring.imaginary and imaginary else (0, 1)
    degree = len(polynomial) - 1
    trials = islice(primes(), SPLIT_TRIALS_PER_DEGREE * degree)
    needed = degree if any(len(roots(polynomial, prime)) == degree for prime in trials) else 1
    for prime in primes():
        if len(roots(polynomial, prime)) >= needed and roots(unit, prime):
            point = Random(prime).sample(range(prime), len(ring.parameters)) if ring.parameters else []
            yield [Place(prime, (x, i, *point)) for i in roots(unit, prime) for x in roots(polynomial, prime)]

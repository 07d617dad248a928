"""A limit on the work that a small certificate from a stranger may ask for.

A few bytes can name a power or a product of any size. So arithmetic pays before it runs, and each matrix
pays for its memory. The unit is one step on short integers. This only ever rejects, so no proof rests on it.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import isqrt
from operator import mul

from exactid.kernel.terms import Rows, Terms
from exactid.kernel.theorem import require

FREE_WORK = 120_000_000
LARGE_SIZE = 100_000
STORING = 16  # the cost of holding one term or row
SHORT_BITS = 256


class Budget:
    """`size` counts the numbers read so far. Dense matrices of that size take size^1.5 steps to multiply."""

    def __init__(self, size: int = LARGE_SIZE) -> None:
        self.size, self.spent = size, 0
        self.counts = size < LARGE_SIZE

    def earn(self, size: int) -> None:
        self.size += size
        self.counts = self.size < LARGE_SIZE

    def spend(self, work: int) -> None:
        """Negative work is a grant, to a part of a check that has a limit of its own."""
        if self.counts:
            self.spent += work
            require(
                self.spent <= FREE_WORK + 10 * self.size * isqrt(self.size),
                "it asks for more work than its size explains; if you trust it, verify it with --patient",
            )


UNLIMITED = Budget()


def bulk(*numbers: Iterable[int]) -> int:
    """How many integers there are, where a long one counts as several."""
    lengths = list(map(int.bit_length, chain(*numbers)))
    return len(lengths) + sum(lengths) // SHORT_BITS


def product_work(left: Sequence[Terms], right: Rows, term_cost: int) -> int:
    """The steps of an integer matrix product, and the cost of holding its terms."""
    picked = {key: right[key] for key in set().union(*left)}
    sizes = {key: bulk(row.values()) for key, row in picked.items()}
    steps = list(map(sizes.__getitem__, chain.from_iterable(left)))
    bits = map(int.bit_length, chain.from_iterable(map(dict.values, left)))
    terms = min(sum(steps), len(left) * len(set().union(*picked.values())))
    return sum(steps) + sum(map(mul, steps, bits)) // SHORT_BITS + terms * term_cost

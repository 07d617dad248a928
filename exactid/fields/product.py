"""The integer matrix product that the library hands to the kernel: FLINT where it is the faster."""

from collections.abc import Sequence
from itertools import chain, islice, repeat

from flint import fmpz_mat

from exactid.kernel.views import Rows, Terms, plain_product, without_zeros

# Moving one entry to or from FLINT costs about as much as this many steps of the plain product.
CONVERSION_COST = 2
SAMPLED_ROWS = 16
SMALL = 8
LONG_BITS = 2000
# FLINT takes in two integers of this size in a third of the time of one that is any longer.
WORD_BITS = 62
SAMPLED_ENTRIES = 23


def fast_product(left: Sequence[Terms], right: Rows) -> list[Terms]:
    """Rows with one term only scale a row on the right; the others go to FLINT if they are dense."""
    if len(right) < SMALL:
        return plain_product(left, right)
    mixed = [row for row in left if len(row) > 1]
    sample = list(islice(mixed, 0, None, len(mixed) // SAMPLED_ROWS + 1))
    terms = sum(map(len, sample))
    steps = sum(len(right[key]) for row in sample for key in row)
    # On long integers a step of Python's costs more, and one of FLINT's hardly does.
    steps *= 1 + max((next(iter(row.values())).bit_length() for row in sample), default=0) // LONG_BITS
    if steps <= 2 * CONVERSION_COST * (terms + 4 * len(sample)):
        return plain_product(left, right)
    inner = list(set().union(*mixed))
    outer = list(set().union(*(right[key] for key in inner)))
    moved = (len(mixed) + len(outer)) * len(inner) + len(mixed) * len(outer)
    if steps * len(mixed) <= CONVERSION_COST * moved * len(sample):
        return plain_product(left, right)
    product = dense(mixed, inner) * dense([right[key] for key in inner], outer)
    entries = map(int, product.entries())
    return [
        without_zeros(dict(zip(outer, entries, strict=False)))
        if len(row) > 1
        else plain_product([row], right)[0]
        for row in left
    ]


def dense(rows: Sequence[Terms], keys: Sequence[int]) -> fmpz_mat:
    """The rows as a FLINT matrix with one column a key."""
    shape = len(rows), len(keys)
    entries = list(chain.from_iterable(map(row.get, keys, repeat(0)) for row in rows))
    sample = entries[:: len(entries) // SAMPLED_ENTRIES + 1]
    if 2 * sum(WORD_BITS < entry.bit_length() <= 2 * WORD_BITS for entry in sample) <= len(sample):
        return fmpz_mat(*shape, entries)
    mask = (1 << WORD_BITS) - 1
    high, low = [entry >> WORD_BITS for entry in entries], [entry & mask for entry in entries]
    return fmpz_mat(*shape, high) * (mask + 1) + fmpz_mat(*shape, low)

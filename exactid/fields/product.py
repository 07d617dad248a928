"""The integer matrix product that the library hands to the kernel: FLINT or NumPy where faster."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest

from flint import fmpz_mat

from exactid.kernel.views import Rows, Terms, plain_product, without_zeros

# Moving one entry to or from FLINT costs about as much as this many steps of the plain product.
CONVERSION_COST = 2
SAMPLED_ROWS = 16
SMALL = 8
THIN = 12
LONG_BITS = 2000
# FLINT takes in two integers of this size in a third of the time of one that is any longer.
WORD_BITS = 62
SAMPLED_ENTRIES = 23
STEPS_AT_ONCE = 3 * 10**9
LIMB_BITS, MOST_LIMBS = 29, 4
FEWEST_LIMB_STEPS = 30_000
LIMB_STEPS_AN_ENTRY = 1200  # with more, FLINT's faster product repays the way in and out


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
    if len(left) == len(outer) == len(mixed) + 1:  # A triangle times its transpose is symmetric.
        mixed, inner = list(left), list(set().union(*left))
        outer = list(set().union(*(right[key] for key in inner)))
    used = [right[key] for key in inner]
    products: Iterable[Iterable[int]] | None = None
    if suits_limbs(mixed, used, inner, outer):
        from exactid.fields.limbs import limb_product

        inner, outer = sorted(inner), sorted(outer)
        used = [right[key] for key in inner]
        products = limb_product(mixed, used, inner, outer)
    if products is None:
        if len(left) <= THIN and has_two_words(list(used[0].values())):
            return thin_product(left, right)
        factor, step = dense(used, outer), rows_at_once(sample, used, len(outer))
        starts = range(0, len(mixed), step)
        products = (row for i in starts for row in integer_rows(dense(mixed[i : i + step], inner) * factor))
    rows = (without_zeros(dict(zip(outer, row, strict=True))) for row in products)
    return [
        next(rows) if len(row) > 1 or len(mixed) == len(left) else plain_product([row], right)[0]
        for row in left
    ]


def suits_limbs(left: Sequence[Terms], right: Sequence[Terms], inner: list[int], outer: list[int]) -> bool:
    """Whether NumPy is loaded and the faster: on many short entries, with few steps for each."""
    steps = len(left) * len(inner) * len(outer)
    if steps < FEWEST_LIMB_STEPS or "numpy" not in sys.modules or max(*inner, *outer) >> WORD_BITS:
        return False
    sampled = ([side[0], *side[:: -(len(side) // SAMPLED_ROWS + 1)]] for side in (left, right))
    first, second = (
        1 + max(map(int.bit_length, chain([0], *map(dict.values, s)))) // LIMB_BITS for s in sampled
    )
    moved = len(inner) * (len(left) + len(outer)) + len(left) * len(outer)
    return max(first, second) <= MOST_LIMBS and steps * first * second <= LIMB_STEPS_AN_ENTRY * moved


def rows_at_once(sample: Sequence[Terms], right: Sequence[Terms], width: int) -> int:
    """How many rows FLINT can multiply in under a second. Ctrl-C must wait for each call."""
    sides = sample, right[:SAMPLED_ROWS]
    words = 1 + sum(max(next(iter(row.values()), 0).bit_length() for row in side) for side in sides) // 64
    return max(SMALL, STEPS_AT_ONCE // (len(right) * width * words * (words.bit_length() + 1) + 1))


def integer_rows(matrix: fmpz_mat) -> Iterator[Iterable[int]]:
    """Leaving FLINT costs more than the product, so only half of a symmetric matrix does."""
    size, width = matrix.nrows(), matrix.ncols()
    if size <= THIN or size != width or matrix != matrix.transpose():
        entries = list(map(int, matrix.entries()))
        return (entries[i * width : (i + 1) * width] for i in range(size))
    lower = [[int(matrix[i, j]) for j in range(i + 1)] for i in range(size)]
    return (chain(lower[i], column[i + 1 :]) for i, column in enumerate(zip_longest(*lower)))


def thin_product(left: Sequence[Terms], right: Rows) -> list[Terms]:
    """A few rows as the digits of one, so that a large right side is read once and never converted."""
    inner = set().union(*left)
    sides = left, [right[key] for key in inner]
    largest = [max(max(map(abs, row.values()), default=0) for row in side) for side in sides]
    bits = (len(inner) * largest[0] * largest[1]).bit_length() + 1
    shifts, half, mask = range(0, bits * len(left), bits), 1 << bits - 1, (1 << bits) - 1
    packed = {key: sum(row.get(key, 0) << s for row, s in zip(left, shifts, strict=True)) for key in inner}
    (total,) = plain_product([packed], right)
    halves = sum(half << s for s in shifts)  # With half the base added, no digit borrows.
    return [without_zeros({key: (x + halves >> s & mask) - half for key, x in total.items()}) for s in shifts]


def has_two_words(entries: Sequence[int]) -> bool:
    """Whether most entries are of the length that FLINT takes in most slowly."""
    sample = entries[:: len(entries) // SAMPLED_ENTRIES + 1]
    return 2 * sum(WORD_BITS < entry.bit_length() <= 2 * WORD_BITS for entry in sample) > len(sample)


def dense(rows: Sequence[Terms], keys: Sequence[int]) -> fmpz_mat:
    """The rows as a FLINT matrix with one column a key."""
    shape = len(rows), len(keys)
    entries = list(chain.from_iterable(map(row.get, keys, repeat(0)) for row in rows))
    if not has_two_words(entries):
        return fmpz_mat(*shape, entries)
    mask = (1 << WORD_BITS) - 1
    high, low = [entry >> WORD_BITS for entry in entries], [entry & mask for entry in entries]
    return fmpz_mat(*shape, high) * (mask + 1) + fmpz_mat(*shape, low)

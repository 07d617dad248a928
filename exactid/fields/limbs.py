"""Exact products of integer matrices in NumPy's 64-bit integers, with each entry cut into limbs.

For entries of a word or two this beats FLINT, whose way in and out costs more than its product.
No float is used. No sum overflows: the squares in a row of limbs add up to less than 2⁶³, so by Cauchy and
Schwarz the products of two such rows do too.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactid.kernel.views import Terms

Array = NDArray[Any]

MOST_WORDS = 3
BLOCK = 32  # rows at a time, so that the zeros of a triangle are passed over


def limb_product(
    left: Sequence[Terms], right: Sequence[Terms], inner: Sequence[int], outer: Sequence[int]
) -> list[list[int]] | None:
    """The rows of the product. `inner` has the keys of `left`, one for each row of `right`.

    `inner` and `outer` are sorted, and fit in a word. None if an entry is long, as all would pay for it.
    """
    bits = min((63 - len(inner).bit_length()) // 2 + 1, 30)
    first, second = words_of(left, inner, 2 * bits), words_of(right, outer, 2 * bits)
    if not first or not second:
        return None
    rows, columns = limbs_of(first, bits), limbs_of([word.T for word in second], bits)
    symmetric, across = np.array_equal(rows, columns), list(blocks(columns))
    entries = np.empty((len(left), len(outer)), object)
    for count, (i, end) in enumerate(blocks(rows), 1):
        products = [
            np.einsum("aik,bjk->abij", rows[:, i, : min(end, other)], columns[:, j, : min(end, other)])
            for j, other in (across[:count] if symmetric else across)
        ]
        strip = joined(np.concatenate(products, axis=3), bits)
        entries[i, : strip.shape[1]] = strip
        if symmetric:
            entries[: i.stop, i] = strip.T
    return list(entries.tolist())


def words_of(rows: Sequence[Terms], keys: Sequence[int], bits: int) -> list[Array]:
    """The matrix in base 2^bits, lowest place first. The last has the signs. Empty if that takes many."""
    rest = np.fromiter(chain.from_iterable(map(dict.values, rows)), object)
    parts: list[Array] = []
    while (last := as_word(rest)) is None:
        if len(parts) + 1 == MOST_WORDS:
            return []
        parts.append((rest & (1 << bits) - 1).astype(np.int64))
        rest = rest >> bits
    places = np.fromiter(chain.from_iterable(rows), np.int64, len(rest))
    if keys[0] or keys[-1] >= len(keys):
        places = np.searchsorted(keys, places)
    places += np.arange(len(rows)).repeat(list(map(len, rows))) * len(keys)
    words = np.zeros((len(parts) + 1, len(rows) * len(keys)), np.int64)
    for word, part in zip(words, [*parts, last], strict=True):
        word[places] = part
    return list(words.reshape(-1, len(rows), len(keys)))


def as_word(integers: Array) -> Array | None:
    try:
        word = integers.astype(np.int64)
    except OverflowError:
        return None
    return word if word.min(initial=0) > -(1 << 62) and word.max(initial=0) < 1 << 62 else None


def limbs_of(words: Sequence[Array], bits: int) -> Array:
    """The same in base 2^bits, two limbs to a word. All but the last are at most half the base in size."""
    limbs: list[Array] = []
    rest = np.zeros(words[0].shape, np.int64)
    for place, word in enumerate(words, 1):
        rest = rest + word
        while len(limbs) < 2 * place if place < len(words) else not has_short_rows(rest):
            higher = rest + (1 << bits - 1) >> bits
            limbs.append(rest - (higher << bits))
            rest = higher
    return np.array([*limbs, rest], order="C")


def has_short_rows(limb: Array) -> bool:
    """Whether the squares in each row are sure to add up to less than 2⁶³."""
    sizes = abs(limb)
    largest = int(sizes.max())
    return largest < 1 << 32 and largest * int(sizes.sum(axis=1).max()) < 1 << 63


def blocks(limbs: Array) -> Iterable[tuple[slice, int]]:
    """Runs of rows, each with the place from which it is all zeros."""
    used = np.asarray(limbs.any(axis=0))
    for start in range(0, len(used), BLOCK):
        run = slice(start, start + BLOCK)
        yield run, int(np.flatnonzero(used[run].any(axis=0)).max(initial=-1)) + 1


def joined(products: Array, bits: int) -> Array:
    """Python's integers Σ products[a, b]·2^(bits·(a + b)), made from as few words as will hold them."""
    first, second, *shape = products.shape
    mask, digits = (1 << bits) - 1, [np.zeros(shape, np.int64) for _ in range(first + second)]
    for a, b in product(range(first), range(second)):
        digits[a + b] += products[a, b] & mask
        digits[a + b + 1] += products[a, b] >> bits
    for place in range(len(digits) - 1):
        digits[place + 1] += digits[place] >> bits
        digits[place] &= mask
    top = digits.pop()
    while digits and abs(top).max() < 1 << 62 - bits:
        top = (top << bits) + digits.pop()
    total: Array = top.astype(object)
    while digits:
        word, shift = digits.pop(), bits
        if digits:
            word, shift = (word << bits) + digits.pop(), 2 * bits
        total = (total << shift) + word.astype(object)
    return total

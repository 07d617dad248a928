"""The shortest decimals of many doubles at once, which are those of `repr`, found in 64-bit integers."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from math import gcd
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_PLACES = 24  # with more, the remainders below might not fit in a word
FIVES = np.array([5**k for k in range(MOST_PLACES + 1)])


def decimal_rows(rows: Sequence[Sequence[Any]]) -> Iterator[tuple[list[int], int]]:
    """Each row of finite doubles as its shortest decimals, over their least common denominator."""
    values = np.fromiter(chain.from_iterable(rows), float)
    digits, places, sure = shortest_decimals(values)
    doubtful, inverse = np.unique(values[~sure], return_inverse=True)
    by_repr = np.array(list(map(printed, doubtful.tolist())), np.int64).reshape(-1, 2)
    digits[~sure], places[~sure] = by_repr[inverse].T
    lengths = np.array(list(map(len, rows)))
    most = np.maximum(np.maximum.reduceat(places, lengths.cumsum() - lengths), 0)
    missing = most.repeat(lengths) - places
    tens = np.array([10**k for k in range(missing.max() + 1)], object)
    scaled = map(mul, digits.tolist(), tens[missing].tolist())
    for length, own in zip(lengths.tolist(), most.tolist(), strict=True):
        numerators = list(islice(scaled, length))
        common = gcd(10**own, *numerators)
        yield [x // common for x in numerators] if common > 1 else numerators, 10**own // common


def printed(value: float) -> tuple[int, int]:
    sign, digits, exponent = Decimal(repr(value)).as_tuple()
    return int("-" * sign + "".join(map(str, digits))), -int(exponent)


def shortest_decimals(values: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Each double as digits / 10^places, and where that is sure: not at ties, nor far from 1 in size.

    With |x| = m·2ᵉ, the 17 digits of |x|·10ᵏ are m·5ᵏ / 2ˢ, where s = −e − k. Floats give the quotient to
    within 32, so the remainder fits in a word, and arithmetic modulo 2⁶⁴ gives it exactly. A decimal reads
    back as x if it is within half a unit of m, which is 5ᵏ/2 on that scale. The answer is the nearest decimal
    of 15, 16 or 17 digits, whichever first does so. A shorter one is that of 15 digits, without its zeros.
    """
    usual = (abs(values) > 10.0 ** (16.5 - MOST_PLACES)) & (abs(values) < 1e14)
    sizes = np.where(usual, abs(values), 1)
    fraction, exponent = np.frexp(sizes)
    places = 16 - np.floor(np.log10(sizes)).astype(np.int64)
    fives, shift = FIVES[places], 53 - exponent - places
    guess = np.ldexp(sizes * fives, places.astype(np.intc)).astype(np.int64)
    exact = np.ldexp(fraction, 53).astype(np.uint64) * fives.astype(np.uint64)
    excess = (exact - (guess.astype(np.uint64) << shift.astype(np.uint64))).view(np.int64)
    whole, remainder = guess + (excess >> shift), excess & (1 << shift) - 1
    # Below a power of 2 the doubles lie closer together, and near a power of 10 the logarithm may miss.
    sure = usual & (fraction != 0.5) & (whole >= 10**16) & (whole < 10**17)
    digits, dropped = np.zeros_like(whole), np.zeros_like(whole)
    for drop in range(3):
        step, below = 10**drop << shift, whole // 10**drop
        down = (whole - below * 10**drop << shift) + remainder
        reads_back = 2 * np.minimum(down, step - down) < fives  # never equal, as 5ᵏ is odd
        sure &= ~reads_back | (2 * down != step)
        digits = np.where(reads_back, below + (2 * down > step), digits)
        dropped = np.where(reads_back, drop, dropped)
    places -= dropped
    for zeros in (8, 4, 2, 1):
        fewer = digits // 10**zeros
        ends_so = fewer * 10**zeros == digits
        digits, places = np.where(ends_so, fewer, digits), places - zeros * ends_so
    return np.where(values < 0, -digits, digits), places, sure

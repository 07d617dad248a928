"""The rules that make a row of floats and decimals exact; docs/input.md states them for users.

A row is handled as a whole and without regard to its order, so a re-ordered row lifts to the same numbers.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain, compress, repeat
from math import gcd, lcm
from typing import Any, NamedTuple

from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.fields.limits import MAX_BITS, MAX_MODEL_BITS, model_too_long, shorten, too_long
from exactid.fields.rationals import exact_midpoint, fraction_text
from exactid.inputs.bounded import divisor_terms
from exactid.inputs.containers import describe
from exactid.inputs.entries import Entry
from exactid.inputs.floats import (
    DOUBLE,
    ERROR_ULPS,
    WIDTHS,
    Printed,
    Written,
    is_full,
    is_long,
    printed_digits,
    reach,
    shortest,
    shortest_text,
    snap,
)

FLOAT_TYPES = frozenset(WIDTHS)
TOLERANCE = 1e-5
COINCIDENCE = 1e-4  # the greatest chance that a float which is read as exact was near a simple number by luck
FEWEST_CUT_DIGITS = 5
MANY_DOUBLES, DOUBLES_WORTH_NUMPY = 400, 100_000
UNROUNDED = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)
SNAPPED = "of floats {} read as simple fractions"
FULL = "of long floats {} read as the decimals that print them"
DIVIDED = "missed 1 and {} divided by {}"
NORMALIZED = "{} divided by {}, as normalize=True asks"


class WrongSum(InputError):
    """Its message follows the name of the row."""


class Row(NamedTuple):
    """Integers over one denominator, or Numbers over 1, and what was done to them.

    `error` is absolute in a law and relative elsewhere. It counts only if some row of the model is `rounded`.
    """

    numerators: Sequence[Any]
    denominator: int = 1
    change: str = ""
    amount: float = 0.0
    error: float = 0.0
    rounded: bool = False


def common_denominator(denominators: set[int]) -> int:
    if len(denominators) * sum(denominators).bit_length() <= MAX_BITS:
        return lcm(*denominators)
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common.bit_length() > MAX_BITS:
            raise too_long("the common denominator")
    return common


def cleared(values: Sequence[Any]) -> tuple[list[Any], int]:
    """Exact entries over their least common denominator."""
    try:
        pairs = [value.as_integer_ratio() for value in values]
    except AttributeError:
        return [Fraction(value) if type(value) is Decimal else value for value in values], 1
    common = common_denominator({below for _, below in pairs})
    if common.bit_length() * len(pairs) > MAX_MODEL_BITS:
        raise model_too_long()
    return [above * (common // below) for above, below in pairs], common


def _as_decimals(values: Sequence[Entry], kinds: set[type]) -> tuple[list[Any], int]:
    """Each float as the shortest decimal that prints it."""
    if not kinds <= WIDTHS.keys() or len(values) < 8:
        return cleared([shortest(value) if isinstance(value, float) else value for value in values])
    # The same for a long row of floats, with no Python step for each entry.
    text: Callable[[Any], str] = repr if kinds <= {float, Printed} else shortest_text
    decimals = list(map(Decimal, map(text, values)))
    places = max(0, 16 - min(map(Decimal.adjusted, decimals)))
    numerators = list(map(int, map(UNROUNDED.scaleb, decimals, repeat(places))))
    common = gcd(10**places, *numerators)
    return [numerator // common for numerator in numerators], 10**places // common


def _decimal_rows(
    rows: Sequence[Sequence[Entry]], types: Sequence[set[type]]
) -> Iterator[tuple[list[Any], int]]:
    """`_as_decimals` of each row. Many doubles are read at once, if that need not wait for NumPy."""
    many = MANY_DOUBLES if "numpy" in sys.modules else DOUBLES_WORTH_NUMPY
    if sum(map(len, rows)) < many or not all(kinds and kinds <= {float, Printed} for kinds in types):
        return map(_as_decimals, rows, types)
    from exactid.inputs.shortest import decimal_rows

    return decimal_rows(rows)


@lru_cache(maxsize=1 << 16, typed=True)
def _simple(value: float, in_law: bool) -> tuple[Any, bool] | None:
    """The simple number that a float stands for, and whether that may be a coincidence."""
    if not is_long(value):
        return (in_law and snap(value, True)) or shortest(value), False
    if (near := snap(value, in_law)) is None:
        return None
    below = near.denominator
    as_simple = below if 10**DOUBLE.places % below == 0 else below * below
    return near, as_simple * reach(value, in_law) > COINCIDENCE * max(1, abs(value))


def _snapped(values: Iterable[Entry], in_law: bool) -> tuple[list[Any], bool] | None:
    found: list[Any] = []
    doubtful = False
    for value in values:
        if not isinstance(value, float):
            found.append(value)
        elif simple := _simple(value, in_law):
            found.append(simple[0])
            doubtful |= simple[1]
        else:
            return None
    return found, doubtful


def _floats(values: Iterable[Entry]) -> Iterable[Any]:
    return filter(float.__instancecheck__, values)


def _has_long(values: Iterable[Entry]) -> bool:
    return any(map(is_long, _floats(values)))


@lru_cache
def _width_error(kinds: frozenset[type]) -> float:
    """8 units in the last place of 1, for the narrowest float. Decimals count as doubles."""
    return ERROR_ULPS * max(WIDTHS.get(kind, DOUBLE).epsilon for kind in kinds)


def _float_error(values: Sequence[Entry], kinds: set[type], long: bool, leading: float) -> float:
    """That of the width, and the half digit that printing lost if no double has more than 15.

    `leading` is the place of the first digit: 1 for a relative error, and 0.1 in a law.
    """
    error, most = _width_error(frozenset(kinds)), 0
    for digits in map(printed_digits, _floats(values) if long else ()):
        if digits > DOUBLE.full_digits:
            return error
        most = max(most, digits)
    return error + 5 * leading / 10**most if most >= DOUBLE.long_digits else error


def is_noise(value: Entry, law: Sequence[Any]) -> bool:
    """Whether a negative entry is a rounded 0. Among tiny weights, it must be tiny beside them."""
    if not isinstance(value, float | Written) or value >= 0:
        return False
    total = sum(min(1.0, abs(x)) if not isinstance(x, Number) else 1.0 for x in law)
    return -value <= _width_error(frozenset(map(type, law))) * min(1.0, total)


def free_rows(rows: Sequence[Sequence[Entry]]) -> list[Row]:
    """The rows of a matrix that is no law. With no sum to confirm them, its floats snap all or none."""
    long = list(map(_has_long, rows))
    snaps = _snapped(chain.from_iterable(row for row, has in zip(rows, long, strict=True) if has), False)
    simple, doubtful = (iter(snaps[0]), snaps[1]) if snaps else (None, True)
    types = [set(map(type, values)) for values in rows]
    unsnapped = [not (has_long and simple) for has_long in long]
    decimals = _decimal_rows(list(compress(rows, unsnapped)), list(compress(types, unsnapped)))
    lifted = []
    for values, kinds, has_long in zip(rows, types, long, strict=True):
        error = 0.0 if kinds.isdisjoint(WIDTHS) else _float_error(values, kinds, has_long, 1)
        if has_long and simple:
            lifted.append(Row(*cleared([next(simple) for _ in values]), SNAPPED, 0.0, error, doubtful))
        else:
            lifted.append(Row(*next(decimals), FULL if has_long else "", 0.0, error, has_long))
    return lifted


def law_row(values: Sequence[Entry], normalize: bool) -> Row:
    """A row that sums to exactly 1."""
    kinds = set(map(type, values))
    if Number in kinds:
        divisor_terms([x for x in values if isinstance(x, Number)])  # bounds the sum's denominator
    has_floats = not kinds.isdisjoint(FLOAT_TYPES)
    long = has_floats and _has_long(values)
    error = _float_error(values, kinds, long, 0.1) if has_floats else 0.0
    if has_floats and (snaps := _snapped(values, True)):
        numerators, denominator = cleared(snaps[0])
        if sum(numerators) == denominator:
            return Row(numerators, denominator, SNAPPED if long else "", 0.0, error, snaps[1])
    numerators, denominator = next(_decimal_rows([values], [kinds])) if has_floats else cleared(values)
    total = sum(numerators)
    if total == denominator:
        return Row(numerators, denominator, FULL if long else "", 0.0, error, long)
    miss = _distance(total, denominator)
    if (has_floats or Written in kinds) and miss is not None and miss <= TOLERANCE:
        error = (error or _width_error(frozenset(kinds))) + miss / (1 - miss)
        return Row(*_divided(numerators, total), DIVIDED, miss, error, True)
    if not normalize or not total:
        raise WrongSum(_wrong_sum(values, total, denominator, normalize))
    # These are weights, so their sum is no measure of their error, though it shares in it.
    error = 2 * _float_error(values, kinds, long, 1) if has_floats else 0.0
    if long and (snaps := _snapped(values, False)):
        numerators, long = cleared(snaps[0])[0], snaps[1]
    return Row(*_divided(numerators, sum(numerators)), NORMALIZED, 0.0, error, long)


def written_digits(values: Sequence[Entry]) -> int:
    """The most significant digits of a decimal, or 0 if there is a float of full precision."""
    if any(map(is_full, _floats(values))):
        return 0
    return max(
        (len(_decimal(x).as_tuple().digits) for x in values if isinstance(x, float | Written)), default=0
    )


def _decimal(value: float | Fraction) -> Decimal:
    if isinstance(value, float):
        return shortest(value).normalize()
    return Context().divide(value.numerator, value.denominator).normalize()


def cut_error(values: Sequence[Entry], digits: int) -> float:
    """Half a unit in the last digit of a law's largest decimal, where another law was cut at `digits`.

    A law whose decimals are about as long was cut too, even if it happens to sum to 1.
    """
    own = written_digits(values)
    if digits < FEWEST_CUT_DIGITS or own < digits - 2:
        return 0.0
    largest = max(_decimal(x) for x in values if isinstance(x, float | Written))
    return min(TOLERANCE, 10.0 ** (largest.adjusted() + 1 - max(own, digits)) / 2)


def _distance(total: Any, denominator: int) -> float | None:
    """How far a sum is from 1, up to 1, or None if it depends on parameters."""
    if isinstance(total, int):
        return min(abs(total - denominator), denominator) / denominator
    miss = (total - denominator) * Fraction(1, denominator)
    if isinstance(miss, Number):
        if miss.constant() is None:
            return None
        miss = exact_midpoint(miss.ball().abs_upper())
    return float(min(abs(miss), 1))


def _divided(numerators: Sequence[Any], total: Any) -> tuple[list[Any], int]:
    if not isinstance(total, int):
        return [numerator / total for numerator in numerators], 1
    common = gcd(*numerators)
    return [numerator // common for numerator in numerators], total // common


def spell_entry(value: Any) -> str:
    if isinstance(value, float):
        return describe(value)
    if isinstance(value, Written) and value.denominator < 10**15 > abs(value):
        return f"{float(value):.15g}"
    return shorten(
        fraction_text(*value.as_integer_ratio()) if isinstance(value, int | Fraction) else str(value)
    )


def _wrong_sum(values: Sequence[Entry], total: Any, denominator: int, normalize: bool) -> str:
    exact = total * Fraction(1, denominator)
    inexact = [value for value in values if isinstance(value, float | Written)]
    spelled = spell_entry(exact)
    if inexact and isinstance(exact, Fraction) and 1e-9 < exact < 1e9:
        spelled = f"{float(exact):.12g}"
    if not total:
        return (
            f"sums to 0, not 1; give it a positive entry{'' if normalize else ', such as 1 on the diagonal'}"
        )
    mend = "correct an entry"
    for value in inexact[:100]:
        written = Fraction(shortest(value) if isinstance(value, float) else value)
        near = written.limit_denominator(30)
        places = next((k for k in range(2, 15) if 10**k % written.denominator == 0), 15)
        if near and 0 < abs(near - written) * 10**places < 1 and near.denominator**2 * 10 < 10**places:
            mend = f'write "{near}" for {spell_entry(value)}'
            break
    option = advice("pass normalize=True", 'put "normalize": true in a model file')
    return f"sums to {spelled}, not 1; {mend}, or {option} to divide each row by its sum"

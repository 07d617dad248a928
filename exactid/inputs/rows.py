"""The rules that make a row of floats and decimals exact; docs/input.md states them for users.

A row is handled as a whole and without regard to its order, so a re-ordered row lifts to the same numbers.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from itertools import compress, count, repeat
from math import gcd, lcm
from typing import Any, NamedTuple

from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.fields.limits import MAX_BITS, MAX_MODEL_BITS, model_too_long, shorten, too_long
from exactid.fields.number import exact_midpoint
from exactid.fields.writing import fraction_text
from exactid.inputs.bounded import divisor_terms
from exactid.inputs.containers import describe
from exactid.inputs.entries import Entry
from exactid.inputs.floats import ERROR_ULPS, WIDTHS, Printed, Written, is_full, shortest, shortest_text, snap
from exactid.inputs.record import NO_ERROR

TOLERANCE = Fraction(1, 100_000)
UNROUNDED = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)
SNAPPED = "of floats {} read as simple fractions"
FULL = "of full-precision floats {} read as the decimals that print them"
DIVIDED = "missed 1 and {} divided by {}"
NORMALIZED = "{} divided by {}, as normalize=True asks"


class WrongSum(InputError):
    """Its message follows the name of the row."""


class Row(NamedTuple):
    """Integers over one denominator, or Numbers over 1; what was done to them; their relative error."""

    numerators: Sequence[Any]
    denominator: int = 1
    change: str = ""
    amount: float = 0.0
    error: Fraction = NO_ERROR


def common_denominator(denominators: set[int]) -> int:
    if len(denominators) * max(denominators, default=1).bit_length() <= MAX_BITS:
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


def _snapped(values: Iterable[Entry], only_full: bool = False) -> list[Any] | None:
    """The entries with a simple fraction for each float, or None if a float is near none."""
    found: list[Any] = []
    for value in values:
        if not isinstance(value, float):
            found.append(value)
        elif only_full and not is_full(value):
            found.append(shortest(value))
        elif (fraction := snap(value)) is None:
            return None
        else:
            found.append(fraction)
    return found


def _has_full(values: Iterable[Entry]) -> bool:
    return any(map(is_full, filter(float.__instancecheck__, values)))


def _float_error(values: Sequence[Entry], kinds: set[type]) -> Fraction:
    """8 units in the last place of the narrowest float, and the half digit that text of 15 digits lost."""
    bits = min((WIDTHS[kind].bits for kind in kinds & WIDTHS.keys()), default=WIDTHS[float].bits)
    error = Fraction(ERROR_ULPS, 1 << bits - 1)
    if Printed in kinds and not _has_full(value for value in values if type(value) is float):
        error += Fraction(5, 10**15)
    return error


def free_rows(rows: Sequence[Sequence[Entry]]) -> list[Row]:
    """The rows of a matrix that is no law. With no sum to confirm them, its floats snap all or none."""
    full = list(map(_has_full, rows))
    snapped: dict[int, list[Any]] = {}
    for i in compress(count(), full):
        if (fractions := _snapped(rows[i], only_full=True)) is None:
            snapped.clear()
            break
        snapped[i] = fractions
    lifted = []
    for i, values in enumerate(rows):
        kinds = set(map(type, values))
        if i in snapped:
            lifted.append(Row(*cleared(snapped[i]), SNAPPED))
        elif full[i]:
            lifted.append(Row(*_as_decimals(values, kinds), FULL, 0.0, _float_error(values, kinds)))
        else:
            lifted.append(Row(*_as_decimals(values, kinds)))
    return lifted


def law_row(values: Sequence[Entry], normalize: bool) -> Row:
    """A row that sums to exactly 1."""
    kinds = set(map(type, values))
    if Number in kinds:
        divisor_terms(
            [value for value in values if isinstance(value, Number)]
        )  # bounds the sum's denominator
    has_floats = not kinds.isdisjoint(WIDTHS)
    snapped = _snapped(values) if has_floats else None
    if snapped is not None:
        row = Row(*cleared(snapped), SNAPPED if _has_full(values) else "")
        if sum(row.numerators) == row.denominator:
            return row
    numerators, denominator = _as_decimals(values, kinds) if has_floats else cleared(values)
    total = sum(numerators)
    full = has_floats and _has_full(values)
    if total == denominator:
        return (
            Row(numerators, denominator, FULL, 0.0, _float_error(values, kinds))
            if full
            else Row(numerators, denominator)
        )
    miss = _distance(total, denominator)
    if (has_floats or Written in kinds) and miss is not None and miss <= TOLERANCE:
        error = _float_error(values, kinds) + miss / (1 - miss)
        return Row(*_divided(numerators, total), DIVIDED, float(miss), error)
    if not normalize or not total:
        raise WrongSum(_wrong_sum(values, total, denominator, normalize))
    # These are weights, so their sum is no measure of their error, though it shares in it.
    if snapped is not None:
        numerators, full = list(row.numerators), False
    error = 2 * _float_error(values, kinds) if full else NO_ERROR
    return Row(*_divided(numerators, sum(numerators)), NORMALIZED, 0.0, error)


def _distance(total: Any, denominator: int) -> Fraction | None:
    """How far a sum is from 1, or None if it depends on parameters."""
    miss = (total - denominator) * Fraction(1, denominator)
    if not isinstance(miss, Number):
        return abs(Fraction(miss))
    return None if miss.constant() is None else abs(exact_midpoint(miss.ball().abs_upper()))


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
    return f"sums to {spelled}, not 1; {mend}, or pass normalize=True to divide each row by its sum"

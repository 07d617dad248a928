"""Find values that are likely codes for a missing score, such as -99, or 9 among ratings from 1 to 5."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, pairwise

LOWEST_RATING, HIGHEST_RATING = -5, 10
MOST_CODES = 4
FEWEST_SCORES = 8
FEWEST_AT_AN_END = 8

is_usual_code = re.compile(r"-[1-9]|[89]|-?(?:9+[5-9]|66+|77+|88+)").fullmatch


def likely_codes(columns: Sequence[Sequence[float]]) -> list[float]:
    found = {code for column in columns for code in far_codes(column)}
    # Among ratings, a column may hold one fraction: its mean, in the place of missing scores.
    fractions = (value for column in columns for value in set(column) if value % 1)
    if next(islice(fractions, len(columns), None), None) is None:
        values = set(chain.from_iterable(columns))
        found.update(beyond_ratings(sorted(value for value in values if value % 1 == 0), columns))
    return sorted(found)


def looks_like_code(value: float) -> bool:
    return value % 1 == 0 and bool(is_usual_code(str(int(value))))


def far_codes(column: Sequence[float]) -> list[float]:
    """Usual codes that lie further from the rest of a column than that is wide."""
    if not (looks_like_code(min(column)) or looks_like_code(max(column))):
        return []
    ordered, count = sorted(set(column)), len(column)
    rest = [value for value in ordered if not looks_like_code(value)] or [v for v in ordered if abs(v) < 10]
    if not rest:
        return []
    low, high = rest[0], rest[-1]
    measured = len(rest) >= FEWEST_SCORES and 2 * sum(value % 1 != 0 for value in rest) > len(rest)

    def is_far(code: float) -> bool:
        gap, span = max(low - code, code - high), max(high - low, low / 5, 1)
        if abs(code) < 10:
            return measured and gap > span
        if code < 0 <= low and count >= FEWEST_SCORES:
            return gap > span / 2 or len(rest) >= 2 * FEWEST_SCORES
        return gap > span * (2 if count >= 2 * FEWEST_SCORES else 6)

    return [value for value in ordered if looks_like_code(value) and is_far(value)]


def beyond_ratings(values: Sequence[float], columns: Sequence[Sequence[float]]) -> list[float]:
    """A few whole values that a gap parts from the scale that all columns share."""
    gaps = [place for place, (a, b) in enumerate(pairwise(values), 1) if b - a > 1]
    if not gaps:
        return []
    counts = Counter(chain.from_iterable(columns))
    runs = [values[a:b] for a, b in pairwise([0, *gaps, len(values)])]
    scale = max(runs, key=lambda run: sum(map(counts.__getitem__, run)))
    low, high, inside = scale[0], scale[-1], sum(map(counts.__getitem__, scale))
    negative = [value for value in values if value < 0]
    if high > HIGHEST_RATING or len(scale) < 2 or 5 * inside < 3 * counts.total():
        # On a long scale that starts at 0 or above, only a negative code stands out.
        lone = 0 < len(negative) <= 2 < FEWEST_SCORES < len(values) and all(map(looks_like_code, negative))
        apart = lone and values[len(negative)] - negative[-1] >= 9
        repeated = lone and values[-1] > 5 * HIGHEST_RATING and counts[negative[0]] > 2
        return negative if apart or repeated else []
    found = []
    for end, outside in (low, [v for v in values if v < low]), (high, [v for v in values if v > high]):
        if not outside or len(outside) > MOST_CODES or inside < FEWEST_SCORES:
            continue
        gap = min(abs(value - end) for value in outside)
        # Counts thin out towards their largest values, whereas a scale of ratings ends abruptly.
        abrupt = counts[end] >= max(FEWEST_AT_AN_END, inside / 40)
        if all(map(looks_like_code, outside)) and -outside[0] != high:
            if gap >= (
                2 if abrupt and end >= 0 else 4 if inside > 4 * FEWEST_SCORES or outside[0] < 0 else 5
            ):
                found += outside
        elif abrupt and gap > 5 and (end == low or outside[0] > HIGHEST_RATING):
            found += outside
    return found

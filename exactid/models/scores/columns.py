"""Find columns that are no items: identifiers, background variables, totals and copies.

Floats serve here, since a doubt only stops the reading and asks the user.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from exactid.models.scores.choice import listed
from exactid.models.scores.codes import HIGHEST_RATING, LOWEST_RATING
from exactid.models.scores.naming import roles

Doubt = tuple[int, str]

# With fewer cases than these, real items show the pattern by chance.
CASES_FOR_NUMBERING = 10
CASES_FOR_TOTAL = 8
CASES_FOR_COPY = 15
# The share of a column's variance that its parts may leave unexplained: it was rounded when it was written.
UNEXPLAINED = 2e-4
COPIED = 1e-12


def column_doubts(
    names: Sequence[Any], columns: Sequence[Sequence[float]], codes: Sequence[float]
) -> dict[int, str]:
    """Why each doubtful column is so. The cases are complete, but may hold `codes` for missing scores."""
    scores = np.array(columns, float)
    doubts: dict[int, str] = {}
    # Values that fill a column are its scale, and no codes.
    coded = np.isin(scores, codes)
    plain = scores[:, ~coded[~coded.all(axis=1)].any(axis=0)]
    for place, reason in [
        *by_name(names, scores),
        *by_sums(names, scores),
        *by_all_others(scores),
        *by_scale(plain),
    ]:
        doubts.setdefault(place, reason)
    return dict(sorted(doubts.items()))


def by_name(names: Sequence[Any], scores: Any) -> Iterator[Doubt]:
    found = list(map(roles, names))
    summaries = [place for place, own in enumerate(found) if "summary" in own]
    for place, own in enumerate(found):
        if "identifier" in own:
            yield place, "may number the cases"
        elif own & {"age", "background"}:
            yield place, "may describe the cases"
    # Where most columns are totals, they are the parts of a battery. "Mean" is also an adjective to rate.
    if 2 * len(summaries) <= len(names):
        for place in summaries:
            if str(names[place]).lower() != "mean" or not are_ratings(scores[[place]])[0]:
                yield place, "may be a total or a mean of others"


def are_whole(scores: Any) -> Any:
    return (scores == scores.round()).all(axis=1)


def are_ratings(scores: Any) -> Any:
    """A code for a missing score, or a mean put in the place of one, leaves a column one of ratings."""
    plain = (scores == scores.round()) & (scores >= LOWEST_RATING) & (scores <= HIGHEST_RATING)
    return plain.mean(axis=1) >= 0.7


def by_scale(scores: Any) -> Iterator[Doubt]:
    width, height = scores.shape
    if not height:
        return
    ratings, ordered = are_ratings(scores), np.sort(scores)
    if ratings.sum() >= max(2, min(3, width / 2)):
        top = min(scores[ratings].max(), HIGHEST_RATING)
        for place in np.flatnonzero(~ratings).tolist():
            column = ordered[place]
            if np.median(column) > top + 5 or np.quantile(column, 0.75) > 3 * top + 10:
                yield place, f"runs from {column[0]:.12g} to {column[-1]:.12g} among ratings"
            elif (2 * column != (2 * column).round()).mean() > 0.3:
                yield place, "holds fractions among whole ratings, as a mean does"
    if height < CASES_FOR_NUMBERING or width < 3:
        return
    distinct = are_whole(scores) & (np.diff(ordered) > 0).all(axis=1)
    spreads = scores.std(axis=1)
    if 2 * distinct.sum() < width:
        others = spreads[~distinct]
        for place in np.flatnonzero(distinct).tolist():
            # So many scores in so narrow a range would have had ties.
            crowded = np.ptp(scores[place]) < max(height, height**2 / 16)
            if crowded or (spreads[place] > 10 * others.max() and others.max() < 4 * others.min()):
                yield place, "has another whole number for each case, so it may number them"


def by_sums(names: Sequence[Any], scores: Any) -> Iterator[Doubt]:
    """Items that are worded the other way enter a total with a minus sign."""
    width, height = scores.shape
    if height < CASES_FOR_TOTAL or width < 2:
        return
    centred = scores - scores.mean(axis=1, keepdims=True)
    for places, weights in relations(centred):
        if len(places) == 2:
            first, second = sorted(places)
            exact = np.corrcoef(centred[places])[0, 1] ** 2 > 1 - COPIED
            if exact and is_varied(scores[second], CASES_FOR_COPY):
                yield second, f"repeats {names[first]!r}"
            continue
        # A mean has the largest weight. In a sum all weigh the same, and the total varies most.
        sizes = abs(weights)
        equal = sizes.max() < 1.1 * sizes.min()
        top = (centred[places].std(axis=1) if equal else sizes).argmax()
        total, parts, others = places[top], np.delete(places, top), np.delete(sizes, top)
        widest = np.ptp(scores[parts], axis=1).max()
        if equal and np.ptp(scores[total]) > widest and is_varied(scores[total], len(places) + 2):
            yield total, "is the sum of other columns"
        elif equal and height >= len(places) + CASES_FOR_COPY and np.ptp(scores[places], axis=1).min() > 1:
            yield places[-1], f"is a sum or a difference of {listed(names[j] for j in places[:-1])}"
        elif np.allclose(others * len(parts), sizes[top], rtol=0.1) and height >= len(places) + 12:
            yield total, "is the mean of other columns"


def is_varied(column: Any, count: int) -> bool:
    """Whether a column has three values or more, and so many cases without its commonest."""
    counts = np.unique(column, return_counts=True)[1]
    return bool(len(counts) > 2 and len(column) - counts.max() >= count)


def by_all_others(scores: Any) -> Iterator[Doubt]:
    """The plainest totals, which show even where columns outnumber cases, or a mean is rounded."""
    width, height = scores.shape
    if height < CASES_FOR_TOTAL or width < 4:
        return
    means = (scores.sum(axis=0) - scores) / (width - 1)
    for place in np.flatnonzero((abs(scores - means) <= 0.5).all(axis=1) & are_whole(scores)).tolist():
        if is_varied(scores[place], CASES_FOR_COPY):
            yield place, "is the rounded mean of the other columns"
    centred = scores - scores.mean(axis=1, keepdims=True)
    rest = centred.sum(axis=0) - centred
    variances = (centred**2).sum(axis=1)
    for count, what in ((1, "sum"), (width - 1, "mean")):
        unexplained = ((centred - rest / count) ** 2).sum(axis=1)
        wide = np.ptp(scores, axis=1) > 1 if count == 1 else ~are_whole(scores)
        for place in np.flatnonzero((unexplained < UNEXPLAINED * variances) & wide).tolist():
            yield place, f"is the {what} of the other columns"


def relations(centred: Any) -> Iterator[tuple[list[int], Any]]:
    """Each column that earlier ones explain, with those and the weights that make them cancel."""
    width, height = centred.shape
    lengths = np.sqrt((centred**2).sum(axis=1))
    room = min(width, height)
    basis, recipes, count = np.zeros((room, height)), np.zeros((room, width)), 0
    for place in np.flatnonzero(lengths).tolist():
        if count >= height - 3:
            return
        column = centred[place] / lengths[place]
        shares = basis[:count] @ column
        rest, recipe = column - shares @ basis[:count], -shares @ recipes[:count]
        recipe[place] = 1
        if (left := rest @ rest) > UNEXPLAINED:
            basis[count], recipes[count], count = rest / left**0.5, recipe / left**0.5, count + 1
        elif len(places := np.flatnonzero(abs(recipe) > 0.01 * abs(recipe).max()).tolist()) > 1:
            yield places, recipe[places] / lengths[places]

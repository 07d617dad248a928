"""What `Covariance.from_scores` takes for a score, and what it doubts."""

import datetime

import numpy as np
import pandas as pd
import pytest
import sympy

import exactid as ex
from tests.formats.tables.samples import RATINGS, entries, sample_covariance

FRAME = pd.DataFrame(RATINGS, columns=["a", "b", "c"])
DAYS = pd.date_range("2020-01-01", periods=len(RATINGS))


@pytest.mark.parametrize(
    "column",
    [
        *["18-24", "2020-01-16", "1/2/2020", "12/2020", "2*3", "sqrt(2)", "=A1", sympy.Symbol("p")],
        *[DAYS, DAYS.tz_localize("UTC"), DAYS - DAYS[0], datetime.date(2020, 1, 16)],
    ],
    ids=lambda column: str(column)[:20],
)
def test_a_score_is_no_formula_and_no_date(column):
    frame = FRAME.assign(x=column)
    with pytest.raises(ex.InputError, match=r"row 0 column 'x' is .*cannot be read as a score"):
        ex.Covariance.from_scores(frame)
    assert entries(ex.Covariance.from_scores(frame, drop="x")) == sample_covariance(RATINGS)


def test_an_array_of_dates():
    dates = DAYS.to_numpy("datetime64[ns]").reshape(-1, 2)
    for rows in dates, list(dates), [list(row) for row in dates - dates[0]]:
        with pytest.raises(ex.InputError, match="cannot be read as a score"):
            ex.Covariance.from_scores(rows)


def test_the_options():
    rows = [[c, 7, 6 - a, b] for a, b, c in [*RATINGS, [2, -99, 2], [2, "?", 2]]]
    model = ex.Covariance.from_scores(rows, items=[2, 3, 0], reverse=[2], missing=[-99, "?"])
    assert (entries(model), model.variables) == (sample_covariance(RATINGS), (2, 3, 0))
    assert model.notes[:2] == ("Left out: 1.", "Reversed: 2.")


def test_names_put_labelled_columns_in_their_order():
    frame = FRAME.assign(a=2 * FRAME.a)
    assert ex.Covariance.from_scores(frame, "cba") == ex.Covariance.from_scores(frame[list("cba")])


def test_a_frame_is_screened_as_a_file_is():
    with pytest.raises(ex.InputError, match="column 'all' is the sum"):
        ex.Covariance.from_scores(FRAME.assign(all=FRAME.sum(axis=1)))
    with_sums = pd.concat([FRAME, FRAME.sum().to_frame("Total").T])
    assert ex.Covariance.from_scores(with_sums) == ex.Covariance.from_scores(FRAME)


@pytest.mark.parametrize(("centre", "spread", "decimals"), [(0, 1, 3), (50, 10, 0), (100, 15, 1)])
@pytest.mark.parametrize("code", [-99, 999, -999])
def test_a_code_among_measurements(centre, spread, decimals, code):
    scores = np.random.default_rng(0).normal(centre, spread, (60, 4)).round(decimals)
    scores[7, 2] = code
    with pytest.raises(ex.InputError, match=f"row 7, column 2 holds {code}"):
        ex.Covariance.from_scores(scores)


def test_a_total_and_an_identifier_among_measurements():
    generator = np.random.default_rng(0)
    scores = generator.normal(50, 10, (40, 5))
    for extra in scores[:, :3].sum(axis=1), scores.mean(axis=1), generator.permutation(9000)[:40]:
        with pytest.raises(ex.InputError, match="--drop x"):
            ex.Covariance.from_scores(np.c_[extra, scores].round(2), names="xabcde")


@pytest.mark.parametrize("points", [2, 5, 7, 11, 101, None])
def test_clean_scores_are_seldom_doubted(cases, points):
    generator, count, doubted = np.random.default_rng(0), cases(quick=30), 0
    for _ in range(count):
        height, width = generator.choice([12, 30, 100]), generator.integers(3, 9)
        scores = generator.normal(size=(height, 1)) + generator.normal(size=(height, width))
        if points:
            scores = ((scores / 5 + 0.5) * points).astype(int).clip(0, points - 1)
        try:
            ex.Covariance.from_scores(scores.round(2), names=[f"q{j}" for j in range(width)])
        except ex.InputError:
            doubted += 1
    assert doubted <= count / 100

"""Components with several features: their validity, names, groups, cells and costs, worked by hand."""

import random
from decimal import Context, localcontext
from fractions import Fraction
from itertools import combinations

import mpmath
import pytest

from exactid.kernel.check import check
from exactid.kernel.processes.cells import cell_law, normal_below, poisson_below, variance_along
from exactid.kernel.processes.closeness import (
    cost_of_change,
    covariance_matrix,
    gaussian_terms,
    rate_cost,
    root_above,
)
from exactid.kernel.processes.densities import Densities, group_names, has_positive_pivots
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.forgery import assert_rejected, certificate, matrix
from tests.kernel.processes.density_claims import NO_ERRORS, errors, gaussian, poisson

HALVES = ["1/2", "1/2"]
STANDARD = gaussian([[0]], [[1]])
JUST_OVER_2 = 2 + Fraction(1, 10**30)
FULL = [[9, 1, 2], [1, 8, 3], [2, 3, 7]]


def exact(*values):
    return list(map(Fraction, values))


def centred(covariance):
    return gaussian([[0] * len(covariance)], [[x for row in covariance for x in row]])


def read(model, item=None):
    return Densities(model, Ring(), item)


@pytest.mark.parametrize(
    ("model", "item", "reason"),
    [
        (poisson([[1]], move=[HALVES]), None, "transmat has the wrong shape"),
        (poisson([[1, 1], [1, -1]], HALVES, [HALVES] * 2), None, "^state 1 has a negative rate"),
        (gaussian([[0, 0]] * 2, [[1, 1], [1, 0]], weights=[HALVES]), None, "state 0, component 1 is not pos"),
        (poisson([[1], [1]], HALVES, [HALVES] * 2), NO_ERRORS | {"lambdas": matrix([[0], [-1]])}, "negative"),
        (STANDARD, errors([[0, 0]], [[0]]), "means has the wrong shape"),
        (centred([[9, 1, 2], [1, 8, 3], [2, 4, 7]]), None, "not symmetric"),
        (centred([[1, 1, 0], [1, 1, 0], [0, 0, 1]]), None, "not positive definite"),
        (centred([[1, 0, 0], [0, 1, 2], [0, 2, 1]]), None, "not positive definite"),
        (centred([["1/3", "1/2"], ["1/2", "1/2"]]), None, "not positive definite"),
        (centred([[2, "1/3"], ["1/3", "1/19"]]), None, "not positive definite"),
        (centred([[1, 1, 1]] * 3), None, "not positive definite"),
        (centred([[1, JUST_OVER_2], [JUST_OVER_2, 1]]), None, "not positive definite"),
        (centred([[1, -1], [-1, 1]]), None, "not positive definite"),
    ],
)
def test_an_invalid_model(model, item, reason):
    with pytest.raises(Rejected, match=reason):
        read(model, item)


@pytest.mark.parametrize("size", [3, 24])
def test_rounded_elimination_does_not_pass_a_singular_matrix(size):
    """A graph's Laplacian has the null vector 1, along which all the roundings add up."""
    rng, rows = random.Random(size), [[0] * size for _ in range(size)]
    for i, j in combinations(range(size), 2):
        rows[i][j] = rows[j][i] = -rng.randint(1, 99)
    for i, row in enumerate(rows):
        row[i] = -sum(row)
    with pytest.raises(Rejected, match="not positive definite"):
        read(centred(rows))


def test_a_nearly_singular_matrix_is_definite():
    assert read(centred([[10**60 + 1, 10**30], [10**30, 1]])).features == 2
    assert has_positive_pivots([exact(1), exact(0, "1/2")], Fraction)


def test_three_features_keep_their_places():
    model = read(centred(FULL))
    (component,) = model.components
    assert model.name(component) == "Gaussian(mean 0, 0, 0; variances 9, 8, 7; covariances 1, 2, 3)"
    assert covariance_matrix(model, component).fractions() == FULL
    assert model.triangle(component[:6]) == [[9], [0, 8], [0, 0, 7]]
    assert variance_along(model, component, exact(1, 2, 3)) == 9 + 32 + 63 + 2 * (2 + 6 + 18)
    assert model.errors_of_names() is None


def groups(means, covars, mean_radii, covar_radii):
    model = gaussian(means, covars, weights=[[Fraction(1, len(means))] * len(means)])
    densities = read(model, errors(mean_radii, covar_radii))
    own = list(map(densities.name, densities.components))
    return list(map(own.index, group_names([densities])[0]))


def test_groups_are_chains_of_intervals_in_every_coordinate():
    means = [[0, 0], [2, 0], [4, 0], [20, 0], [21, 0], [20, 9]]
    assert groups(means, [[1, 1]] * 6, [[1, 0]] * 6, [[0, 0]] * 6) == [0, 0, 0, 3, 3, 5]


@pytest.mark.parametrize("covariance", ["1/2", "-1/2"])
def test_a_covariance_that_is_left_out_is_0(covariance):
    covars = [[1, 0, 0, 1], [1, covariance, covariance, 1]]
    for radius, expected in ("1/4", [0, 1]), ("1/2", [0, 0]):
        assert groups([[0, 0]] * 2, covars, [[0, 0]] * 2, [[0] * 4, [0, radius, radius, 0]]) == expected


@pytest.mark.parametrize("z", ["-10", "9.99", "10.01", "-10.01", "1/3"])
def test_the_normal_law_to_23_places(z):
    with localcontext(Context(60)), mpmath.workdps(50):
        found = normal_below(Fraction(z) / 100, Fraction(1, 100**2))
        assert abs(mpmath.mpf(str(found)) - mpmath.ncdf(mpmath.mpf(z))) < 1e-23


def test_poisson_cells_of_some_features(monkeypatch):
    monkeypatch.setattr("exactid.kernel.processes.cells.MAX_CELL_RATE", 2)
    model = read(poisson([[1, 2]]))
    assert float(cell_law(model, model.components[0], [0, 1], [0])[0]) == pytest.approx(float(mpmath.exp(-2)))
    monkeypatch.undo()
    with localcontext(Context(60)):
        assert poisson_below(Fraction(5000), exact(10**6)) == [1]


@pytest.mark.parametrize(
    ("rate", "radius", "other", "cost"),
    [(1, 0, 4, "9/7"), (4, 0, 1, "9/7"), (4, 1, 9, 2), (0, 0, 0, 0), ("1/4", "1/2", "1/4", "1/2")],
)
def test_the_cost_of_a_rate(rate, radius, other, cost):
    assert rate_cost(*exact(rate, radius, other)) == Fraction(cost)
    for end in max(0, Fraction(rate) - Fraction(radius)), Fraction(rate) + Fraction(radius):
        assert (end**0.5 - Fraction(other) ** 0.5) ** 2 <= Fraction(cost)


@pytest.mark.parametrize(
    ("own", "other", "length", "cost"),
    [
        ((100, 0, 200, "1/5"), (101, "1/10", 199, 0), 1, (1 / 401 + 1 / 797, 0.3)),
        ((0,), ("1/2",), 2, (0.5, 0)),
        ((0,), (5,), 1, (1, 0)),
        ((100, "1/10"), (101, "1/5"), 1, (1 / 401, 0.1)),
    ],
)
def test_each_rate_pays_in_one_way(own, other, length, cost):
    found = cost_of_change(read(poisson([own])), exact(*own), [], exact(*other), None, length)
    assert tuple(map(float, found)) == pytest.approx(cost)


def test_the_cost_of_a_gaussian():
    """Dominance leaves the diagonals 3, 4 and 6.5, 8. The covariances differ by [[3.5, 2], [2, 4]]."""
    model, basis = read(centred([[1, 0], [0, 1]])), matrix([[1, 0], [0, 1]])

    def terms(*other):
        return list(
            map(float, gaussian_terms(model, exact(1, 2, 4, 5, 1), exact(0, 0, 0, 0), exact(*other), basis))
        )

    first = (3.5**2 / 6.5 + 4 / 8) / 3 + 4 * (1 / 3 + 1 / 6.5)
    second = (4 / 6.5 + 16 / 8) / 4 + 9 * (1 / 4 + 1 / 8)
    assert terms(3, 5, "15/2", 9, -1) == pytest.approx([first / 8, second / 8])
    assert terms(3, 5, 1, 9, 2) == [1]


def test_a_root_is_rounded_up():
    assert root_above(Fraction(0)) == 0 and 2 < root_above(Fraction(2)) ** 2 < 2 + Fraction(1, 10**70)


BY_COMPONENTS = {"rule": "components"}
SINGLE = {"rule": "single-state"}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (certificate("identifiable", [STANDARD], BY_COMPONENTS, errors=[None] * 2), "2 items, not 1"),
        (certificate("identifiable", [STANDARD] * 2, BY_COMPONENTS), "not one model"),
        (
            certificate("identifiable", [poisson([[1], [2]], [0, 1], [HALVES, [0, 1]])], BY_COMPONENTS),
            "reach",
        ),
        (certificate("identifiable", [STANDARD], SINGLE | {"robust": 0}, errors=[None]), "not known to hold"),
        (certificate("ergodic", [STANDARD] * 2, {"sink": 0}, components=1), "one model of densities"),
        (certificate("stationary", [STANDARD], BY_COMPONENTS), "lacks the key"),
        (certificate("twin", [STANDARD], None), "1 items, not 2"),
    ],
)
def test_a_forged_claim(data, reason):
    assert_rejected(data, reason)


@pytest.mark.parametrize(("plain", "robust"), [(BY_COMPONENTS, {}), (SINGLE, {"robust": SINGLE})])
def test_only_a_claim_with_errors_speaks_of_rounding(plain, robust):
    assert "rounding" not in check(certificate("identifiable", [STANDARD], plain)).statement
    data = certificate("identifiable", [STANDARD], plain | robust, errors=[errors([["1/8"]], [[0]])])
    statement = check(data).statement
    assert "Every model within the rounding of model 1 is identifiable" in statement
    assert "by its radius in the claim's errors: 0 to 1.25e-1" in statement

from fractions import Fraction

import mpmath
import pytest

from exactid.kernel.check import check
from exactid.kernel.processes.cells import CELL_UNIT, cell_law
from exactid.kernel.processes.densities import Densities
from exactid.kernel.processes.density_distance import below_by_cells, expected_cost
from exactid.kernel.ring import Ring
from tests.forgery import altered, assert_rejected, certificate, hmm, matrix
from tests.kernel.processes.density_claims import NO_ERRORS, errors, gaussian, poisson

EXACT_SUM = [{"method": "sum", "length": 1, "witness": None}]
FULL = gaussian([[0, 0]], [[2, 1, 1, 2]])


def claim(first, second, bases=(None, None), direction=(1,), cuts=(0,), **more):
    cells = {"direction": matrix([direction]), "cuts": matrix([cuts]), "length": 1, "proofs": EXACT_SUM}
    witness = {"bases": [[b] for b in bases], "targets": [[1], [1]], "upper": EXACT_SUM, "cells": cells}
    return certificate("density-distance", [first, second], witness, length=1, **more)


def bounds(data):
    values = check(data).values
    return float(values["lower"]), float(values["upper"])


def normal(mean, variance=1):
    return gaussian([[mean]], [[variance]])


def test_a_shift_by_hand():
    """The best event is x < 1/10, and J = 1/25."""
    truth = float(2 * mpmath.ncdf(0.1) - 1)
    assert bounds(claim(normal(0), normal("1/5"), cuts=["1/10"])) == pytest.approx((truth, 0.1))


def test_a_change_of_variance_by_hand():
    assert bounds(claim(normal(0), normal(0, 2))) == pytest.approx((0, 0.25))


def test_radii_widen_both_bounds():
    wide = bounds(claim(normal(0), normal("1/5"), cuts=["1/10"], errors=[errors([["1/50"]], [[0]]), None]))
    assert wide == pytest.approx((float(2 * mpmath.ncdf(0.1) - 1) - 0.01, 0.11))
    assert bounds(claim(normal(0), normal(0), errors=[errors([[0]], [[1]]), None])) == (0, 1)
    rates = [NO_ERRORS | {"lambdas": matrix([["1/100"]])}, None]
    assert bounds(claim(poisson([[0]]), poisson([[0]]), errors=rates)) == pytest.approx((0, 0.01))


def test_a_poor_basis_only_loosens_the_bound():
    other = gaussian([["1/10", 0]], [[2, 1, 1, 2]])

    def upper(rows):
        return bounds(claim(FULL, other, [matrix(rows), None], (1, 0)))[1]

    assert upper([[1, 1], [1, -1]]) == pytest.approx((0.01 * 2 / 3 / 4) ** 0.5)
    assert upper([[1, 0], [0, 1]]) == pytest.approx(0.05)
    assert upper([[0, 1], [0, 1]]) == upper([[0, 0], [0, 0]]) == 1


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (claim(FULL, gaussian([[1, 0]], [[1, 1]]), direction=(1, 0)), "needs a basis"),
        (claim(normal(0), normal(1), direction=(0,)), "direction is 0"),
        (claim(normal(0), normal(1), cuts=(1, 0)), "out of order"),
        (claim(poisson([[1]]), poisson([[2]]), direction=(2,)), "plain sum of Poisson counts"),
        (claim(poisson([[10**10]]), poisson([[2]])), "too large for cells"),
        (claim(normal(0), poisson([[2]])), "not of one type"),
        (claim(*[hmm([1], [[1]], [[1, 0]])] * 2), "type is not one of"),
        (altered(claim(normal(0), normal(1)), "witness.cells.length", 2), "past the claim's"),
        (altered(claim(normal(0), normal(1)), "witness.targets.0.0", 2), "a list of targets"),
    ],
)
def test_forgeries(data, reason):
    assert_rejected(data, reason)


@pytest.mark.parametrize("rate", [0, Fraction(1, 10**30), Fraction(7, 2), 140, 5000])
def test_poisson_cells_against_the_gamma_function(rate):
    model, cuts = Densities(poisson([[rate]]), Ring()), sorted([-1, 0, Fraction(5, 2), rate, 2 * rate + 9])
    law = cell_law(model, model.components[0], [1], cuts)
    with mpmath.workdps(40):
        for k, cut in enumerate(cuts):
            mean = mpmath.mpf(rate.numerator) / rate.denominator
            expected = mpmath.gammainc(int(cut) + 1, mean, regularized=True) if cut >= 0 else 0
            assert abs(int(sum(law[: k + 1]) * CELL_UNIT) - expected * CELL_UNIT) < 0.6


def test_gaussian_cells_against_the_error_function():
    """The sum x − 2y has the mean −1 and the variance 6."""
    model, cuts = Densities(gaussian([[1, 1]], [[2, 1, 1, 2]]), Ring()), range(-30, 30)
    law = cell_law(model, model.components[0], [1, -2], cuts)
    with mpmath.workdps(40):
        for k, cut in enumerate(cuts):
            assert (
                abs(int(sum(law[: k + 1]) * CELL_UNIT) - mpmath.ncdf(cut, -1, mpmath.sqrt(6)) * CELL_UNIT)
                < 0.6
            )


STAY = [[1, 0], [0, 1]]


def by_targets(models, targets, **more):
    witness = {"bases": [[None] * len(own) for own in targets], "targets": targets, "upper": EXACT_SUM}
    return certificate("density-distance", models, witness | {"cells": None}, length=1, **more)


def test_the_worst_component_and_the_transitions_of_either_model_count():
    """A rate may move by 1/100, and a row of transitions by 1/1000."""
    models = [poisson([[0, 0]]), poisson([[5, 0], [0, 0]], [0, 1], STAY)]
    item = NO_ERRORS | {"lambdas": matrix([[0, 0], [0, "1/100"]]), "transmat": matrix([[0, "1/1000"]])}
    data = by_targets(models, [[0], [1, 2]], errors=[None, item])
    assert bounds(data) == pytest.approx((0, 0.0105))
    statement = check(data).statement
    assert (
        "any two models within the roundings of models 1 and 2 is at least 0 and at most 0.0105" in statement
    )
    assert (
        "model 2 may also move each entry of a component by its radius in the claim's errors: 0 to 1e-2"
        in statement
    )


def test_the_costs_of_the_targets_add_to_the_distance_of_their_names():
    """Half the time a rate moves by 1/10, and the starts are 1/4 apart."""
    models = [poisson([[1], [0]], ["1/2", "1/2"], STAY), poisson([[1], ["1/10"]], ["1/4", "3/4"], STAY)]
    data = by_targets(models, [[0, 3], [2, 3]])
    assert bounds(data) == pytest.approx((0, 0.3)) and "rounding" not in check(data).statement
    assert_rejected(altered(data, "claim.models", [*models, models[0]]), "3 items")


def test_a_component_costs_only_when_it_is_drawn():
    move = [[1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]]
    model = Densities(
        gaussian([[0]] * 8, [[1]] * 8, [0, 0, 1, 0], move, weights=[["1/4", "3/4"]] * 4), Ring()
    )
    costs = [float(expected_cost(model, [0] * 7 + [1], length)) for length in (1, 2, 100)]
    assert costs == pytest.approx([0, 0.75, 0.75])


@pytest.mark.parametrize("steps", [0, 3])
def test_each_cut_of_each_step_of_each_model_loses_a_unit(steps):
    models = [Densities(normal(0), Ring())] * 2
    cells = {"direction": matrix([[1]]), "cuts": matrix([range(4)]), "length": steps, "proofs": []}
    assert below_by_cells(models, 5, cells) == (steps, Fraction(-8 * steps, CELL_UNIT))
    assert_rejected(altered(claim(normal(0), normal(1)), "witness.cells.length", -1), "cells is negative")

"""The parts of the bound by simulation, worked by hand."""

from fractions import Fraction

import pytest

from exactid.kernel.processes.classical import read_automaton, read_hmm
from exactid.kernel.processes.fixed_point import FixedPoint
from exactid.kernel.processes.rounding import Rounding
from exactid.kernel.processes.simulation import (
    Sizes,
    emission_residuals,
    expected_total,
    letter_residuals,
    power_above,
    simulation_bound,
)
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.forgery import automaton, hmm, matrix
from tests.kernel.expressions import Formulas

F = Formulas()
CHAIN = read_hmm(hmm([0, 1], [[1, 0], ["1/2", "1/2"]], [[1, 0], ["1/4", "3/4"]]), Ring())
OTHER = read_hmm(hmm([0, 1], [[1, 0], [0, 1]], [["1/2", "1/2"], [0, 1]]), Ring())


def sizes(start, move, end, length, errors=None):
    process = read_automaton(automaton([start], {"a": [[move]], "b": [[-move]]}, [end]), Ring())
    return Sizes("automaton", Rounding(process, errors), length)


def test_the_sizes_of_an_automaton_and_of_a_quantum_model():
    found = sizes(3, 1, -5, 3)
    assert (found.before, found.after) == pytest.approx((24, 40))
    silent = Sizes("automaton", Rounding(read_automaton(automaton([3], {}, [5]), Ring()), None), 9)
    assert (silent.before, silent.after) == pytest.approx((3, 5))
    quantum = Sizes("quantum-hmm", Rounding(CHAIN, None), 3)
    assert (quantum.before, quantum.after) == (2, Fraction(3, 2))


def test_the_drift_of_an_automaton():
    """With the errors the ends are 4 and 8, and the steps sum to 3, so the sizes are 4·9 and 8·9."""
    errors = {"initial": matrix([[0, 1]]), "moves": [matrix([[0, "1/2"]])] * 2, "final": matrix([[0, 3]])}
    assert sizes(3, 1, -5, 2, errors).drift(2) == pytest.approx((72 * (1 + 2 * 36) + 36 * 3) / 2)


def test_a_power_is_rounded_up_and_bounds_the_lower_powers():
    assert 0 < power_above(Fraction(4, 3), 5) - Fraction(4, 3) ** 5 < 1e-100
    assert power_above(Fraction(1, 2), 5) == 1
    assert power_above(Fraction(2), 1000) == 2**1000 and power_above(Fraction(2), 1001) is None


def test_the_residuals_of_each_state():
    """M·S − S·N has the rows (0, 0) and (3/4, −1/4). The emissions of the pairs are 1, 1/2 and 1/2 apart."""
    pairing = FixedPoint.of(F([[1, 0], ["-1/2", "1/2"]]), 80)
    assert emission_residuals(CHAIN, OTHER, pairing, [{0}, {0, 1}]) == pytest.approx([1, 1.5])
    assert letter_residuals(CHAIN, OTHER, pairing) == pytest.approx([1, 9 / 8])


def test_a_share_is_known_only_to_its_places():
    """At 3 places S is 0 ± 2/8, and its state's emissions are (8 + 8 + 2 + 2)/8 from the other's."""
    first, second = (read_hmm(hmm([1], [[1]], [row]), Ring()) for row in ([1, 0], [0, 1]))
    pairing = FixedPoint.of(F("1/100"), 3)
    (with_pair,), (alone,) = (emission_residuals(first, second, pairing, [pairs]) for pairs in ({0}, set()))
    assert with_pair - alone == Fraction(10, 8) * Fraction(2, 8) * Fraction(20, 8)


def test_the_expected_total():
    """The second state is left at the rate 1/2. After the steps, the dearest state pays for the rest."""
    assert expected_total(CHAIN, [0, 8], 5, 2, 80) == pytest.approx(8 + 4 + 3 * 2)
    assert expected_total(CHAIN, [8, 0], 5, 1, 80) == pytest.approx(0 + 4 * 8)
    assert expected_total(CHAIN, [0, 8], 1, 1, 3) == Fraction(64 + 16 + 1, 8)


def test_each_residual_stands_between_its_two_sizes():
    """S = 2 misses by 1 at the start, by 2 + 2 in a step and by 9 at the end."""
    pair = [sizes(3, 1, 5, 2), sizes(7, 2, 7, 2)]
    proof = {"source": 0, "matrix": matrix([[2]]), "emissions": False, "steps": 0}
    processes, expected = [each.rounding.process for each in pair], (112 * (1 + 2 * 12 * 4) + 12 * 9) / 2
    assert simulation_bound(processes, pair, 2, proof, 80) == pytest.approx(expected)
    assert simulation_bound(processes[::-1], pair[::-1], 2, proof | {"source": 1}, 80) == pytest.approx(
        expected
    )
    for huge in pair:
        huge.is_finite = False
        assert simulation_bound(processes, pair, 2, proof, 80) is None
        huge.is_finite = True


@pytest.mark.parametrize(("moves", "drift"), [({}, 1), ({"a": [[1]]}, 3 * (1 + 3 * 0.5) / 2)])
def test_the_drift_with_few_letters(moves, drift):
    """The start 1 may move by 1, and so is at most 2. The letter, if there is one, may move by 1/2."""
    errors = {
        "initial": matrix([[0, 1]]),
        "moves": [matrix([[0, "1/2"]])] * len(moves),
        "final": matrix([[0]]),
    }
    process = read_automaton(automaton([1], moves, [2]), Ring())
    assert Sizes("automaton", Rounding(process, errors), 1).drift(1) == pytest.approx(drift)


def test_both_models_must_emit():
    for pair in (CHAIN, OTHER.by_letters()), (CHAIN.by_letters(), OTHER):
        with pytest.raises(Rejected, match="do not emit"):
            emission_residuals(*pair, FixedPoint.of(F([[1, 0], [0, 1]]), 8), [])


def test_every_state_that_can_be_reached_may_be_the_dearest():
    for start, first in (["1/2", "1/2"], [1, 0]), ([1, 0], ["1/2", "1/2"]):
        chain = read_hmm(hmm(start, [first, [0, 1]], [[1, 0]] * 2), Ring())
        assert expected_total(chain, [0, 8], 5, 0, 80) == 40


def test_every_pair_of_the_matrix_pays_for_its_emissions():
    """The residuals are 1 and 3/2 as above. The start misses by 1, and the end of state 1 by 1."""
    proof = {"source": 0, "matrix": matrix([[1, 0], ["-1/2", "1/2"]]), "emissions": True, "steps": 0}
    for kind in "hmm", "quantum-hmm":
        pair = [Sizes(kind, Rounding(CHAIN, None), 3), Sizes("hmm", Rounding(OTHER, None), 3)]
        expected = (1 + pair[0].before * (3 * 1.5 + 1)) / 2
        assert simulation_bound([CHAIN, OTHER], pair, 3, proof, 80) == pytest.approx(expected)

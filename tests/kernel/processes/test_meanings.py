"""Models and matrices where a slip in the kernel would change a value, and not only a message."""

from fractions import Fraction
from itertools import product

import pytest

from exactid.kernel.check import check
from exactid.kernel.extension import Extension
from exactid.kernel.factor.gaussian import read_gaussian, row_products
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.processes.classical import read_automaton
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.rounding import absolute
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.forgery import altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.factor.covariance_claims import plain, star
from tests.kernel.processes.equivalence_claims import COIN, different, errors, scalar
from tests.kernel.processes.quantum_models import (
    EVERYTHING,
    INSTRUMENT,
    PROJECTIONS,
    TURN,
    WALK,
    WAVE,
    P,
    held,
    over,
)


@pytest.mark.parametrize(
    "model", [{**WALK, "state": over(WAVE, 3)}, {**INSTRUMENT, "rho": over(WAVE.T @ WAVE.conj(), 9)}]
)
def test_a_quantum_weight_is_the_squared_norm_of_the_projected_wave(model):
    process = read_process({**model, "alphabet": ["a", "b", "never"]}, Extension(imaginary=True))
    for word in product(range(2), repeat=3):
        wave = WAVE[0]
        for letter in word:
            wave = PROJECTIONS[letter] @ TURN @ wave
        expected = Fraction(int((wave.conj() @ wave).real), 9 * 625**3)
        assert process.weight(word).fractions() == [[expected]]
    assert process.weight([0, 2]).is_zero()


def test_a_real_model_may_stand_in_a_complex_field():
    assert check(certificate("relabelled", [COIN, COIN], [0], {"imaginary": True}))


def test_there_is_one_matrix_for_each_symbol():
    model = altered(scalar(1), "alphabet", ["a", "b"])
    assert_rejected(certificate("relabelled", [model, model], [0]), "transitions has 1 items, not 2")


def test_integers_and_nested_lists_are_symbols():
    deepest = 0
    for _ in range(16):
        deepest = [deepest]
    model = hmm([1], [[1]], [[1, 0, 0]], [10**100 - 1, -7, deepest])
    data = certificate("relabelled", [model, model], [0])
    assert check(data)
    assert_rejected(altered(data, "claim.models.0.alphabet.1", -(10**100)), "not a symbol")


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ({"denominators": [1, 0]}, "one positive denominator a row"),
        ({"denominators": [-1, 1]}, "one positive denominator a row"),
        ({"divisor": 2}, "divisor"),
        ({"divisor": [[1, 0, 0, 1], [1, 0, 1, 0]]}, "divisor"),
    ],
)
def test_every_denominator_and_term_of_a_divisor_is_looked_at(more, reason):
    with pytest.raises(Rejected, match=reason):
        held([[1], [1]], EVERYTHING, **more)


@pytest.mark.parametrize(
    ("entry", "more", "place"),
    [
        ([[-1, 0, 0, 0]], {}, (0, 1)),
        ([[1, 0, 0, 0], [1, 0, 1, 0]], {}, (0, 1)),
        ([[1, 0, 1, 0]], {}, (0, 1)),
        # −1/(1 + p) is positive for some p.
        ([[-1, 0, 0, 0]], {"divisor": [[1, 0, 0, 0], *P]}, None),
    ],
)
def test_which_entries_count_as_negative(entry, more, place):
    assert held([[1, entry]], EVERYTHING, **more).negative_entry() == place


@pytest.mark.parametrize(
    ("rows", "more"), [([[1]], {"divisor": P}), ([[1], [P]], {}), ([[1, P]], {})], ids=range(3)
)
def test_no_part_of_a_rational_matrix_may_hold_a_parameter(rows, more):
    with pytest.raises(Rejected, match="must be rational"):
        held(rows, EVERYTHING, **more).fractions()


def test_a_zero_is_never_stored():
    """`is_zero` and `equals` rely on it."""
    swap = held([[0, 1], [1, 0]])
    assert swap.diagonal().is_zero()
    assert row_products(swap, Matrix.identity(swap.ring, 2)).is_zero()
    assert held([[P]], EVERYTHING).at([Fraction(0)], Extension(imaginary=True)).is_zero()


def test_one_matrix_beside_nothing_is_itself():
    assert beside([held([[1, 2]])]).fractions() == [[1, 2]]


def test_absolute_values_stay_in_their_columns():
    assert absolute(held([[1, "-2/3"]])).fractions() == [[1, Fraction(2, 3)]]


def test_the_total_is_the_sum_of_all_entries():
    d = held([[1], ["1/2"]])
    assert read_gaussian(plain([2, 1], [1, 3]), Ring()).minus_diagonal(d).total().fractions() == [[5.5]]
    assert read_gaussian(star("1/2", "1/4"), Ring()).minus_diagonal(d).total().fractions() == [[0.75]]


def test_no_row_may_have_a_negative_error():
    pair = automaton([1, 0], {"a": [[1, 0], [0, 1]]}, [1, 1])
    bounds = {"initial": matrix([[0]]), "moves": [matrix([[-1], [0]])], "final": matrix([[0], [0]])}
    assert_rejected(different([pair, scalar(2)], "a", errors=[bounds, None]), "an error is negative")


def test_rounding_cannot_give_weight_to_a_symbol_that_a_model_lacks():
    assert check(different([scalar(1), COIN], "b", errors=[errors(initial=9), None]))


def test_each_move_has_its_errors():
    bounds = {**errors(), "moves": []}
    assert_rejected(different([scalar(1), scalar(2)], "a", errors=[bounds, None]), "has 0 items, not 1")


def test_an_automaton_must_say_that_it_is_one():
    with pytest.raises(Rejected, match="another type"):
        read_automaton({**scalar(1), "type": "hmm"}, Ring())


def test_a_column_is_named_by_text():
    with pytest.raises(Rejected, match="bad column"):
        read_matrix({"columns": 1, "rows": [{0: 1}], "denominators": [1]}, Ring(), "x")

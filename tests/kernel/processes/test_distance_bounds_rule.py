"""Each condition of the rule, on certificates that are built without the search."""

from fractions import Fraction
from functools import reduce
from itertools import chain, product
from math import prod

import numpy as np
import pytest

from exactid.kernel.check import check
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, automaton, certificate, hmm, matrix

FAIR, BENT = hmm([1], [[1]], [["1/2", "1/2"]]), hmm([1], [[1]], [["49/100", "51/100"]])
SIMULATION = {
    "method": "simulation",
    "bits": 80,
    "source": 0,
    "matrix": matrix([[1]]),
    "emissions": False,
    "steps": 0,
}
WORDS = {"method": "words", "bits": 80, "prefix": 1, "suffix": 0}
PHASES = {"method": "phases", "bits": 80, "block": 1, "count": 1, "phases": matrix([[1, 0], [-1, 0]])}
SUM = {"method": "sum", "length": 1, "witness": None}
ERRORS = {"initial": matrix([[0]]), "moves": [matrix([[0]])], "final": matrix([[0]])}
HUNDREDTH = Fraction(1, 100)


def claim(proofs, models=(FAIR, BENT), length=10, **more):
    return certificate("distance-bounds", models, proofs, length=length, **more)


def bounds(*arguments, **more):
    values = check(claim(*arguments, **more)).values
    return values["lower"], values["upper"]


def near(*values):
    return pytest.approx(values, abs=1e-10)


def test_with_no_proof_only_the_plain_bounds_hold():
    assert bounds([]) == (0, 1)
    assert bounds([], [FAIR, automaton([1], {"a": [[1]]}, [1])]) == (0, None)


@pytest.mark.parametrize("change", [{}, {"emissions": True}, {"source": 1}, {"steps": 10}])
def test_each_step_of_two_coins_costs_their_gap(change):
    assert bounds([SIMULATION | change]) == near(0, 0.1)


def test_a_matrix_of_zeros_pays_at_the_start_and_the_end():
    assert bounds(
        [SIMULATION | {"matrix": matrix([[0]])}], [FAIR, automaton([3], {"a": [[1]]}, [1])]
    ) == near(0, 2)


def test_a_state_costs_only_while_it_is_visited():
    once = hmm([1, 0, 0], [[0, 1, 0], [0, 1, 0], [0, 0, 1]], [["49/100", "51/100"], ["1/2", "1/2"], [1, 0]])
    proof = SIMULATION | {"matrix": matrix([[1]] * 3)}
    assert bounds([proof], [once, FAIR]) == near(0, 0.1)
    assert bounds([proof | {"steps": 1}], [once, FAIR]) == near(0, 0.01)


@pytest.mark.parametrize("proof", [WORDS, WORDS | {"prefix": 0, "suffix": 1}, PHASES, SUM])
def test_a_shorter_length_bounds_only_from_below(proof):
    assert bounds([proof]) == near(0.01, 1) and bounds([proof])[0] <= HUNDREDTH
    fading = [automaton([1], {"a": [[x]], "b": [[0]]}, [1]) for x in ("1/2", "1/3")]
    assert_rejected(claim([proof], fading), "a longer word might tell less")


def test_an_eigenvector_pays_for_what_it_misses():
    def eigenvector(entry, value):
        return {"vector": matrix([[entry, 0]]), "value": matrix([[value, 0]])}

    def proof(*eigenvector_of_bent):
        return PHASES | {"eigenvectors": [eigenvector(1, 0), eigenvector(*eigenvector_of_bent)]}

    assert bounds([proof(1, "-1/50")]) == near(0.01, 1)
    assert all(bounds([proof(*wrong)])[0] <= HUNDREDTH for wrong in [(1, -1), (5, "-1/50")])
    assert_rejected(claim([proof(1, 2)]), "modulus above 1")
    growing = [automaton([1], {"a": [[2]], "b": [[-1]]}, [1]), FAIR]
    assert_rejected(claim([proof(1, 0)], growing, length=10**9), "grow too fast")


def test_an_automaton_pays_for_its_growth():
    models = [automaton([1], {"a": [[x]]}, [1]) for x in (2, -1)]
    assert bounds([SIMULATION], models)[1] >= (2**10 - 1) / 2
    assert bounds([SIMULATION], models, length=10**9) == (0, None)


def test_errors_widen_both_bounds():
    errors = [ERRORS | {"emission": matrix([[0, "1/1000"]])}, None]
    assert bounds([SIMULATION, SUM], errors=errors) == near(0.009, 0.11)


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        (PHASES | {"phases": matrix([[1, "1/100"], [-1, 0]])}, "modulus above 1"),
        (PHASES | {"block": 2}, "wrong shape"),
        (PHASES | {"count": 11}, "past the claim's"),
        (PHASES | {"count": 4, "block": 3}, "past the claim's"),
        (PHASES | {"count": 0}, "no blocks"),
        (WORDS | {"prefix": 6, "suffix": 5}, "past the claim's"),
        (WORDS | {"prefix": -1, "suffix": 2}, "negative"),
        (WORDS | {"bits": -1}, "bits"),
        (SUM | {"length": 11}, "past the claim's"),
        (SUM | {"witness": {"below": 2, "layers": None}}, "."),
        (SIMULATION | {"steps": 11}, "steps"),
        (SIMULATION | {"source": 2}, "source"),
        (SIMULATION | {"matrix": matrix([[1, 0]])}, "wrong shape"),
        ({"method": "trust"}, "method"),
    ],
)
def test_forged_proofs(proof, reason):
    assert_rejected(claim([proof]), reason)


def test_forged_claims():
    assert_rejected(claim([], length=-1), "negative")
    assert_rejected(claim([], field={"parameters": ["p"]}), "parameters")
    silent = automaton([1], {}, [1])
    assert_rejected(claim([WORDS], [silent, silent]), "no symbols")
    mixed = [FAIR, automaton([1], {"a": [[1]]}, [1])]
    assert_rejected(claim([SIMULATION | {"emissions": True}], mixed), "do not emit")
    imaginary = automaton([1], {"a": [[[[1, 0, 1]]]]}, [1])
    assert_rejected(claim([], [FAIR, imaginary], field={"imaginary": True}), "not a real constant")
    errors = [ERRORS | {"emission": matrix([[0]])}, None]
    assert_rejected(
        altered(fixture("distance-bounds-quantum"), "claim.errors", errors), "quantum model has errors"
    )


PAIRS = [
    ("3/5", "4/5"),
    (-1, 0),
    ("-4/5", "3/5"),
    (0, "-1/2"),
    ("5/13", "-12/13"),
    (0, 1),
    (1, 0),
    ("1/2", "1/2"),
]
CHAIN = hmm(["1/3", "2/3"], [["1/4", "3/4"], ["3/5", "2/5"]], [["1/5", "4/5"], ["9/10", "1/10"]])


def mean_phase(model, block, count):
    """The sum of φ(w)·p(w), word by word."""
    start, move, emit = (
        np.array(model[key]["rows"]) / np.c_[model[key]["denominators"]]
        for key in ("startprob", "transmat", "emissionprob")
    )
    phases = [complex(*map(Fraction, pair)) for pair in PAIRS]
    blocks, total = dict(zip(product((0, 1), repeat=block), phases, strict=False)), 0
    for word in product(blocks, repeat=count):
        row = reduce(lambda row, letter: row * emit[:, letter] @ move, chain(*word), start)
        total += prod(map(blocks.get, word)) * row.sum()
    return total


def with_phases(block, count):
    return PHASES | {"block": block, "count": count, "phases": matrix(PAIRS[: 2**block])}


@pytest.mark.parametrize(("block", "count"), [(1, 6), (3, 2), (2, 1)])
def test_phases_against_the_sum_over_words(block, count):
    expected = abs(mean_phase(CHAIN, block, count) - mean_phase(BENT, block, count)) / 2
    assert bounds([with_phases(block, count)], [CHAIN, BENT]) == near(expected, 1)


def test_eigenvectors_of_blocks_against_the_sum_over_words():
    values = [mean_phase(model, 2, 1) for model in (FAIR, BENT)]
    vectors = [{"vector": matrix([[1, 0]]), "value": matrix([[z.real, z.imag]])} for z in values]
    expected = abs(mean_phase(FAIR, 2, 3) - mean_phase(BENT, 2, 3)) / 2
    assert bounds([with_phases(2, 3) | {"eigenvectors": vectors}]) == near(expected, 1)


EIGENVECTOR = {"vector": matrix([[1, 0]]), "value": matrix([[0, 0]])}


def test_a_miss_counts_twice():
    """The value is 0.005 from the true −0.02."""
    vectors = [EIGENVECTOR, EIGENVECTOR | {"value": matrix([["-0.025", 0]])}]
    assert bounds([PHASES | {"eigenvectors": vectors}]) == near((0.025 - 2 * 0.005) / 2, 1)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"phases": matrix([[1, 0], [0, -2]])}, "modulus above 1"),
        ({"phases": matrix([[1, 0, 0]] * 2)}, "wrong shape"),
        ({"eigenvectors": [EIGENVECTOR]}, "1 items"),
        ({"eigenvectors": [EIGENVECTOR | {"note": 0}] * 2}, "unknown key"),
        ({"eigenvectors": [EIGENVECTOR | {"vector": matrix([[1, 0]] * 2)}] * 2}, "wrong shape"),
        ({"eigenvectors": [EIGENVECTOR | {"vector": matrix([[1]])}] * 2}, "wrong shape"),
    ],
)
def test_forged_phases(change, reason):
    assert_rejected(claim([PHASES | change]), reason)


def test_there_are_no_blocks_of_no_symbols():
    assert_rejected(claim([PHASES | {"phases": matrix([], 2)}], [automaton([1], {}, [1])] * 2), "no blocks")


def test_each_prefix_pays_for_its_places():
    """Each of 8 prefixes errs by 4 units, then by 11, 17 and 22 after its letters, and by 26 in all."""
    models = [automaton([1], {"a": [[x]], "b": [[1 - x]]}, [1]) for x in (Fraction(1, 2), 1)]
    error = 8 * 26 / 2**21
    assert bounds([WORDS | {"bits": 20, "prefix": 3}], models, 3) == near(7 / 8 - error, 7 / 8 + error)


def test_an_exact_sum_is_half_the_total_and_is_rounded_outwards():
    assert bounds([SUM | {"length": 3}], length=3) == near(0.014998, 0.014998)
    assert bounds([WORDS | {"suffix": 2}], length=3) == near(0.014998, 0.014998)
    lower, upper = bounds([SUM], [FAIR, hmm([1], [[1]], [[1, 0]])], 1)
    assert lower < Fraction(1, 2) < upper


def test_the_errors_of_the_second_model_count_too():
    errors = [None, ERRORS | {"emission": matrix([[0, "1/1000"]])}]
    assert bounds([SIMULATION, SUM], errors=errors) == near(0.009, 0.11)


def test_an_automaton_drifts_over_the_whole_length():
    errors = ERRORS | {"moves": [matrix([[0, "1/1000"]])] * 2}
    fair, growing = (automaton([1], {"a": [[x]], "b": [[1 - x]]}, [1]) for x in (Fraction(1, 2), 2))
    assert bounds([SUM], [fair, BENT], errors=[errors, None]) == (0, None)
    assert bounds([SUM], [growing, FAIR], 10**9, errors=[errors, None]) == (0, None)
    assert bounds([SUM], [FAIR, growing], 10**9, errors=[None, errors]) == (0, None)
    assert bounds([], errors=[{"source": growing, "errors": None}, None]) == (0, None)


def test_the_statement_has_the_bounds():
    assert check(claim([])).statement.endswith(
        "differences of models 1 and 2 on the words of length 10 is at least 0 and at most 1."
    )
    assert check(claim([], [FAIR, automaton([1], {"a": [[1]]}, [1])])).statement.endswith("is at least 0.")
    statement = check(claim([], errors=[None, None])).statement
    assert "of any two models within the roundings of" in statement and "model 2 is exact" in statement

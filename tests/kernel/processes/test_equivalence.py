"""Certificates written out in full: each valid one is accepted, and each forgery fails one condition."""

import pytest

from exactid.kernel.check import check, full_statement
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.processes.equivalence_claims import (
    COIN,
    HALF,
    constant,
    different,
    errors,
    scalar,
    subspace,
)

TWO_COINS = hmm(["1/3", "2/3"], [["1/4", "3/4"], [1, 0]], [HALF, HALF])
STUCK = hmm(HALF, [[1, 0], [0, 1]], [[1, 0], [0, 1]])
CHAIN = hmm(["1/3", "2/3"], [["1/4", "3/4"], [1, 0]], [[1, 0], HALF])
SWAPPED = hmm(["2/3", "1/3"], [[0, 1], ["3/4", "1/4"]], [HALF, [1, 0]])


EQUIVALENT = certificate("equivalent", [COIN, TWO_COINS], constant(3))
RELABELLED = certificate("relabelled", [CHAIN, SWAPPED], [1, 0])


@pytest.mark.parametrize("graded", [False, True])
def test_a_closed_subspace_proves_equivalence(graded):
    theorem = check(altered(EQUIVALENT, "witness.graded", graded))
    assert theorem.statement == "Models 1 and 2 give every word the same weight."


def test_the_statement_spells_out_the_models():
    assert full_statement(EQUIVALENT, check(EQUIVALENT)).split("\n")[7:] == [
        "Model 2:",
        '  type = "hmm"',
        '  alphabet = ["a", "b"]',
        "  startprob = [[1/3, 2/3]]",
        "  transmat = [[1/4, 3/4], [1, 0]]",
        "  emissionprob = [[1/2, 1/2], [1/2, 1/2]]",
    ]


@pytest.mark.parametrize(
    ("models", "witness", "reason"),
    [
        ([scalar(1), scalar(2)], constant(2), "differ on a basis vector"),
        ([COIN, STUCK], subspace([[0]] * 3, [[0] * 3]), "does not hold the final vector"),
        ([COIN, STUCK], constant(3), "does not hold the image"),
        ([scalar(1, 2), scalar(1, 3)], constant(2), "does not hold the image"),
        ([COIN, STUCK], constant(3, graded=True), "mixes states that emit differently"),
        ([hmm([1], [[1]], [[1, 0]]), hmm([1], [[1]], [[1, 0]], "ba")], constant(2, True), "mixes states"),
        (
            [automaton([1], {"a": [[1]], "b": [[k]]}, [1]) for k in (1, 2)],
            constant(2, True),
            "only models whose",
        ),
        (
            [automaton([1], {"a": [[1]], "b": [[k]]}, [1]) for k in (1, 2)],
            constant(2),
            "does not hold the image",
        ),
        ([scalar(1), automaton([1], {"a": [[1]], "b": [[1]]}, [1])], constant(2), "does not hold the image"),
        (
            [hmm([1, 0], move, [[1, 0], [0, 1]]) for move in ([[1, 0], [0, 1]], [[0, 1], [1, 0]])],
            subspace([[1, 0], [0, 1]] * 2, [[1, 0, 0, 0], [0, 1, 0, 0]], graded=True),
            "does not hold the image",
        ),
        ([COIN, TWO_COINS], constant(2), "the basis has the wrong shape"),
        ([COIN, TWO_COINS], subspace([[1]] * 3, [[1, 0]]), "the dual has the wrong shape"),
        ([COIN, TWO_COINS, STUCK], constant(3), "has 3 items, not 2"),
    ],
)
def test_forged_subspaces(models, witness, reason):
    assert_rejected(certificate("equivalent", models, witness), reason)


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("startprob", matrix([["1/3", "1/3"]]), "startprob row 0 sums to 2/3, not 1"),
        ("startprob", matrix([[2, -1]]), "startprob row 0 column 1 is -1, which is negative"),
        ("startprob", matrix([HALF, HALF]), "startprob has the wrong shape"),
        ("transmat", matrix([HALF, ["1/2", "2/5"]]), "transmat row 1 sums to 9/10, not 1"),
        ("transmat", matrix([HALF, [-1, 2]]), "transmat row 1 column 0 is -1"),
        ("transmat", matrix([[1], [1]]), "transmat has the wrong shape"),
        ("transmat", matrix([HALF]), "transmat has the wrong shape"),
        ("emissionprob", matrix([HALF, [1, 1]]), "emissionprob row 1 sums to 2"),
        ("emissionprob", matrix([HALF]), "emissionprob has the wrong shape"),
        ("alphabet", ["a", "b", "c"], "emissionprob has the wrong shape"),
        ("alphabet", ["a", "a"], "repeats a symbol"),
        ("alphabet", ["a", True], "not a symbol"),
        ("alphabet", ["a", None], "not a symbol"),
        ("type", "mystery", "type is not one of"),
        ("type", [], "type is not one of"),
        ("comment", "", "unknown key 'comment'"),
        ("transmat", ..., "lacks the key 'transmat'"),
    ],
)
def test_a_claim_must_hold_valid_models(key, value, reason):
    assert_rejected(altered(EQUIVALENT, f"claim.models.1.{key}", value), reason)


def test_a_mealy_model_sums_to_one_over_all_its_symbols():
    def mealy(*weights, start=1):
        moves = [matrix([[weight]]) for weight in weights]
        return {
            "type": "mealy",
            "alphabet": ["a", "b"][: len(moves)],
            "startprob": matrix([[start]]),
            "transitions": moves,
        }

    assert check(certificate("equivalent", [COIN, mealy(*HALF)], constant(2)))
    for model, reason in [
        (mealy(1, 1), "transitions row 0 sums to 2"),
        (mealy(2, -1), "is -1, which is negative"),
        (mealy(), "transitions is empty"),
        (mealy(*HALF, start=2), "startprob row 0 sums to 2"),
    ]:
        assert_rejected(certificate("equivalent", [model, model], constant(2)), reason)


def test_probabilities_must_be_real_and_not_negative_at_the_root():
    def claim(heads, field):
        tails = [[1] + [0] * (len(heads[0]) - 1), *([-c, *exponents] for c, *exponents in heads)]
        coin = hmm([1], [[1]], [[heads, tails]])
        return certificate("relabelled", [coin, coin], [0], field)

    assert check(claim([[1, 1, 0], [-1, 0, 0]], ROOT_TWO))
    assert_rejected(claim([[1, 1, 0], [-2, 0, 0]], ROOT_TWO), r"is -2 \+ theta, which is negative")
    other_root = altered(ROOT_TWO, "root.interval", [[-3, 2], [-1, 1]])
    assert_rejected(claim([[1, 1, 0], [-1, 0, 0]], other_root), "which is negative")
    assert_rejected(claim([[1, 0, 1, 1]], {"imaginary": True, "parameters": ["p"]}), "not real")


def test_a_relabelling():
    assert check(RELABELLED).values["relabelling"] == [1, 0]
    for path, value, reason in [
        ("witness", [0, 0], "not one to one"),
        ("witness", [1], "has 1 items, not 2"),
        ("witness", [1, 2], "not an integer from 0 to 1"),
        ("witness", [-1, 0], "not an integer from 0 to 1"),
        ("claim.models.1.startprob", matrix([HALF]), "initial weights differ"),
        ("claim.models.1.transmat", matrix([HALF, HALF]), "transitions differ"),
        ("claim.models.1.emissionprob", matrix([HALF, HALF]), "emissions differ"),
        ("claim.models.1.alphabet", ["b", "a"], "emissions differ"),
        ("claim.models.1", automaton([1], {"a": [[1]]}, [1]), "not of one classical type"),
    ]:
        assert_rejected(altered(RELABELLED, path, value), reason)
    ends = [automaton([1], {"a": [[1]]}, [final]) for final in (1, 2)]
    assert_rejected(certificate("relabelled", ends, [0]), "final weights differ")
    larger = automaton([1, 1], {"a": [[1, 0], [0, 1]]}, [1, 1])
    assert_rejected(certificate("relabelled", [ends[0], larger], [0]), "not one to one")


def test_a_separating_word():
    assert check(different([COIN, STUCK], "ab", True)).statement == (
        'Models 1 and 2 differ. The word ["a", "b"] has weight 1/4 in model 1 and 0 in model 2. '
        "They agree on every shorter word."
    )
    assert "shorter" not in check(different([COIN, STUCK], "aaa")).statement
    assert check(different([scalar(1), scalar(2)], "", True))
    assert "0 in model 1 and 1/2" in check(different([scalar(1), COIN], "b")).statement
    assert_rejected(different([COIN, STUCK], "a"), "agree on the word")
    assert_rejected(different([COIN, STUCK], "az"), "agree on the word")
    assert_rejected(different([COIN, STUCK], "aaa", True), "differ on a shorter word")
    assert_rejected(different([scalar(1), scalar(2)], "a", True), "differ on a shorter word")
    assert_rejected(different([scalar(1, 2), scalar(1, 3)], "aa", True), "differ on a shorter word")
    assert_rejected(different([COIN, STUCK], "ab", False, constant(3)), "needs no witness")
    assert_rejected(different([COIN, STUCK], "ab", 1), "not true or false")


def delay(steps, value=1):
    """Weight `value` on the word of `steps` letters, and on every longer one."""
    move = [[int(j == min(i + 1, steps)) for j in range(steps + 1)] for i in range(steps + 1)]
    return automaton([1] + [0] * steps, {"a": move}, [0] * steps + [value])


def test_layers_prove_a_word_shortest():
    models = [delay(2), automaton([0], {"a": [[0]]}, [0])]
    basis, dual = [[0, 0], [0, 1], [1, 0], [0, 0]], [[0, 0, 1, 0], [0, 1, 0, 0]]

    def layered(word, levels):
        return different(models, word, True, subspace(basis, dual, levels=levels))

    assert check(layered("aa", [0, 1]))
    assert_rejected(layered("aaa", [0, 2]), "skips a layer")
    assert_rejected(layered("aaa", [1, 2]), "not in the lowest layer")
    assert_rejected(layered("aaa", [0, 1]), "does not hold the image")
    assert_rejected(layered("aa", [0, 2]), "not an integer from 0 to 1")
    assert_rejected(layered("aa", [0]), "has 1 items, not 2")
    swapped = subspace([row[::-1] for row in basis], dual[::-1], levels=[1, 0])
    assert_rejected(different(models, "aa", True, swapped), "ascending order")


def test_a_graded_layer_reaches_one_letter_further():
    models = [hmm([1, 0], move, [[1, 0], [0, 1]]) for move in ([[1, 0], [0, 1]], [[0, 1], [1, 0]])]
    witness = subspace([[1, 0], [0, 1]] * 2, [[1, 0, 0, 0], [0, 1, 0, 0]], True, levels=[0, 0])
    assert check(different(models, "aa", True, witness))
    assert_rejected(different(models, "aaa", True, witness), "does not hold the image")


def test_a_reducible_polynomial_cannot_fake_a_difference():
    # θ is √2, a root of (x² − 2)(x − 5). So θ² − 2 is not 0 modulo the polynomial, yet it is 0.
    field = altered(ROOT_TWO, "root.polynomial", [10, -2, -5, 1])
    assert_rejected(different([scalar([[1, 2, 0]]), scalar(2)], "", field=field), "could not be told from 0")
    assert check(different([scalar([[1, 2, 0]]), scalar(3)], "", field=field))


def test_with_parameters_a_difference_needs_a_valid_point():
    field = {"parameters": ["p"]}
    coin = hmm([1], [[1]], [[[[1, 0, 0, 1]], [[1, 0, 0, 0], [-1, 0, 0, 1]]]])
    valid = different([coin, COIN], "a", True, field=field, point=[[1, 3]])
    assert "weight p in model 1" in check(valid).statement
    assert "parameters are [1/3], and the weights there are 1/3 and 1/2" in check(valid).statement
    assert_rejected(altered(valid, "claim.point", [[2, 1]]), "which is negative")
    assert_rejected(altered(valid, "claim.point", [[1, 2]]), "agree on the word")
    assert_rejected(altered(valid, "claim.point", [[1, -3]]), "denominator that is not positive")
    assert_rejected(altered(valid, "claim.point", ...), "has 0 items, not 1")
    inverse = altered(scalar(1), "initial.divisor", [[1, 0, 0, 1]])
    assert (
        "there are 1/3 and 2"
        in check(different([inverse, scalar(2)], "", field=field, point=[[3, 1]])).statement
    )
    assert_rejected(different([inverse, scalar(2)], "", field=field, point=[[0, 1]]), "denominator is 0")


@pytest.mark.parametrize("sign", [1, -1])
def test_a_gap_must_pass_what_rounding_can_explain(sign):
    # The weights of "aa" are 100 and 121 in size, and 1.1² · 100 = 121.
    def claim(first, second=None):
        return different([scalar(100 * sign, -1), scalar(121 * sign)], "aa", errors=[first, second])

    assert "within their roundings differ" in check(claim(errors(move="99/1000"))).statement
    assert check(claim(errors(initial="1/5")))
    for bounds in errors(move="1/10"), errors(initial="21/100"), errors(final="21/100"):
        assert_rejected(claim(bounds), "rounding could explain")
    assert_rejected(claim(errors(initial="1/10"), errors(initial="1/11")), "rounding could explain")
    assert_rejected(claim(errors(initial="1/2", final="-1/2")), "an error is negative")


def test_emissions_carry_errors_too():
    def claim(error):
        bounds = errors(move=5, emission=matrix([[error]]))
        return different([COIN, hmm([1], [[1]], [["3/5", "2/5"]])], "a", errors=[bounds, None])

    assert check(claim("19/100"))
    assert_rejected(claim("1/5"), "rounding could explain")
    assert_rejected(altered(claim(0), "claim.errors.0.emission", ...), "lacks the key 'emission'")

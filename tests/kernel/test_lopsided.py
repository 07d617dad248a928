"""Rules on models with no symmetry, where a missing transpose or a word read backwards cannot hide."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from exactid.kernel.check import check
from exactid.kernel.factor.gershgorin import require_dominant_form
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import predecessors
from exactid.kernel.processes.identifiability import (
    exact_word_rows,
    kruskal_factors,
    sum_of_squares,
    told_apart,
)
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.residues import hankel_block
from exactid.kernel.processes.subspace import emission_classes
from exactid.kernel.reading import read_ring
from exactid.kernel.ring import Ring
from exactid.kernel.terms import plain_product
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.lopsided_models import EMIT, LOPSIDED, MOVE, START, WORDS
from tests.kernel.processes import dimension_claims as rules
from tests.kernel.processes.dimension_claims import EYE, HALVES, HIDDEN_ZERO, REDUCIBLE, independent
from tests.kernel.processes.quantum_models import held


def steps(word):
    total = np.eye(3, dtype=int)
    for letter in word:
        total = total @ np.diag(EMIT[:, letter]) @ MOVE
    return total


@pytest.mark.parametrize("by_letters", [False, True])
def test_a_hankel_block_holds_the_weights_of_joined_words(by_letters):
    process = read_process(LOPSIDED, Ring())
    block = hankel_block(process.by_letters() if by_letters else process, WORDS, WORDS[1:], Matrix.reduced)
    assert block.fractions() == [[sum(START @ steps(u + v)) for v in WORDS[1:]] for u in WORDS]


def test_kruskals_factors_multiply_to_the_weights():
    process = read_process(LOPSIDED, Ring())
    rows = exact_word_rows(process, {"prefixes": WORDS[:3], "suffixes": WORDS[:3]})
    past, present, future = (np.array(factor.fractions()) for factor in kruskal_factors(process, *rows))
    for i, a, j in product(range(3), range(2), range(3)):
        assert sum(past[i] * present[a] * future[j]) == sum(START @ steps((*WORDS[i], a, *WORDS[j])))


def test_three_states_need_kruskal_ranks_that_sum_to_eight():
    cycle, eye = np.roll(np.eye(3, dtype=int), 1, axis=1), np.eye(3, dtype=int)
    words = {"prefixes": [[], [0], [0, 1]], "suffixes": [[1], [2], [0]]}
    full = {"rank": 3, "subsets": [independent(eye.tolist())]}

    def claim(subsets):
        last = {"rank": len(subsets[0]), "subsets": [independent(eye[s].tolist()) for s in subsets]}
        model = hmm([1, 0, 0], cycle.tolist(), eye.tolist(), "abc")
        return certificate(
            "identifiable", [model], {"rule": "kruskal", **words, "factors": [full, full, last]}
        )

    assert check(claim([[0, 1], [0, 2], [1, 2]]))
    assert_rejected(claim([[0], [1], [2]]), "less than 2n")


def test_the_sum_of_squares():
    assert sum_of_squares(held([[1, "1/2"], [0, -3]])).fractions() == [[Fraction(41, 4)]]


def test_states_that_emit_alike_share_a_class_however_they_are_spelled():
    spelled = {"columns": 2, "rows": [[1, 1], [2, 2], [1, 3]], "denominators": [2, 4, 4]}
    process = read_process({**LOPSIDED, "emissionprob": spelled}, Ring())
    assert emission_classes(process) == [0, 0, 1]
    assert emission_classes(process.by_letters()) == [0, 0, 0]


def test_a_sink_may_lie_several_steps_away():
    chain = hmm([1, 0, 0], [[0, 1, 0], [0, 0, 1], [0, 0, 1]], [HALVES] * 3)
    for field in {}, ROOT_TWO:
        theorem = check(certificate("ergodic", [chain], {"sink": 2}, field, components=1))
        assert theorem.values == {"components": 1}


def test_a_move_that_is_zero_only_at_the_root_is_no_edge():
    with pytest.raises(Rejected, match="could not be told from 0"):
        predecessors(held([[HIDDEN_ZERO]], read_ring(REDUCIBLE, plain_product)))


def test_an_automaton_with_no_symbols_fixes_nothing():
    witness = {"private": [], "others": independent([[-1]])}
    assert check(certificate("stationary", [automaton([1], {}, [1])], witness, laws=matrix([], 1)))


def test_fixed_rows_need_not_be_fixed_columns():
    model = automaton([1, 0], {"a": [[0, 1], [0, 1]]}, [1, 1])
    data = certificate("stationary", [model], {"private": [1], "others": independent([[-1, 0]])})
    assert check(altered(data, "claim.laws", matrix([[0, 1]])))
    assert_rejected(altered(data, "claim.laws", matrix([HALVES])), "not fixed")


def test_a_basis_of_several_fixed_rows_is_not_scaled():
    model, witness = automaton([1, 0], {"a": EYE}, [1, 0]), {"private": [0, 1], "others": independent([], 2)}
    assert check(certificate("stationary", [model], witness, laws=matrix(EYE)))
    assert_rejected(altered(rules.LAWS, "witness.private", [0]), "has 1 items, not 2")


def test_a_walk_is_a_process_whatever_the_signs_of_its_representations():
    wave = {"unitary": matrix(EYE), "state": matrix([["3/5", "-4/5"]])}
    model = {"type": "quantum-walk", "alphabet": ["a"], "edges": [[0, 0]] * 2, **wave}
    negated_trace = rules.step([[-1], [0], [0], [-1]], [[-1, 0, 0, 0]])
    fixed = {"fixed": matrix([[1]]), "private": [0], "others": independent([], 1)}
    witness = {"reductions": [negated_trace], "minor": rules.TRIVIAL, **fixed}
    assert check(certificate("ergodic", [model], witness, components=1))
    assert_rejected(certificate("ergodic", [model], witness, components=2), "from 0 to 1")


def test_two_is_a_modulus():
    assert check(altered(rules.AS_IT_IS, "witness.minor.modulus", 2))


def test_a_rule_is_named_by_text():
    assert_rejected(altered(rules.SINGLE, "witness.rule", []), "rule is not one of")


def test_relations_give_the_other_rows_in_ascending_order():
    """Rows 1 and 16 are twice and three times row 0."""
    scales, basis = {0: 1, 1: 2, 16: 3}, [0, *range(2, 16), 17]
    rows = [[scales.get(i, 0) * scales.get(j, 0) or int(i == j) for j in range(18)] for i in range(18)]
    require_dominant_form(held(rows), {"basis": basis, "relations": matrix([[k] + [0] * 15 for k in (2, 3)])})
    with pytest.raises(Rejected, match="relations do not give"):
        relations = matrix([[k] + [0] * 15 for k in (3, 2)])
        require_dominant_form(held(rows), {"basis": basis, "relations": relations})


def test_a_basis_from_the_right_has_a_row_for_each_state():
    data = altered(rules.FROM_RIGHT, "witness.reductions.0", rules.step([[1, 1]], [[1], [0]]))
    assert_rejected(data, "the basis has the wrong shape")


def test_a_graded_witness_needs_only_the_images_under_the_moves():
    """This dual serves the constant vectors alone, and all those images are constant."""
    model = hmm([1, 0], [HALVES, HALVES], EYE)
    witness = {"basis": matrix(EYE * 2), "dual": matrix([[1, 0, 0, 0]] * 2), "graded": True}
    data = certificate("equivalent", [model, model], witness)
    assert check(data)
    assert_rejected(altered(data, "witness.graded", False), "does not hold the image")


def test_mealy_models_are_told_apart_by_their_moves():
    first, second = (read_process(rules.mealy([1, 0], {"a": rows}), Ring()) for rows in (EYE, [HALVES] * 2))
    assert told_apart(first, second) == "transition probabilities"

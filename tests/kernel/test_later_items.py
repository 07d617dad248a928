"""Every check covers all rows, letters and cases. Here the first is in order, and a later one decides."""

from fractions import Fraction

import pytest

from exactid.kernel.check import check
from exactid.kernel.factor.gaussian import read_gaussian, row_products
from exactid.kernel.processes.distance import Rays
from exactid.kernel.processes.identifiability import told_apart
from exactid.kernel.processes.jacobian import partial_derivative
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.rounding import absolute
from exactid.kernel.reading import read_ring, read_symbol
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix
from exactid.kernel.terms import plain_product
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.processes import dimension_claims as minimal
from tests.kernel.processes.dimension_claims import EYE, HALVES, HIDDEN_ZERO, REDUCIBLE, independent, mealy
from tests.kernel.processes.equivalence_claims import constant, different, scalar, subspace
from tests.kernel.processes.parameter_claims import FIELD, P, Q, column, line, power_of, target
from tests.kernel.processes.quantum_models import EVERYTHING, held

SURDS = read_ring(ROOT_TWO, plain_product)
EYE_3 = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def letters(a, b):
    return automaton([1], {"a": [[a]], "b": [[b]]}, [1])


def test_an_imaginary_part_in_the_last_place():
    """It has a parameter, so that the test of signs passes over it."""
    ip, rest = [[1, 0, 1, 1]], [[1, 0, 0, 0], [-1, 0, 1, 1]]
    for read, model in [
        (read_process, hmm(HALVES, EYE, [HALVES, [rest, ip]])),
        (read_gaussian, {"type": "covariance", "matrix": matrix([[1, 1], [1, ip]])}),
    ]:
        with pytest.raises(Rejected, match="not real"):
            read(model, EVERYTHING)


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ({"parameters": ["p", 1]}, "distinct names"),
        (altered(ROOT_TWO, "root.interval.0", [2**200_000 + 1, 2**200_000]), "too many digits"),
        (altered(ROOT_TWO, "root.interval.1", [2**200_001 + 1, 2**200_000]), "too many digits"),
    ],
    ids=range(3),
)
def test_the_whole_field_is_read(field, reason):
    with pytest.raises(Rejected, match=reason):
        read_ring(field, plain_product)


def test_arithmetic_reaches_every_term():
    assert read_symbol([0, [1, "a"]], "x") == (0, (1, "a"))
    assert spell_matrix(absolute(held([[1], [[[1, 0, 0], [-1, 1, 0]]]], SURDS))) == "[[1], [-1 + theta]]"
    cubic = held([[[[1, 0, 0, 1], [1, 0, 0, 3]]]], EVERYTHING)
    assert spell_matrix(partial_derivative(cubic, 0)) == "[[1 + 3*p^2]]"
    inverse = held([[1]], EVERYTHING, divisor=[[1, 0, 0, 1]])
    assert spell_matrix(row_products(inverse, cubic)) == "[[(p + p^3)/(p)]]"


def test_a_symbol_that_only_the_first_model_has():
    assert_rejected(certificate("equivalent", [letters(1, 1), scalar(1)], constant(2)), "hold the image")


def test_a_relabelling_matches_every_letter_and_state():
    assert_rejected(certificate("relabelled", [letters(1, 1), letters(1, 2)], [0]), "transitions differ")
    larger = automaton([0, 1], {"a": EYE}, [1, 1])
    assert_rejected(certificate("relabelled", [larger, scalar(1)], [0, 0]), "not one to one")


def test_a_reduction_keeps_every_letter():
    data = minimal.minimal([letters(1, 1), letters(1, 2)], [minimal.step([[1]], [[1]])], minimal.TRIVIAL)
    assert_rejected(data, "do not lead to model 2")


def test_every_graded_basis_vector_keeps_to_one_class():
    models = [hmm([1], [[1]], [row]) for row in EYE]
    witness = subspace([[1, 1], [0, 1]], [[1, -1], [0, 1]], graded=True)
    assert_rejected(certificate("equivalent", models, witness), "mixes states")


@pytest.mark.parametrize(
    ("b", "final", "reason"),
    [
        ([[0, 0, 0], [0, 0, 0], [0, 0, 0]], [0, 0, 1], "not in the lowest layer"),
        ([[0, 0, 0], [0, 0, 0], [1, 0, 0]], [1, 0, 0], "skips a layer"),
    ],
)
def test_every_coordinate_of_every_image_keeps_to_its_layer(b, final, reason):
    """The levels of the three states are 0, 1 and 2, and b leads from the first to the last."""
    model = automaton([0, 0, 0], {"a": [[0] * 3] * 3, "b": b}, final)
    witness = subspace([*EYE_3, [0] * 3], [[*row, 0] for row in EYE_3], levels=[0, 1, 2])
    nothing = automaton([0], {}, [0])
    assert_rejected(different([model, nothing], "aaa", True, witness), reason)


def test_a_later_basis_vector_may_not_skip_a_layer_either():
    """The second and third vectors both have images in the fourth, and only the second's is too far."""
    move = [[0] * 4] * 3 + [[0, 1, 1, 0]]
    order = [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]
    witness = subspace([*order, [0] * 4], [[*row, 0] for row in order], levels=[0, 1, 2, 3])
    models = [automaton([0] * 4, {"a": move}, [1, 0, 0, 0]), automaton([0], {}, [0])]
    assert_rejected(different(models, "aaaa", True, witness), "skips a layer")


def shifted(sign, by="1/2"):
    """A number that equals `by` at θ, but not modulo θ's polynomial."""
    return [[by, 0, 0], *([sign * c, *exponents] for c, *exponents in HIDDEN_ZERO)]


def test_a_hidden_zero_is_no_difference():
    ring, disguised = read_ring(REDUCIBLE, plain_product), [shifted(1), shifted(-1)]
    with pytest.raises(Rejected, match="could not be told from 0"):
        told_apart(*(read_process(hmm([1], [[1]], [row]), ring) for row in (HALVES, disguised)))
    model = {"type": "covariance", "matrix": matrix([[1, "1/2"], ["1/2", 1]])}
    claim = {"constrained": True, "sigma_t": matrix([[1, shifted(1)], ["1/2", 1]])}
    data = certificate("not-trace-solution", [model], {"entry": [0, 1]}, REDUCIBLE, **claim)
    assert_rejected(data, "could not be told from 0")
    alike = hmm([1, 0, 0], EYE_3, [[1, 0], HALVES, disguised])
    data = altered(altered(minimal.SIMILARITY, "claim.models.0", alike), "field", REDUCIBLE)
    assert_rejected(data, "could not be told from 0")


def test_twins_may_differ_in_their_last_letter_only():
    a = [["1/2", 0], [0, "1/2"]]
    pair = (read_process(mealy([1, 0], {"a": a, "b": b}), Ring()) for b in (a, [["1/4"] * 2] * 2))
    assert told_apart(*pair) == "transition probabilities"


def test_every_subset_of_a_kruskal_factor_is_independent():
    factor = {"rank": 1, "subsets": [independent([[1, 0]]), independent([[0, 0]])]}
    assert_rejected(altered(minimal.KRUSKAL, "witness.factors.0", factor), "subset of columns is wrong")


@pytest.mark.parametrize("imaginary", [False, True])
def test_conditions_with_two_equations(imaginary):
    """Both p and q must be 0: as the weights of two letters, or as the parts of the weight p + iq."""
    if imaginary:
        models, words = [power_of([*P, [1, 0, 1, 0, 1]]), power_of(0)], [[0]]
        images = [[1, 0, [[1, 0, 1, 0, 0]], 0, 0]]
    else:
        models, words, images = [letters(P, Q), letters(0, 0)], [[0], [1]], [[1, 0, 0, 0, 0], [0, 0, 1, 0, 0]]
    own = matrix([[0, 0, 0, 0, 1]])
    spans = {
        "left": [
            {"basis": matrix([[1, -1]]), "cofactors": own},
            {"basis": matrix([], 2), "cofactors": matrix(images)},
        ],
        "right": [{"basis": matrix([[1, 1]]), "cofactors": own}],
        "cofactors": matrix([[0, 0]]),
    }
    minors = [{"prefixes": [word], "suffixes": [[]], "adjugate": matrix([[1]])} for word in words]
    witness = {"minors": minors, "necessary": [target(0, *EYE)], "cover": [target(0, *EYE)]}
    claim = {"equations": column(P, Q), "branches": [column(P, Q)]}
    field = {**FIELD, "imaginary": imaginary}
    data = certificate("agreement-conditions", models, {**witness, "branches": [spans]}, field, **claim)
    assert "all of [p, q] are 0" in check(data).statement


def test_a_jacobian_has_every_word_and_every_direction():
    point, none = [[1, 1], [1, 1]], {"left": matrix([], 0), "right": matrix([[], []])}
    witness = {
        "point": point,
        "words": [[0], [1]],
        "rank": {"left": matrix([[1, 0, 0, 0], [0, 1, 0, 0]]), "right": matrix(EYE)},
        "directions": matrix([], 2),
        "independence": none,
        "subspaces": [],
    }
    data = certificate("independent-parameters", [letters(P, Q)], witness, FIELD, lower=2, upper=2)
    assert "has rank 2." in check(data).statement
    both = {"left": matrix(EYE), "right": matrix(EYE)}
    witness |= {"words": [], "rank": none, "directions": matrix(EYE), "independence": both}
    witness["subspaces"] = [line(0, 1)] * 2
    data = certificate("independent-parameters", [letters(1, Q)], witness, FIELD, lower=0, upper=0)
    assert_rejected(data, "does not hold the image")


def test_a_class_is_measured_over_every_denominator():
    images = [held([[1, 0], [0, "1/3"]])]
    rays = Rays(held(EYE), [1, 1], [1, 1], [None, None]).grown(images)
    assert [Fraction(total, rays.scale) for total in rays.totals] == [1, Fraction(1, 3)]

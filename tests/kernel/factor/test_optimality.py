"""Certificates written out in full, and one forgery for each condition that the rules check."""

from fractions import Fraction

import pytest

from exactid.kernel.check import check
from exactid.kernel.extension import Extension
from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.kernel.factor.covariance_claims import (
    ACROSS,
    ONES,
    PAIR,
    ROOT_TWO,
    better,
    certificate,
    column,
    matrix,
    plain,
    refutation,
    squares,
    star,
)


def tree(clusters, correlations):
    return {
        "type": "latent-tree",
        "clusters": list(map(matrix, clusters)),
        "correlations": matrix(*correlations),
    }


def optimum(model, d, common, dual, constrained=True, **more):
    witness = {"semidefinite": {"squares": squares(*common), **more}, "dual": squares(*dual)}
    return certificate("minimum-trace", model, witness, constrained=constrained, d=column(*d))


def rejected(forgery, reason):
    with pytest.raises(Rejected, match=reason):
        check(forgery)


def value(theorem, name):
    return [row[0] for row in theorem.values[name].fractions()]


# Without the constraint its optimum has d = (−1, 3). With it, d = (0, 1), and Y = (2, −1)ᵀ(2, −1).
HEYWOOD = plain([1, 2], [2, 5])


def test_an_optimum_gives_its_trace():
    theorem = check(optimum(PAIR, [1, 2], [ONES], [ACROSS]))
    assert value(theorem, "trace") == [2]
    assert "and d >= 0, the least trace of Sigma_t is 2. It is attained at d = [[1, 2]]" in theorem.statement


def test_a_heywood_case_has_a_multiplier():
    theorem = check(optimum(HEYWOOD, [0, 1], [(1, [1, 2])], [(1, [2, -1])]))
    assert (value(theorem, "trace"), value(theorem, "mu")) == ([5], [3, 0])


def test_only_the_unconstrained_problem_lets_d_be_negative():
    arguments = HEYWOOD, [-1, 3], [(2, [1, 1])], [ACROSS]
    theorem = check(optimum(*arguments, constrained=False))
    assert value(theorem, "trace") == [4]
    assert "d >= 0" not in theorem.statement
    rejected(optimum(*arguments), "an entry of d is negative")


@pytest.mark.parametrize(
    ("forgery", "reason"),
    [
        (
            optimum(plain([0, 1], [1, 0]), [1, 1], [(-1, [1, -1])], [ONES]),
            "a weight of the squares is negative",
        ),
        (optimum(plain([0, 1], [1, 0]), [1, 1], [ONES], [ONES]), "squares do not add up"),
        (optimum(PAIR, [1, 2], [ONES], [(2, [1, -1]), (-1, [1, -1])]), "a weight of the dual is negative"),
        (optimum(PAIR, [1, 2], [ONES], [ACROSS, (0, [1, 1])]), "not in the null space"),
        (optimum(PAIR, [0, 0], [ONES, (1, [1, 0]), (2, [0, 1])], [ACROSS]), "not in the null space"),
        (optimum(plain([1, 1], [1, 1]), [0, 0], [ONES], [("1/2", [1, -1])]), "below 1"),
        (optimum(PAIR, ["3/2", 1], [("1/2", [1, 2])], [(1, [2, -1])]), "above 1 where d is not 0"),
        (optimum(HEYWOOD, [0, 1], [(1, [1, 2])], [(1, [2, -1])], constrained=False), "is not 1"),
        (optimum(PAIR, [1, 2], [ONES], [("1/2", [1, -1])], constrained=False), "is not 1"),
        (optimum(PAIR, [1, 2, 0], [ONES], [ACROSS]), "d has the wrong shape"),
        (optimum(PAIR, [1, 2], [ONES], [(1, [1, -1, 0])]), "vectors of the dual has the wrong shape"),
        (optimum(PAIR, [1, 2], [ONES], [ACROSS], constrained=1), "not true or false"),
        (optimum(PAIR, [1, 2], [ONES], [ACROSS], hint=1), "unknown key 'hint'"),
    ],
)
def test_a_forged_optimum_is_rejected(forgery, reason):
    rejected(forgery, reason)


def test_the_rest_may_have_a_dominant_form():
    proof = optimum(
        PAIR, [1, 2], [("1/2", [1, 1])], [ACROSS], dominant={"basis": [0], "relations": matrix([1])}
    )
    assert value(check(proof), "trace") == [2]
    proof["witness"]["semidefinite"]["squares"] = squares((2, [1, 1]))
    rejected(proof, "not dominant")


def dominant_star(multiplier):
    """In (y, x), the form is (y − δx₀)² + δa₁(x₀ + x₁)² + δa₂(x₀ + x₂)², with δ = 0.4."""
    common = [(1, [1, "-.4", 0, 0]), (".12", [0, 1, 1, 0]), (".08", [0, 1, 0, 1])]
    model, d = star(".9", ".3", ".2"), [".55", ".79", ".88"]
    return optimum(model, d, common, [(1, [1, -1, -1])], multiplier=matrix(multiplier))


def test_a_star_is_checked_in_its_factored_form():
    assert value(check(dominant_star([0, "-.4", 0, 0])), "trace") == [Fraction(39, 50)]
    rejected(dominant_star([0, ".4", 0, 0]), "squares do not add up")
    rejected(dominant_star([0, "-.4", 0]), "multiplier has the wrong shape")


def test_an_optimum_over_a_number_field():
    root = [[1, 1, 0]]
    model = {
        "type": "covariance",
        "matrix": {"columns": 2, "rows": [[2, root], [root, 2]], "denominators": [1, 1]},
    }
    proof = optimum(model, [0, 0], [ONES], [ACROSS])
    proof["field"] = ROOT_TWO
    proof["claim"]["d"]["rows"] = [[[[2, 0, 0], [-1, 1, 0]]]] * 2
    proof["witness"]["semidefinite"]["squares"]["weights"]["rows"] = [[root]]
    assert "is 2*theta." in check(proof).statement
    proof["field"] = {"root": {"polynomial": [-2, 0, 1], "interval": [[-15, 10], [-14, 10]]}}
    rejected(proof, "a weight of the squares is negative")


@pytest.mark.parametrize("field", [{"imaginary": True}, {"parameters": ["p"]}])
def test_signs_need_real_constants(field):
    rejected({**optimum(PAIR, [1, 2], [ONES], [ACROSS]), "field": field}, "real constants")


def test_a_claim_has_one_model_and_no_other_key():
    proof = optimum(PAIR, [1, 2], [ONES], [ACROSS])
    rejected({**proof, "claim": {**proof["claim"], "models": [PAIR, PAIR]}}, "2 items, not 1")
    rejected({**proof, "claim": {**proof["claim"], "trace": 1}}, "unknown key 'trace'")


def test_the_covariance_of_a_tree_multiplies_along_paths():
    model = tree([["1/2", "-1/3"], ["1/5"]], [[1, "1/7"], ["1/7", 1]])
    expected = [[1, "-1/6", "1/70"], ["-1/6", 1, "-1/105"], ["1/70", "-1/105", 1]]
    assert read_gaussian(model, Ring()).dense.fractions() == [list(map(Fraction, row)) for row in expected]
    assert read_gaussian(star(1, -1), Ring()).dense.fractions() == [[1, -1], [-1, 1]]


EMPTY = {"columns": 0, "rows": [[]], "denominators": [1]}
IMAGINARY = {"columns": 1, "rows": [[[[1, 0, 1]]]], "denominators": [2]}


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        ({"type": "hmm"}, "type is not one of"),
        ([], "type is not one of"),
        (plain([1, 2], [3, 1]), "not symmetric"),
        (plain([1, 2]), "not square"),
        ({"type": "covariance", "matrix": {"columns": 0, "rows": [], "denominators": []}}, "empty"),
        ({"type": "covariance", "matrix": IMAGINARY}, "not real"),
        ({**PAIR, "names": []}, "unknown key"),
        (star(0, "11/10"), "alpha entry 1 is 11/10"),
        (star("-11/10"), "alpha entry 0 is -11/10"),
        ({"type": "star", "alpha": EMPTY}, "alpha is empty"),
        ({"type": "star", "alpha": column(0, 0)}, "wrong shape"),
        (tree([[0]], [[2]]), "diagonal entry that is not 1"),
        (tree([[0], [0]], [[1, 0], ["1/2", 1]]), "not symmetric"),
        (tree([[0], [0]], [[1]]), "2 items, not 1"),
        (tree([[0], [2]], [[1, 0], [0, 1]]), "cluster 1 entry 0 is 2"),
    ],
)
def test_an_invalid_model_is_rejected(model, reason):
    with pytest.raises(Rejected, match=reason):
        read_gaussian(model, Extension(imaginary=True))


def test_an_indefinite_matrix_needs_a_strictly_negative_vector():
    def proof(corner):
        return certificate("indefinite", plain([1, 2], [2, corner]), {"vector": matrix([2, -1])})

    assert "x Sigma x' = -1 at x = [[2, -1]]" in check(proof(3)).statement
    rejected(proof(4), "not negative")


def solution(rows):
    witness = optimum(PAIR, [1, 2], [ONES], [ACROSS])["witness"]
    return certificate("trace-solution", PAIR, witness, constrained=True, sigma_t=matrix(*rows))


def test_a_claimed_solution_is_tied_to_sigma():
    assert value(check(solution([[1, 1], [1, 1]])), "d") == [1, 2]
    assert "[[1, 1], [1, 1]] is the one of least trace" in check(solution([[1, 1], [1, 1]])).statement
    rejected(solution([[1, 1], [0, 1]]), "off the diagonal")
    rejected(solution([[1, 1], [1, 2]]), "squares do not add up")
    rejected(solution([[1]]), "wrong shape")


BEST = [[1, 1], [1, 1]]


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        (refutation([[1, 1], [3, 1]], entry=[1, 0]), "differs from Sigma by 2 in row 1, column 0"),
        (refutation([[1, 1], [1, 4]], variable=1), "d[1] = -1"),
        (refutation([[1, 1], [1, 0]], vector=matrix([1, -1])), "x Sigma_t x' = -1"),
        (refutation([[2, 1], [1, 3]], better=better([1, 2], ONES)), "smaller by 3"),
        (refutation([[1, 2], [2, 4]], False, HEYWOOD, better=better([-1, 3], (2, [1, 1]))), "smaller by 1"),
    ],
)
def test_each_reason_refutes(proof, reason):
    statement = check(proof).statement
    assert "is not the one of least trace" in statement
    assert reason in statement


@pytest.mark.parametrize(
    ("forgery", "reason"),
    [
        (refutation(BEST), "exactly one reason"),
        (refutation([[1, 1], [3, 4]], entry=[1, 0], variable=1), "exactly one reason"),
        (refutation(BEST, entry=[0, 0]), "on the diagonal"),
        (refutation(BEST, entry=[0, 1]), "agrees with Sigma"),
        (refutation(BEST, entry=[0, 2]), "from 0 to 1"),
        (refutation([[2, 1], [1, 1]], variable=0), "not negative"),
        (refutation([[1, 1], [1, 4]], variable=-1), "from 0 to 1"),
        (refutation([[2, 2], [2, 2]], False, HEYWOOD, variable=0), "may be negative"),
        (refutation(BEST, vector=matrix([1, -1])), "not negative"),
        (refutation(BEST, better=better([1, 2], ONES)), "not have a smaller trace"),
        (refutation(BEST, better=better([2, 3], ONES)), "squares do not add up"),
        (refutation([[1, 2], [2, 4]], True, HEYWOOD, better=better([-1, 3], (2, [1, 1]))), "d is negative"),
    ],
)
def test_a_forged_refutation_is_rejected(forgery, reason):
    rejected(forgery, reason)

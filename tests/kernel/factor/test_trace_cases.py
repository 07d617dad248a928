"""A forgery for each condition of the rule for formulas with parameters."""

from copy import deepcopy

import pytest

from exactid.kernel.check import check
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate
from tests.forgery import altered, matrix

PAIR, TREE, NEAR = "trace-cases", "trace-cases-tree", "trace-cases-near"


def reason(data):
    with pytest.raises(Rejected) as rejection:
        check(data)
    return str(rejection.value)


def doubled(part):
    return {**part, "denominators": [2 * x for x in part["denominators"]]}


def first_with(data, is_wanted):
    """The number of the first case with such a role, and the place of the role."""
    cases = enumerate(data["witness"]["cases"])
    return next(
        (n, k) for n, case in cases for k, role in enumerate(case.get("roles", ())) if is_wanted(role)
    )


def test_the_statement_has_the_conditions_the_examples_and_the_cover():
    statement = check(certificate(PAIR)).statement
    assert "d = [1 + r, 1 + r]/(1), at those where -r >= 0 (such as the values" in statement
    assert "where 1 - r^2 >= 0" in statement.replace("**", "^")
    assert "All such values are in one of these cases." in statement
    assert "It is not claimed that these cases cover" in check(certificate(NEAR)).statement
    unproved = check(altered(certificate(NEAR), "witness.cases.0.point", None)).statement
    assert "it is not proved that there are any" in unproved


@pytest.mark.parametrize(
    ("name", "path", "value", "words"),
    [
        (PAIR, "claim.cases.0.when", [], "a proof"),
        (PAIR, "claim.cases.0.d.above", matrix([[0], [0]]), "d is not the one"),
        (PAIR, "claim.cases.0.d.below", matrix([[0]]), "divisor of d"),
        (PAIR, "claim.weights", matrix([[1], [0]]), "weight is not positive"),
        (PAIR, "claim.weights", matrix([[1], [4]]), "wrong square"),
        (PAIR, "claim.complete", False, "has no cover"),
        (PAIR, "witness.form.groups", [[0], [0]], "each variable once"),
        (PAIR, "witness.form.core", matrix([[1, 0], [0, 1]]), "not Sigma off the diagonal"),
        (PAIR, "witness.form.sizes", matrix([[1], [-1]]), "the sizes is not proved"),
        (PAIR, "witness.cases.0.dual", matrix([[1, 0], [0, 1]]), "not orthogonal"),
        (PAIR, "witness.cases.0.dual", matrix([[1, 2], [0, 1]]), "not symmetric"),
        (PAIR, "witness.cases.0.dual", matrix([[0, 0], [0, 0]]), "does not fit a role"),
        (PAIR, "witness.cases.0.dual", matrix([[4, 4], [4, 4]]), "does not fit a role"),
        (PAIR, "witness.cases.0.point", [[1, 2]], "does not meet"),
        (PAIR, "witness.cases.0.point", [[-2, 1]], "does not meet"),
        (PAIR, "witness.cover", {"case": 0, "lemmas": [], "proofs": [[]]}, "a leaf is not proved"),
        (PAIR, "witness.cover", {"impossible": [], "lemmas": []}, "not shown empty"),
        (PAIR, "witness.lemmas", [{"value": matrix([[0]]), "strict": True, "proof": []}], "a lemma"),
        (TREE, "witness.signs.0.parameter", 0, "not new"),
        (TREE, "witness.signs.0.of", 0, "not that of a magnitude"),
        (TREE, "witness.signs", [], "not Sigma off the diagonal"),
        (TREE, "witness.cases.0.roles.0", "single", "not one variable with loading 1"),
        (NEAR, "witness.cases.0.pivots.0", None, "needs a triangular witness"),
        (NEAR, "witness.cases.0.pivots.0.order", [0, 0, 1, 2], "repeats"),
        (NEAR, "witness.cases.0.pivots.0.rows", matrix([[1] * 4] * 4), "not triangular"),
        (NEAR, "witness.cases.0.pivots.0.rows", matrix([[0] * 4] * 4), "a case is not proved"),
        (NEAR, "claim.constrained", False, "does not fit a role"),
    ],
)
def test_a_forgery_is_rejected(name, path, value, words):
    data = certificate(name)
    if name == TREE and words == "not that of a magnitude":
        value = data["field"]["parameters"].index("a")
    assert words in reason(altered(data, path, value))


def test_the_pivots_must_clear_their_columns():
    data = certificate(NEAR)
    order = data["witness"]["cases"][0]["pivots"][0]["order"]
    rows = matrix([[int(j == pivot) for j in range(4)] for pivot in order])
    assert "does not clear" in reason(altered(data, "witness.cases.0.pivots.0.rows", rows))


@pytest.mark.parametrize("key", ["dual", "multipliers"])
def test_each_role_fixes_its_dual_and_its_shift(key):
    data = certificate(TREE)
    for n, case in enumerate(data["witness"]["cases"]):
        if "roles" in case and any("length" not in role for role in case["roles"]):
            assert reason(altered(data, f"witness.cases.{n}.{key}", doubled(case[key])))


def test_a_free_cluster_must_close_its_polygon():
    data = certificate(TREE)
    n, k = first_with(data, lambda role: "length" in role)
    assert "a case is not proved" in reason(
        altered(data, f"witness.cases.{n}.roles.{k}.length", matrix([[0]]))
    )


def test_a_case_is_not_dropped_without_a_proof():
    data = deepcopy(certificate(PAIR))
    del data["claim"]["cases"][0]["d"]
    data["witness"]["cases"][0] = {"lemmas": [], "impossible": []}
    assert "not shown empty" in reason(data)


def test_a_claim_with_no_case_proves_nothing():
    data = altered(altered(certificate(NEAR), "claim.cases", []), "witness.cases", [])
    assert "no point satisfies" in reason(data)


def test_the_witness_has_no_pole_in_its_region():
    """r/r is 1, except at r = 0."""
    r = [[1, 0, 0, 1]]
    dual = {"columns": 2, "rows": [[r, r], [r, r]], "denominators": [1, 1], "divisor": r}
    assert "divisor of the dual" in reason(altered(certificate(PAIR), "witness.cases.0.dual", dual))
    test = {"columns": 1, "rows": [[r]], "denominators": [1], "divisor": r}
    assert "divisor" in reason(altered(certificate(PAIR), "witness.cover.if.value", test))


def test_weights_are_the_diagonal_of_the_dual():
    """With the weights 1 and 4 and a covariance of 1, the best Σt has the diagonal 2 and 1/2."""
    sigma, refuted = matrix([[3, 1], [1, 3]]), [[1, 1], [0]]
    halves = {"columns": 1, "rows": [[2], [5]], "denominators": [2, 2]}

    def by(value):
        return [refuted, *([[value, []]] if value[0] else [])]

    claim = {
        "kind": "trace-cases",
        "models": [{"type": "covariance", "matrix": sigma}],
        "constrained": True,
        "weights": matrix([[1], [4]]),
        "magnitudes": [],
        "assumptions": [],
        "complete": False,
        "cases": [{"when": [], "d": {"above": halves, "below": matrix([[1]])}}],
    }
    form = {"groups": [[0], [1]], "loadings": matrix([[1], [1]]), "sizes": matrix([[1], [2]]), "core": sigma}
    goals = [[0, 1], [0, 1], [1, 1], [10, 1], [2, 1], [1, 2], [0, 1], [1, 1], [4, 1], [0, 1]]
    case = {"lemmas": [], "roles": ["single"] * 2, "multipliers": halves, "dual": matrix([[1, -2], [-2, 4]])}
    case |= {"pivots": [None, None], "proofs": list(map(by, goals)), "point": []}
    witness = {"signs": [], "lemmas": [], "cases": [case], "cover": None}
    witness["form"] = form | {"proofs": [by([1, 1]), by([2, 1])]}
    data = {"format": 1, "field": {"parameters": []}, "claim": claim, "witness": witness}
    assert "for w = [[1, 4]]) of Sigma_t is attained at\n  d = [1, 5/2]" in check(data).statement
    assert "does not fit a role" in reason(altered(data, "witness.cases.0.dual", matrix([[1, -1], [-1, 1]])))

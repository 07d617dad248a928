"""What the checker says and demands of a parameter that stands for an angle or a root."""

import pytest

from exactid.kernel.charts import require_in_range
from exactid.kernel.check import check
from exactid.kernel.extension import Extension
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, automaton, certificate, matrix
from tests.kernel.expressions import Formulas

T = [[1, 0, 0, 1]]
ANGLE, ROOT, ROOTS = "tan(`x`/4)", "sqrt(1 - 3/4*`x`)", "tan(asin(sqrt(`x`))/2)"


def differing(name, point):
    models = [automaton([1], {"a": [[x]]}, [1]) for x in (T, 7)]
    return certificate(
        "different", models, None, {"parameters": [name]}, word=["a"], shortest=False, point=[point]
    )


@pytest.mark.parametrize(
    ("name", "words"), [(ANGLE, "odd multiple of pi/2"), (ROOT, "from 0 up"), (ROOTS, "from 0 to 1")]
)
def test_the_statement_says_what_the_parameter_is(name, words):
    statement = check(differing(name, [1, 2])).statement
    assert "has weight t[1] in model 1" in statement
    assert f't[1] is "{name}", a function of the real number "x".' in statement and words in statement


@pytest.mark.parametrize(("name", "point"), [(ROOT, [-1, 2]), (ROOTS, [-1, 2]), (ROOTS, [2, 1])])
def test_a_point_must_be_in_range(name, point):
    assert check(differing(ANGLE, point))
    assert_rejected(differing(name, point), "range of a root")


def test_an_interior_point_must_be_in_range():
    assert_rejected(altered(fixture("minimal-roots"), "witness.interior", [[3, 1]]), "range of a root")


@pytest.mark.parametrize(
    "name", ["tan(`x`/0)", "sqrt(0*`x`)", "sqrt(1 + 0*`x`)", "cos(`x`)", "`", ANGLE + "\n"]
)
def test_an_unknown_function_is_rejected(name):
    assert_rejected(differing(name, [1, 2]), "no known function")


@pytest.mark.parametrize("other", ["x", "tan(`x`/2)", ROOT])
def test_a_symbol_has_one_parameter(other):
    model = automaton([1], {"a": [[1]]}, [1])
    assert_rejected(certificate("relabelled", [model] * 2, [0], {"parameters": [ANGLE, other]}), "one symbol")


def test_a_covariance_claim_has_no_root():
    data = fixture("star-counterexample")
    assert_rejected(altered(data, "field.parameters.0", "sqrt(`other`)"), "only a process")


def test_the_missing_angle_cannot_be_left_out():
    data = fixture("agreement-conditions-angle")
    assert data["claim"]["ends"][0]["branches"], "the models agree at pi"
    assert_rejected(altered(altered(data, "claim.ends", ...), "witness.ends", ...), "0 items, not 1")
    assert_rejected(altered(altered(data, "claim.ends", [None]), "witness.ends", [None]), "not an object")
    assert_rejected(altered(data, "claim.ends.0.branches", []), "target|items|shape")
    finite = {key: data["claim"][key] for key in ("equations", "branches")}
    proof = {key: value for key, value in data["witness"].items() if key != "ends"}
    assert_rejected(altered(altered(data, "claim.ends", [finite]), "witness.ends", [proof]), "cofactors")


def test_values_with_a_divisor_have_no_pole_on_the_branch():
    data = fixture("agreement-conditions-quotient")
    assert_rejected(altered(data, "witness.branches.0.unit", ...), "and no unit")
    assert_rejected(altered(data, "witness.branches.0.unit", matrix([[1, 0]])), "do not give 1")
    assert_rejected(
        altered(data, "witness.branches.0.cofactors", matrix([[0], [0]])), "do not give the values"
    )


def test_a_pole_has_no_equations():
    data = fixture("agreement-conditions-tangent")
    assert "a denominator is 0." in check(data).statement
    assert_rejected(altered(data, "claim.ends.0", {"equations": 0, "branches": []}), "is a pole")


@pytest.mark.parametrize(("name", "value"), [(ROOT, 0), (ROOTS, 0), (ROOTS, 1)])
def test_an_end_of_a_range_is_outside_it_in_any_place(name, value):
    with pytest.raises(Rejected, match="range of a root"):
        require_in_range([5, value], Extension(parameters=["p", name]))


def test_a_claim_with_no_model_has_no_angle():
    assert_rejected(certificate("star-identities", [], {}, {"parameters": [ANGLE]}), "only a process")


def two_angles():
    """One state has a dimension below 2 everywhere. Its weight t[3]/p has a pole where t[3] has no value."""
    weight = Formulas("pst").json("t", over="p")
    model = automaton([1], {"a": [[1]]}, [1]) | {"transitions": [weight]}
    nothing, steps = matrix([], 1), [{"target": 0, "cofactors": matrix([], 0)}]
    end = {"equations": nothing, "branches": [nothing]}
    branch = {"left": None, "right": None, "cofactors": matrix([], 0)}
    proof = {"minors": [], "necessary": steps, "cover": steps, "branches": [branch]}
    field, witness = {"parameters": ["p", ANGLE, "tan(`y`/2)"]}, proof | {"ends": [proof, None, None]}
    return certificate("drop-conditions", [model], witness, field, dimension=2, **end, ends=[end, None, None])


def test_every_set_of_angles_has_its_end():
    lines = check(two_angles()).statement.split("\n")
    assert lines[1].startswith("Where the tangents with no value are t[2] and none of p is 0, model 1 has")
    assert lines[2:4] == [
        f"Where the tangents with no value are {angles}, a denominator is 0."
        for angles in ("t[3]", "t[2], t[3]")
    ]
    assert lines[-1].startswith('t[3] is "tan(`y`/2)"')
    assert "no value are t[1], models" in check(fixture("agreement-conditions-angle")).statement
    assert_rejected(altered(two_angles(), "witness.ends.2", {}), "is a pole")
    assert_rejected(altered(two_angles(), "witness.ends.0.note", 0), "unknown key")

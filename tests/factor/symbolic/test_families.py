import json
import pickle
from random import Random

import pytest
import sympy
from click.testing import CliRunner
from sympy import Matrix, Rational

import exactid as ex
from exactid.cli.cmtfa import command
from exactid.factor.symbolic.family import Family
from exactid.factor.symbolic.solver import NoFormula
from tests.factor.symbolic.agreement import compare

a, b, c, d, e, f, r = sympy.symbols("a b c d e f r", real=True)
v1, v2, v3 = sympy.symbols("v1:4", real=True)
A, B, C, D = sympy.symbols("A B C D", positive=True)
HALF = Rational(1, 2)


def tree(first, second, rho=r):
    return ex.LatentTree([first, second], [[1, rho], [rho, 1]])


def correlations(size, entry):
    return Matrix(size, size, lambda i, j: 1 if i == j else entry(min(i, j), max(i, j)))


def two_factors():
    rows = Matrix([[a, 0], [HALF, 0], [HALF, "1/4"], [b, HALF], [0, HALF], ["1/3", -HALF], ["1/4", "1/3"]])
    return correlations(7, lambda i, j: rows[i, :].dot(rows[j, :]))


THREE = [[v1, a, b], [a, v2, c], [b, c, v3]]
HUB = correlations(4, lambda i, j: b if i else a)
CHAIN = [[1, r, r / 2], [r, 1, HALF], [r / 2, HALF, 1]]
FAMILIES = {
    "two clusters": lambda: ex.cmtfa(tree([a, b, c], [d, e])),
    "two clusters in MTFA": lambda: ex.cmtfa(tree([a], [b, c]), constrained=False),
    "quotients": lambda: ex.cmtfa(tree([a / (2 + a), "1/3"], [b, b / 2, 0], 1 / (1 + c**2))),
    "a tree as a matrix": lambda: ex.cmtfa(tree([a, b], [c, d]).covariance),
    "three clusters": lambda: ex.cmtfa(ex.LatentTree([[a, "1/10"], [b, "1/5", "1/5"], ["1/2"] * 3], CHAIN)),
    "two variables": lambda: ex.cmtfa([[v1, a], [a, v2]]),
    "three variables": lambda: ex.cmtfa(THREE),
    "three variables in MTFA": lambda: ex.cmtfa(THREE, constrained=False),
    "three correlations": lambda: ex.cmtfa([[1, a, b], [a, 1, c], [b, c, 1]]),
    "equal correlations": lambda: ex.cmtfa(correlations(5, lambda i, j: r)),
    "near, signs": lambda: ex.cmtfa(
        correlations(5, lambda i, j: [a, b, c, 0][j - i - 1]), near={a: 0.4, b: -0.1, c: 0.05}
    ),
    "near, a Heywood case": lambda: ex.cmtfa(HUB, near={a: 0.6, b: 0.1}),
    "near, two factors": lambda: ex.cmtfa(two_factors(), near={a: 0.5, b: 0.25}),
    "near, three dominant clusters": lambda: ex.cmtfa(
        ex.LatentTree([[a, "1/10"], [b, "1/10"], [c, "1/10"]], correlations(3, lambda i, j: r)),
        near={a: 0.9, b: 0.8, c: 0.7, r: 0.5},
    ),
}


@pytest.mark.parametrize("name", FAMILIES)
def test_the_formulas_agree_with_the_numeric_solver(name, cases):
    result = FAMILIES[name]()
    assert compare(result, Random(name), cases(quick=8))["points"] >= 8
    assert ex.verify(result.certificate.to_json(), patient=True)
    assert "What the checker confirmed" in str(result.explain()) and json.dumps(result.to_json())


def test_two_clusters_have_the_four_kinds_of_case():
    x, y, m = A - B, C - D, sympy.Symbol("m", positive=True)
    result = ex.cmtfa(tree([A, B], [C, D], m))
    savings = {case.name: sympy.expand(A**2 + B**2 + C**2 + D**2 - case.trace) for case in result.cases}
    assert (len(savings), result.coverage, result.holds_when) == (13, "checked", True)
    assert all(case.condition.subs(case.example) for case in result.cases)
    for name, other in [
        ("loading 0 dominates", m * x),
        ("loadings 0 and 2 dominate", y),
        ("loading 0 overwhelms the other cluster", C + D),
    ]:
        assert savings[name] == sympy.expand(x**2 + other**2 - 2 * m * x * other)
    assert savings["non-dominant"] == 0
    assert [step.title for step in result.steps][3:5] == ["No cluster dominates", "One cluster dominates"]
    assert result.reduced.upper == (A + B, C + D) and result.reduced.core[0, 1] == m


def test_cases_are_shown_by_ordinals_and_pickle():
    result = pickle.loads(pickle.dumps(ex.cmtfa(tree([A, B], [C], HALF))))
    titles = {case.name: str(case).splitlines()[0] for case in result.cases}
    assert titles["loadings 1 and 2 dominate"] == "Case: the 2nd and 3rd loadings dominate"
    assert "the 1st loading overwhelms the other cluster" in str(result)
    assert result.trace.subs({A: 1, B: 1, C: 0}) == 2


def test_assumptions_select_cases():
    result = ex.cmtfa(tree([A, B, C], [HALF] * 3, HALF))
    assert [case.dominant for case in result.cases] == [(0,), (1,), (2,), ()]
    (case,) = result.assuming("A > B + C").cases
    assert sympy.expand(case.trace - (A**2 + B**2 + C**2 + Rational(3, 4) * (1 - (A - B - C) ** 2))) == 0
    with pytest.raises(ex.InputError, match="no values of the parameters"):
        result.assuming(A > 2)


@pytest.mark.parametrize("rho", [0, 1, -1])
def test_a_correlation_of_0_or_1_gives_stars(rho):
    result, point = ex.cmtfa(tree([a, b], [c], rho)), {a: Rational(9, 10), b: Rational(-1, 5), c: HALF / 2}
    stars = [[a, b, c]] if rho else [[a, b], [c]]
    assert result.trace.subs(point) == sum(ex.cmtfa(ex.Star(Matrix(x).subs(point))).trace for x in stars)


def test_quotients_lose_no_case_of_three_variables():
    x = b / (a**2 + 1)
    assert ex.cmtfa([[a + 1, x, 0], [x, 2, b], [0, b, 1]]).complete


def test_a_cluster_of_zeros_is_covered():
    result = ex.cmtfa(tree([a, b], [0, 0]))
    assert result.coverage == "checked" and result.trace.subs({a: 1, b: HALF, r: HALF}) == 1


def test_the_general_derivation_finds_the_theorem_on_stars():
    near = {A: 0.9, B: 0.2, C: 0.1, D: 0.3}
    result, theorem = ex.cmtfa(ex.Star([A, B, C, D]).covariance, near=near), ex.star_theorem(4)
    assert isinstance(result._family, Family) and result._family.clusters is None
    assert result.holds_when == (A >= B + C + D) & (A * B + A * C + A * D <= 1)
    talk = theorem.sigma_t_dominant.subs(dict(zip(theorem.alpha, (A, B, C, D), strict=True)))
    assert (result.sigma_t - talk).expand().is_zero_matrix


def test_a_star_as_a_matrix_has_no_value_outside_its_assumptions():
    result = ex.cmtfa(ex.Star([A, B, C, D]).covariance)
    assert result.cases[0].condition == (A > B + C + D) and (A <= 1) in result.assumptions
    assert result.trace.subs({A: 2, B: 0.2, C: 0.2, D: 0.2}) is sympy.nan


def test_an_irrational_optimum_is_reported():
    family = [[1, a, 0.3, 0.2], [a, 1, 0.4, 0.1], [0.3, 0.4, 1, 0.45], [0.2, 0.1, 0.45, 1]]
    with pytest.raises(NoFormula, match="not rational in the entries") as error:
        ex.cmtfa(family, near={a: 0.25})
    assert not error.value.at_point.trace.is_rational


@pytest.mark.parametrize(
    ("model", "near", "words"),
    [
        (correlations(4, lambda i, j: a + i * b + j * j), None, "name a point"),
        (HUB, {a: 0.6}, "no rational value for b"),
        (HUB, {a: 0.6, b: 0.1, "c": 1}, "not a parameter"),
        (HUB, [0.6, 0.1], "give a dict"),
        (HUB, {a: 0.9, b: 0}, "not positive semidefinite"),
        ([[1, A], [A, 1]], {A: -0.5}, "does not meet the assumptions"),
        ([[1, 0], [0, 1]], {a: 1}, "no parameters"),
        ([[-1, a], [a, 1]], None, "no values of the parameters"),
        (sympy.eye(41) * a, None, "the limits are"),
    ],
)
def test_bad_input_is_refused(model, near, words):
    with pytest.raises(ex.InputError, match=words):
        ex.cmtfa(model, near=near)


def test_every_symbolic_result_takes_values():
    near = ex.cmtfa(HUB, near={a: 0.6, b: 0.1})
    assert near.subs({"b": 0.1}).trace.expand() == 9 * a**2 + Rational(2, 5)
    assert near.subs({a: 0.6, b: 0.1}).trace == Rational(91, 25)
    with pytest.raises(ex.InputError, match="does not hold"):
        near.subs({a: 0.1, b: 0.1})
    assert ex.cmtfa(tree([a], [b])).subs({a: HALF, b: HALF}).trace.subs(r, -HALF) == Rational(1, 4)
    star = ex.cmtfa(ex.Star([A, B, C])).assuming(A > B + C)
    assert star.subs({C: B}).trace.expand() == 4 * A * B - 2 * B**2
    with pytest.raises(ex.InputError, match="do not meet the assumption"):
        star.subs({A: 0.1, B: 0.2, C: 0.2})
    verdict = ex.check_cmtfa([[1, r], [r, 1]], [[r, r], [r, r]])
    assert verdict.subs({r: HALF}) and not verdict.subs({r: -HALF}) and verdict.subs({r: A})


def test_the_referee_includes_the_boundary():
    star = ex.Star([A, B, C])
    verdict = ex.check_cmtfa(star, ex.cmtfa(star).cases[0].sigma_t)
    assert verdict.holds_when == (A >= B + C) and verdict.assuming(verdict.holds_when)


@pytest.mark.parametrize("model", [tree([A, B], [C, "1/4"], D), ex.Covariance(THREE)], ids=["tree", "matrix"])
def test_the_referee_finds_the_case_of_a_claim(model):
    for case in ex.cmtfa(model).cases[::6]:
        verdict = ex.check_cmtfa(model, case.sigma_t)
        assert verdict.verdict == "no" and verdict.holds_when.subs(case.example)
        assert ex.cmtfa(model.subs(verdict.point)).sigma_t != case.sigma_t.subs(verdict.point)
        assert verdict.assuming(case.condition)


def test_the_referee_on_larger_matrices_and_piecewise_claims():
    family = correlations(4, lambda i, j: r ** (j - i))
    near = ex.cmtfa(family, near={r: HALF})
    verdict = ex.check_cmtfa(family, near.sigma_t)
    assert (
        verdict.verdict == "no" and verdict.holds_when.subs(r, HALF) and verdict.assuming(verdict.holds_when)
    )
    assert ex.check_cmtfa([[1, r], [r, 1]], [[abs(r), r], [r, abs(r)]])
    assert ex.check_cmtfa([[1, r], [r, 1]], [[abs(r), -r], [-r, abs(r)]]).verdict == "no"
    model = tree([a, b], [c])
    assert ex.check_cmtfa(model, ex.cmtfa(model).sigma_t)


def test_the_command_takes_a_point(tmp_path):
    ex.Covariance(HUB).save(path := tmp_path / "hub.json")
    done = CliRunner().invoke(command, [str(path), "--near", "a=3/5, b=0.1", "--json"])
    assert (done.exit_code, json.loads(done.output)["trace"]) == (0, "9*a**2 - 6*b + 1")
    twice = CliRunner().invoke(command, [str(path), "--near", "a=1/2", "--near", "a=1/3"])
    assert "each parameter once" in str(twice.exception)

import pickle
from fractions import Fraction
from random import Random
from unittest.mock import Mock

import pytest
import sympy
from sympy import Matrix, Q, Rational, sqrt

import exactid as ex
from exactid.factor.symbolic.case_proof import CaseProver, Unproved

a, b, c, delta = sympy.symbols("a b c delta", positive=True)
x, y, z = sympy.symbols("x y z")
HALF = Rational(1, 2)
POSITIVE = ex.Star([a, b, c])
DOMINANT = Matrix([[a * (b + c), a * b, a * c], [a * b, b * (a - c), b * c], [a * c, b * c, c * (a - b)]])


def outer(*alpha):
    return Matrix(alpha) * Matrix(alpha).T


def open_cases(result):
    return [case.dominant for case in result.cases]


def assert_agrees_at_points(alpha, result, random, count):
    """Against the solution for numbers, which other code finds and another rule checks."""
    star, checked = ex.Star(alpha), 0
    for _ in range(count):
        point = {s: Rational(random.randint(1 if s.is_positive else -6, 6), 6) for s in star.parameters}
        values = [sympy.sympify(loading).xreplace(point) for loading in alpha]
        if all(value.is_finite and abs(value) <= 1 for value in values):
            expected = ex.cmtfa(ex.Star(values))
            assert (result.sigma_t.xreplace(point) - expected.sigma_t).expand().is_zero_matrix
            assert (result.d.xreplace(point) - expected.d).expand().is_zero_matrix
            assert (result.trace.xreplace(point) - expected.trace).expand() == 0
            assert expected.glb is None or abs((result.glb.xreplace(point) - expected.glb).n(30)) < 1e-25
            assert any(case.condition.xreplace(point) for case in result.cases) or len(result.cases) == 1
            checked += 1
    return checked


@pytest.mark.parametrize(
    ("alpha", "expected"),
    [
        ([x, y, z], [0, 1, 2, None]),
        ([x], [0]),
        ([x, y], [0, 1, None]),
        ([x, -x], [None]),
        ([x, x, x], [None]),
        ([x / 3, x, -x / 3], [1]),
        ([x, Rational(3, 10), Rational(1, 5)], [0, 1, None]),
        ([x, Rational(9, 10), -1], [2, None]),
        ([x, 1, -1], [None]),
        ([x, 1 - x, HALF, 0], [0, 1, None]),
        ([b / 4 + c / 4 + delta / 2, b / 4, -c / 4], [0]),
        ([1 / (1 + a), a / (1 + a), HALF / 2], [0, 1, None]),
        ([x / sqrt(2), HALF, 1 / sqrt(2)], [2, None]),
        ([x * y, x**2, x - y], [0, 1, 2, None]),
        ([1 / (6 * x), y], [0, 1, None]),
        ([x / (y + 2), x / 4, x], [0, 2, None]),
    ],
    ids=str,
)
def test_cases(alpha, expected):
    star = ex.Star(alpha)
    result = ex.cmtfa(star)
    assert open_cases(result) == expected
    assert result.exact
    assert ex.verify(result.certificate.to_json(), against=star)
    assert assert_agrees_at_points(alpha, result, Random(1), 8)
    assert ex.check_cmtfa(star, result.sigma_t)
    assert [open_cases(result.case(k)) for k in expected] == [[k] for k in expected]
    assert "What the checker checked" in result.explain()


@pytest.mark.parametrize(
    "alpha", [[x], [x, -x], [x, y, z], [x, 0, y, -HALF, x * y], [x, x / 3, -x / 3]], ids=str
)
def test_the_witness_of_the_optimality_theorem(alpha):
    random, result = Random(5), ex.cmtfa(ex.Star(alpha))
    assert result.mu.is_zero_matrix
    for _ in range(12):
        point = {symbol: Rational(random.randint(-4, 4), 4) for symbol in (x, y, z)}
        rows = result.T.subs(point)
        assert (result.sigma_t.xreplace(point) * rows).expand().is_zero_matrix
        assert set((rows * rows.T).diagonal()) == {1}
    for point in ({x: Rational(9, 10), y: Rational(1, 7), z: -HALF}, dict.fromkeys((x, y, z), HALF)):
        assert sympy.sympify(result.rank).xreplace(point) == result.sigma_t.xreplace(point).rank()


def test_heywood_cases():
    assert ex.cmtfa(ex.Star([x, 1, -1])).I_D == (1, 2)
    assert ex.cmtfa(ex.Star([x, 1, HALF])).I_D == ()


def test_random_stars(cases):
    random, checked = Random(2), 0
    pieces = [0, 1, x, -x, y, a, b, x * y, 1 - a, x + y, a * a]
    for _ in range(cases(quick=100) // 10):
        alpha = [x] + [
            random.choice(pieces) * Rational(1, random.randint(1, 4)) for _ in range(random.randint(0, 4))
        ]
        random.shuffle(alpha)
        checked += assert_agrees_at_points(alpha, ex.cmtfa(ex.Star(alpha)), random, 4)
    assert checked > 20


@pytest.mark.parametrize(
    "condition",
    [a > b + c, Q.positive(a - b - c), Q.ge(a, b + c), ~Q.le(a, b + c), a**2 > (b + c) ** 2],
    ids=str,
)
def test_an_assumption_selects_the_dominant_case(condition):
    with sympy.assuming(condition, Q.positive(x)):
        ambient = ex.cmtfa(POSITIVE)
        assert ex.check_cmtfa(POSITIVE, DOMINANT)
    for result in (ambient, ex.cmtfa(POSITIVE).assuming(condition)):
        assert result.sigma_t == DOMINANT
        assert len(result.assumptions) == 4
    assert len(ex.cmtfa(POSITIVE).cases) == 4


def test_other_ways_to_select():
    result = ex.cmtfa(POSITIVE, constrained=False)
    assert result.case("dominant").sigma_t == result.assuming("a > b + c").sigma_t == DOMINANT
    assert (
        result.case("non-dominant").sigma_t == result.assuming(sympy.Eq(a, b + c)).sigma_t == outer(a, b, c)
    )
    assert open_cases(result.assuming((a >= b) & (b >= c))) == [0, None]
    assert repr(result.case(1)).startswith("MTFA")
    assert "a - b - c > 0" in result.case(0).certificate.statement
    signed = ex.cmtfa(ex.Star([x, y, z])).assuming(y > 0, z < 0, x > y - z)
    assert signed.sigma_t[0, 0] == x * (y - z)


def test_a_margin_too_thin_for_floats():
    result = ex.cmtfa(ex.Star([a, HALF, HALF - Rational(1, 10**30)])).assuming(a > HALF)
    assert open_cases(result) == [0, None]
    assert open_cases(result.assuming(a <= 1 - Rational(2, 10**30))) == [None]


def test_a_parameter_may_have_the_name_of_a_magnitude():
    alpha = [x, sympy.Symbol("abs_x"), HALF]
    assert assert_agrees_at_points(alpha, ex.cmtfa(ex.Star(alpha)), Random(3), 5)


def test_an_undefined_glb():
    assert ex.cmtfa(ex.Star([1, -1], parameters=["p"])).glb is None


def test_results_show_themselves_and_pickle():
    result = pickle.loads(pickle.dumps(ex.cmtfa(ex.Star(sympy.symbols("x:7")))))
    assert "in 8 cases" in repr(result)
    assert "2 more are in .cases" in repr(result)
    assert "x_{0}" in result._repr_markdown_()
    assert [case["dominant"] for case in result.to_json()["cases"]] == [*range(7), None]


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda result: result.assuming(a > 2), "no loadings from -1 to 1 meet"),
        (lambda result: result.assuming(a == b), "sympy.Eq"),
        (lambda result: result.assuming((a > b) | (a > c)), "cannot be assumed"),
        (lambda result: result.assuming(sympy.sin(a) > b), "cannot be assumed"),
        (lambda result: result.assuming("a"), "cannot be assumed"),
        (lambda result: result.assuming("a > __import__('os')"), "a side of the assumption"),
        (lambda result: result.case(3), "give one of 0, 1, 2, None"),
        (lambda result: result.case([0]), "give one of"),
        (lambda _: ex.cmtfa(ex.Star(sympy.symbols("x:41"))), "the limits are 200 and 40"),
        (lambda _: ex.check_cmtfa(POSITIVE, [[a]]), "is 1 × 1 but sigma is 3 × 3"),
        (lambda _: ex.check_cmtfa(POSITIVE, outer(a, b, sympy.sin(c))), "sigma_t row 0 column 2"),
        (lambda _: ex.check_cmtfa(POSITIVE, outer(a, b, sympy.I * c)), "not real"),
    ],
)
def test_bad_input(job, message):
    with pytest.raises(ex.InputError, match=message):
        job(ex.cmtfa(POSITIVE))


@pytest.mark.parametrize(
    ("alpha", "claim", "conditions"),
    [
        ([b + c + delta, b, c], DOMINANT.subs(a, b + c + delta), []),
        ([x, y], [[abs(x * y), x * y], [x * y, abs(x * y)]], []),
        ([x, y], [[x * y * sympy.sign(x * y), x * y], [x * y, abs(x) * abs(y)]], [x > 0, y < 0]),
        ([x, x], [["x**2", "x*x"], [x**2, abs(x) ** 2]], []),
        ([x, 0.7, 0.7, 0.7], outer(x, 0.7, 0.7, 0.7), []),
        ([a, b, c], outer(a, b, c) + sympy.Max(a - b - c, 0) * sympy.diag(-a, b, c), [a >= b, a >= c]),
    ],
)
def test_true_claims(alpha, claim, conditions):
    with sympy.assuming(*conditions):
        verdict = ex.check_cmtfa(ex.Star(alpha), claim)
    assert verdict
    assert ex.verify(verdict.certificate.to_json(), against=ex.Star(alpha))
    assert all(str(condition) in repr(verdict) for condition in conditions)


@pytest.mark.parametrize(
    ("claim", "conditions", "failure"),
    [
        (outer(a, b, c), [], "minimal trace"),
        (outer(a, b, c), [a >= b, a >= c, a <= b + c + Rational(1, 10**6)], "minimal trace"),
        (outer(a, b, c), [a * b > Rational(1, 10)], "minimal trace"),
        (outer(a, b, c), [Q.integer(1 / b)], "minimal trace"),
        (DOMINANT, [], "semidefinite"),
        (DOMINANT + delta * sympy.eye(3) / 100, [a > b + c, delta < 1, a < HALF], "minimal trace"),
        (2 * outer(a, b, c), [sympy.Eq(a, 3 * b + c / 7)], "off-diagonal entries"),
    ],
)
def test_false_claims_fail_at_a_valid_point(claim, conditions, failure):
    with sympy.assuming(*conditions):
        verdict = ex.check_cmtfa(POSITIVE, claim)
    point = verdict.point
    assert (bool(verdict), verdict.condition) == (False, failure)
    assert all(0 < point[symbol] <= 1 for symbol in (a, b, c))
    assert all(sympy.ask(condition.xreplace(point)) for condition in conditions)
    star = POSITIVE.subs({symbol: point[symbol] for symbol in (a, b, c)})
    assert ex.verify(verdict.certificate.to_json(), against=POSITIVE)
    assert ex.verify(verdict.ruling.certificate.to_json(), against=star)
    assert ex.cmtfa(star).sigma_t != claim.xreplace(point)


def test_a_point_never_makes_an_assumption_meaningless():
    with sympy.assuming(y / abs(y) >= 0):
        assert ex.check_cmtfa(ex.Star([x, y, 0]), outer(x, y, 0)).point[y] > 0


def test_a_false_claim_says_where_it_would_hold():
    verdict = ex.check_cmtfa(POSITIVE, DOMINANT)
    assert verdict.holds_when == (a >= b + c)
    assert verdict.assuming(verdict.holds_when)


def test_a_claim_without_bars_fails_at_a_negative_loading():
    verdict = ex.check_cmtfa(ex.Star([x, y]), sympy.ones(2) * x * y)
    assert not verdict
    assert verdict.point[x] * verdict.point[y] < 0


def test_a_claim_that_is_true_only_at_integers_is_undecided():
    k = sympy.Symbol("k", integer=True, nonnegative=True)
    verdict = ex.check_cmtfa(ex.Star([k, k]), sympy.ones(2) * k)
    assert (verdict.decided, verdict.certificate) == (False, None)


def test_a_piecewise_claim_with_no_value_somewhere_is_not_accepted():
    claim = outer(a, a).applyfunc(lambda entry: sympy.Piecewise((entry, a < HALF)))
    verdict = ex.check_cmtfa(ex.Star([a, a]), claim)
    assert not verdict.decided
    assert verdict.assuming(a < HALF)


def test_a_bad_point_from_the_search_gives_no_verdict(monkeypatch):
    """Where a dominates the claim is false, but the assumptions exclude that. Its truth has no proof here."""
    monkeypatch.setattr(CaseProver, "certify", Mock(side_effect=Unproved))
    outside = [Fraction(9, 10), Fraction(1, 10), Fraction(1, 10)]
    monkeypatch.setattr("exactid.factor.symbolic.ruling.suspect_points", lambda *_: [[outside]])
    assert not ex.check_cmtfa(POSITIVE, outer(a, b, c))
    with sympy.assuming(a <= b + c, b <= a + c, c <= a + b):
        assert not ex.check_cmtfa(POSITIVE, outer(a, b, c)).decided


def test_hopeless_formulas_are_refused():
    with pytest.raises(ex.InputError, match="too large to prove"):
        ex.cmtfa(ex.Star([(x + y + z + k) ** 14 for k in range(1, 8)]))
    with pytest.raises(ex.InputError, match="degree above 128"):
        ex.check_cmtfa(ex.Star([x + y]), [[abs(x + y) ** 301]])

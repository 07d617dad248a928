"""Magnitudes, signs, divisors and points: what a claim with parameters may take for granted."""

from fractions import Fraction

import pytest

from exactid.kernel.check import check
from exactid.kernel.factor.hypotheses import ParametricClaim, with_power_replaced
from exactid.kernel.factor.inequality import Fact, read_term
from exactid.kernel.factor.known import Knowledge
from exactid.kernel.factor.star_claim import StarClaim, StarPoint
from exactid.kernel.factor.star_theorem import solution_words
from exactid.kernel.factor.trace_cases import CasesClaim
from exactid.kernel.matrix import Matrix
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO, altered, assert_rejected, certificate
from tests.kernel.expressions import ROOT_ONE, Formulas

NAMES = "pqmnst"
F = Formulas(NAMES)


def claim(magnitudes=None, assumptions=(), models=(), field=F):
    defined = [{"parameter": NAMES.index(m), "of": field.json(g)} for m, g in (magnitudes or {}).items()]
    return {"models": list(models), "magnitudes": defined, "assumptions": list(assumptions)}


def at_least_0(value, over=1):
    return {"value": F.json(value, over), "strict": False}


BOTH = {"m": "p", "n": "q"}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (claim({"m": "p", "n": "s", "s": "q"}), "used before it is defined"),
        (claim(BOTH, models=[F.json("p"), F.json("n")]), "occurs in the model"),
        (claim(assumptions=[at_least_0(1) | {"note": 0}]), "unknown key"),
        (claim(assumptions=[at_least_0([[1], [1]])]), "wrong shape"),
        (claim(assumptions=[at_least_0([[1, 1]])]), "wrong shape"),
        (claim(BOTH, [at_least_0(1, "p"), at_least_0(1, "m - p")]), "identically 0"),
        (claim(BOTH, [at_least_0(1, "n + q + (n - q)*(m + p)")]), "identically 0"),
    ],
)
def test_forged_hypotheses(data, reason):
    with pytest.raises(Rejected, match=reason):
        ParametricClaim(data, F.ring)


def test_hypotheses_need_a_real_field():
    with pytest.raises(Rejected, match="real field"):
        ParametricClaim(claim(), Formulas(imaginary=True).ring)


def test_a_divisor_may_not_vanish_at_the_root():
    field = Formulas(NAMES, **ROOT_ONE)
    with pytest.raises(Rejected, match="told from 0"):
        ParametricClaim(claim({"m": "theta*p"}, [at_least_0(1, "m - p")], field=field), field.ring)


def test_a_power_is_replaced_in_every_row():
    assert with_power_replaced(F([["m"], ["m**3"]]), F("m"), 2, F("p")).equals(F([["m"], ["m*p"]]))
    assert with_power_replaced(F(0), F("m"), 1, F("p")).is_zero()


def test_a_term_has_two_parts():
    with pytest.raises(Rejected, match="3 items"):
        read_term([[1, 1], [], []], F.ring, [])


def with_signs(*signs, **more):
    data = claim(BOTH, [at_least_0(1), at_least_0("t")])
    stated = CasesClaim(data, F.ring)
    items = [{"parameter": NAMES.index(s), "of": NAMES.index(m), **more} for s, m in signs]
    stated.read_signs(data, items)
    return stated


def test_a_sign_serves_its_own_magnitude_alone():
    stated = with_signs("sm")
    assert stated.vanishes(F([["m - s*p"], ["n**2 - q**2"], ["s**2 - 1"]]))
    assert not stated.vanishes(F("n - s*q")) and not stated.vanishes(F("n - s*p"))


@pytest.mark.parametrize("signs", [["sm", "sn"], ["nm"], ["tm"]])
def test_a_sign_is_new(signs):
    with pytest.raises(Rejected, match="not new"):
        with_signs(*signs)


def test_a_sign_has_no_other_key():
    with pytest.raises(Rejected, match="unknown key"):
        with_signs("sm", note=0)


def knowing(*facts):
    return Knowledge(ParametricClaim(claim(assumptions=[at_least_0(1, "q")]), F.ring), facts, [])


def test_a_divisor_is_the_claims_own_or_has_a_positive_square():
    for known, divisor in (knowing(), "q"), (knowing(), 1), (knowing(Fact(F("p**2"), True)), "p"):
        known.require_no_zero(F(divisor), "x")
    for fact in Fact(F("p**2")), Fact(F("q**2"), True):
        with pytest.raises(Rejected, match="not known to be positive"):
            knowing(fact).require_no_zero(F("p"), "x")


def test_the_conditions_for_a_semidefinite_matrix():
    assert len(knowing().semidefinite_if(Matrix.identity(F.ring, 3), None)) == 7
    form = F([["p", 1], [1, "q"]])
    witness = {"order": [0, 1], "rows": F.json([[1, 0], [-1, "p"]])}
    goals = knowing().semidefinite_if(form, witness)
    assert [goal.strict for goal in goals] == [True, False, True, False]
    assert all(goal.value.equals(F(x)) for goal, x in zip(goals, [1, "p", "p", "p*q - 1"], strict=True))
    for change, reason in (
        ({"order": [0, 1, 1]}, "3 items"),
        ({"rows": F.json([[1, 1], [-1, "p"]])}, "triangular"),
    ):
        with pytest.raises(Rejected, match=reason):
            knowing().semidefinite_if(form, witness | change)


def star_point(*values):
    model = {"type": "star", "alpha": F.json([["p", "q"]])}
    data = claim({"m": "p", "n": "m - 1"}, [at_least_0(1, "s"), at_least_0(1, "t")], [model])
    return StarPoint(StarClaim(data, F.ring), list(map(Fraction, values)))


def test_a_point_gives_each_magnitude_its_value():
    point = star_point("-1/4", 0, 1, 2)
    assert point.of(F([["m", "n"]])).fractions() == [[Fraction(1, 4), Fraction(3, 4)]]
    assert point.words == "p = -1/4, q = 0, s = 1, t = 2"
    assert point.is_admissible() and not star_point(0, 0, 1, 0).is_admissible()


def test_only_a_large_solution_is_given_by_its_diagonal():
    assert ["off the diagonal" in solution_words(Matrix.identity(F.ring, n)) for n in (12, 13)] == [
        False,
        True,
    ]


def unit_variance(when, point, magnitudes=None, assumptions=(), field=F):
    """One variable, with Σ = d = 1 wherever the parameters are."""
    one, known = field.json(1), 3 * len(magnitudes or {}) + len(assumptions)

    def proof(goal, facts):
        return [[[1, 1], [facts]]] + [[[1, 1], []]] * goal

    case = {"lemmas": [], "roles": ["single"], "multipliers": one, "dual": one, "pivots": [None, None]}
    case |= {"proofs": [proof(goal, known + len(when)) for goal in (0, 1, 0, 1)], "point": point}
    form = {"groups": [[0]], "loadings": one, "sizes": one, "core": one, "proofs": [proof(1, known)]}
    witness = {"signs": [], "lemmas": [], "form": form, "cases": [case], "cover": None}
    stated = claim(magnitudes, assumptions, [{"type": "covariance", "matrix": one}])
    stated |= {
        "constrained": True,
        "complete": False,
        "cases": [{"when": when, "d": {"above": one, "below": one}}],
    }
    return certificate("trace-cases", witness=witness, field=field.field, **stated)


def example(*values):
    when, assumptions = [at_least_0("p + 5"), at_least_0("t")], [at_least_0(1, "q**2"), at_least_0("s")]
    return unit_variance(when, [[x, 1] for x in values], BOTH, assumptions)


def test_an_example_meets_every_condition():
    assert "where 5 + p >= 0 and t >= 0 (such as" in check(example(-1, 2, 1, 2, 0, 0)).statement
    for point in (-1, 2, 3, 2, 0, 0), (-1, 2, 1, 3, 0, 0), (-1, 0, 1, 0, 0, 0), (-1, 2, 1, 2, -1, 0):
        assert_rejected(example(*point), "does not meet")
    assert_rejected(example(-1, 2, 1, 2, 0, -1), "does not meet")
    assert_rejected(example(-1, 2, 1, 2, 0), "5 items")


def test_an_empty_case_is_left_out_of_the_statement():
    data = unit_variance([], None, field=Formulas(NAMES, **ROOT_TWO))
    data["claim"]["cases"].append({"when": [at_least_0(-1)]})
    data["witness"]["cases"].append({"lemmas": [], "impossible": [[[1, 1], [0]], [[1, 1], []]]})
    assert "at those where nothing more is assumed (" in check(data).statement
    assert_rejected(altered(data, "witness.cases.1.note", 0), "unknown key")

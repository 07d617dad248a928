"""Certificates about stars written out in full, and one forgery for each condition that the rules check."""

from random import Random

import pytest
import sympy

import exactid as ex
from exactid.kernel.check import check
from exactid.kernel.factor import star_proof
from exactid.kernel.theorem import Rejected
from tests.kernel.factor.star_claims import (
    MINUS_ONE,
    ONE,
    OUTER,
    M,
    P,
    cases,
    matrix,
    polynomial,
    square,
    term,
    theorem,
)


def changed(certificate, path, value):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
    place = certificate
    for step in steps:
        place = place[step]
    place[last] = value
    return certificate


def rejection(certificate):
    with pytest.raises(Rejected) as caught:
        check(certificate)
    return str(caught.value)


def test_the_certificates_written_by_hand_are_accepted():
    assert "every real vector alpha of length 2" in check(theorem()).statement
    statement = check(cases()).statement
    assert "are from -1 to 1, m = abs(p), 1 + p > 0 and no denominator" in statement
    assert statement.rsplit("\nThe parameters")[0].endswith(
        "\n  Sigma_t = [[1/2*m, 1/2*p], [1/2*p, 1/2*m]], if -1/2 + m > 0;"
        "\n  Sigma_t = [[1/2*m, 1/2*p], [1/2*p, 1/2*m]], if -1/2 + m <= 0."
    )


DOUBLED = square([term(times=2)], ONE, MINUS_ONE)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("claim/length", 0, "at least one loading"),
        ("claim/length", 2**22, "the length"),
        ("claim/length", True, "the length"),
        ("claim/length", 3, "has 2 items, not 3"),
        ("claim/models", [{}], "has 1 items, not 0"),
        ("claim/sigma_t", 1, "unknown key"),
        ("witness", {"dominant": {}}, "lacks the key 'non-dominant'"),
        ("witness/dominant/d", [], "has 0 items, not 2"),
        ("witness/dominant/d/1", [term(2)], "d[1] is not shown to be at least 0 in the dominant"),
        ("witness/dominant/d/0", [term(), term(0, 1, times=-1)], "coefficient of a proof is not positive"),
        ("witness/non-dominant/d/0", [term(2)], "d[0] is not shown to be at least 0 in the non-dominant"),
        ("witness/dominant/sigma_t/0/weight", [term(0, 0)], "do not add up"),
        ("witness/dominant/sigma_t/0/weight", [term(0, 0), term(0, 4, times=-1)], "not positive"),
        ("witness/dominant/sigma_t", [], "empty"),
        ("witness/dominant/dual/0/vector/1/1", ONE, "Sigma_t Y is not 0"),
        ("witness/dominant/dual/0/vector/1/0", 2, "a vector holds"),
        ("witness/dominant/dual/0", DOUBLED, "entry 0 of the diagonal of Y is not 1"),
        (
            "witness/non-dominant/dual/0",
            square(ONE, [term(1)], [term(0, times=-1)]),
            "entry 0 of the diagonal",
        ),
        ("witness/non-dominant/scale", [], "not shown to be positive"),
        ("witness/non-dominant/scale", [term(6, 0)], "not shown to be positive"),
        ("witness/non-dominant/lemmas/0", [[[0, 1], [5]]], "coefficient of a proof is not positive"),
        ("witness/non-dominant/lemmas/0", [term(6)], "not an integer from 0 to 5"),
    ],
)
def test_forged_theorems(path, value, reason):
    assert reason in rejection(changed(theorem(), path, value))


def test_the_dominant_case_includes_its_boundary():
    """So its condition is no proof that a scale is positive."""
    forged = changed(theorem(), "witness/dominant/scale", [term(5)])
    assert "not shown to be positive" in rejection(
        changed(forged, "witness/dominant/dual/0/weight", [term(5)])
    )


def test_every_diagonal_entry_of_the_dual_is_checked():
    """The vector (b, −a) is a null vector of aaᵀ, and its first entry fits the scale b² + (0 > 0)."""
    forged = changed(theorem(), "witness/non-dominant/dual/0", square(ONE, [term(1)], [term(0, times=-1)]))
    assert "entry 1 of the diagonal" in rejection(
        changed(forged, "witness/non-dominant/scale", [term(6), term(1, 1)])
    )


@pytest.mark.parametrize("length", [3, 4, 7])
def test_a_proof_serves_its_own_length_only(length):
    forged = ex.star_theorem(length).certificate.to_json()
    for other in (length - 1, length + 1):
        assert rejection(changed(forged, "claim/length", other))


def test_identities():
    certificate = {
        "format": 1,
        "field": {},
        "claim": {"kind": "star-identities", "models": []},
        "witness": {},
    }
    a, b, c, total, alternating = sympy.symbols("a b c S A")
    names = {"a": a, "b": b, "c": c, "S": total, "A": alternating, "e": a - total}
    lines = check(certificate).statement.splitlines()[1:]
    assert len(lines) == 16
    for line in lines:
        left, right = (sympy.sympify(side, names) for side in line.split("="))
        assert sympy.expand(left - right) == 0
    assert "unknown key" in rejection({**certificate, "witness": {"proof": 1}})
    assert "not 0" in rejection(changed(certificate, "claim/models", [1]))


def test_a_false_identity_is_rejected(monkeypatch):
    monkeypatch.setitem(star_proof.STAR_IDENTITIES, "nothing", "(a + b)*(a + b) == a*a + b*b")
    with pytest.raises(Rejected, match="the identity for nothing is false"):
        star_proof.require_star_identities()


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("field/imaginary", True, "real field"),
        ("claim/constrained", True, "unknown key"),
        ("claim/models/0/type", "covariance", "not a star"),
        ("claim/models/0/alpha/rows/0/1", 3, "from -1 to 1"),
        ("claim/magnitudes/0/parameter", 2, "a magnitude's parameter"),
        ("claim/magnitudes/0/of/divisor", P, "not a polynomial"),
        ("claim/magnitudes/0/of/denominators", [2], "size 0 does not have the right square"),
        ("claim/assumptions/0/strict", 1, "true or false"),
        ("claim/solution/then", OUTER, "not the matrix that the theorem gives"),
        ("claim/solution/else/sigma_t/rows/0/1", M, "not the matrix that the theorem gives"),
        ("claim/solution/else/sigma_t/divisor", P, "not the matrix that the theorem gives"),
        ("claim/solution/then/sigma_t", matrix([M]), "wrong shape"),
        ("claim/solution/if/value/rows/0/0", polynomial((2, 1, 0)), "loading 0 is not shown"),
        ("claim/solution/if/value/divisor", P, "loading 0 is not shown"),
        ("witness/theorem/dominant/scale", [], "not shown to be positive"),
        ("witness/sizes", [], "has 0 items, not 3"),
        ("witness/sizes/0/value", matrix([P]), "size 0 is not shown to be at least 0"),
        ("witness/sizes/0/value/divisor", P, "not a polynomial"),
        ("witness/sizes/2/value", matrix([-1]), "size 2 is not shown to be at least 0"),
        ("witness/sizes/2/value", matrix([2]), "size 2 does not have the right square"),
        ("witness/sizes/0/proof", [], "size 0 is not shown"),
        (
            "witness/sizes/1/proof/0",
            term({"constant": matrix([-1])}, times=1),
            "constant in a proof is not positive",
        ),
        ("witness/sizes/1/proof/0", term({"constant": matrix([0])}), "constant in a proof is not positive"),
        ("witness/sizes/1/proof/0", term({"constant": matrix([P])}), "not a real constant"),
        ("witness/sizes/1/proof", [term({"square": matrix([0])})], "size 1 is not shown"),
        ("witness/cases", [], "has 0 items, not 2"),
        ("witness/cases/0/dominant", 1, "loading 1 is not shown"),
        ("witness/cases/0/dominant", 2, "the dominant loading"),
        ("witness/cases/1/dominant", None, "has 1 items, not 2"),
        ("witness/cases/1", {"impossible": [term(13)]}, "not shown to be impossible"),
        ("witness/cases/1", {"impossible": []}, "not shown to be impossible"),
    ],
)
def test_forged_cases(path, value, reason):
    assert reason in rejection(changed(cases(), path, value))


def test_squares_and_constants_are_facts():
    for factor in ({"square": matrix([-1])}, {"constant": matrix([1])}):
        assert check(changed(cases(), "witness/sizes/2/proof/0", term(factor)))


def test_every_loading_must_be_shown_not_to_dominate():
    """Where m ≤ 1/2, loading 0 does not dominate, but loading 1 may."""
    forged = changed(cases(), "claim/solution/else", OUTER)
    changed(forged, "witness/cases/1", {"dominant": None, "proofs": [[term(13), term(14)]] * 2})
    assert "not shown to be non-dominant" in rejection(forged)


def with_contradiction(strict):
    """The assumption 2m − 1 > 0 or ≥ 0, against the second case."""
    forged = changed(cases(), "claim/assumptions/0", {**cases()["claim"]["solution"]["if"], "strict": strict})
    return changed(forged, "witness/cases/1", {"impossible": [term(7), term(13)]})


def test_an_impossible_case_needs_a_strict_inequality():
    assert check(with_contradiction(True)).statement.count("Sigma_t = [[") == 1
    assert "not shown to be impossible" in rejection(with_contradiction(False))


def test_a_claim_about_no_point_is_rejected():
    forged = changed(cases(), "claim/assumptions/0/value", matrix([0]))
    assert "no point" in rejection(changed(forged, "witness/cases", [{"impossible": [term(7)]}] * 2))


def places(data, path=""):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        yield f"{path}{key}"
        if isinstance(item, dict | list):
            yield from places(item, f"{path}{key}/")


def test_malformed_json_is_only_ever_rejected():
    random, accepted = Random(0), 0
    junk = [None, True, -1, 10**30, "x", [], {}, [[]], [None, None], {"if": 1}, {"square": 1}]
    paths = list(places(cases()))
    for path in paths:
        try:
            accepted += bool(check(changed(cases(), path, random.choice(junk))))
        except Rejected:
            continue
    assert accepted < len(paths) / 20

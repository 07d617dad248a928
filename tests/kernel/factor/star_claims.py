"""Certificates about symbolic stars, built without the search."""

import copy
import json


def term(*factors, times=1):
    return [[times, 1], list(factors)]


ONE, MINUS_ONE = [term()], [term(times=-1)]


def square(weight, *entries):
    return {"weight": weight, "vector": [[i, entry] for i, entry in enumerate(entries)]}


def two_loadings():
    """The facts are a, b, 1 − a, 1 − b, a − b, and then a − b ≥ 0 or b − a > 0."""
    d = [term(2), term(0, 3)]  # 1 − ab
    dominant = {
        "lemmas": [],
        "d": [d, copy.deepcopy(d)],
        "sigma_t": [square([term(0, 1)], ONE, ONE)],
        "dual": [square(ONE, ONE, MINUS_ONE)],
        "scale": ONE,
    }
    impossible = {
        "lemmas": [[term(4), term(5)]],  # 0 > 0
        "d": [[term(2), term(2, 0)], [term(3), term(3, 1)]],
        "sigma_t": [square(ONE, [term(0)], [term(1)])],
        "dual": [square(ONE)],
        "scale": [term(6)],
    }
    return copy.deepcopy({"dominant": dominant, "non-dominant": impossible})


def theorem():
    claim = {"kind": "star-theorem", "models": [], "length": 2}
    return {"format": 1, "field": {}, "claim": claim, "witness": two_loadings()}


def polynomial(*terms):
    """Each term is (coefficient, power of m, power of p)."""
    return [[c, 0, 0, m, p] for c, m, p in terms]


def matrix(*rows, below=1):
    return {"columns": len(rows[0]), "rows": [list(row) for row in rows], "denominators": [below] * len(rows)}


M, P = polynomial((1, 1, 0)), polynomial((1, 0, 1))


def cases():
    """The star (p, 1/2) with m = |p|, for p > −1, in the cases m > 1/2 and m ≤ 1/2.

    The facts are 0 to 3: 1 ∓ αᵢ; 4 to 6: m, m − p, m + p; 7: p + 1. Then 8 to 10: the sizes;
    11 and 12: 1 − |αᵢ|.
    """
    leaf = {"sigma_t": matrix([M, P], [P, M], below=2)}
    test = {"value": matrix([polynomial((2, 1, 0), (-1, 0, 0))], below=2), "strict": True}
    claim = {
        "kind": "star-cases",
        "models": [{"type": "star", "alpha": matrix([polynomial((2, 0, 1)), 1], below=2)}],
        "magnitudes": [{"parameter": 0, "of": matrix([P])}],
        "assumptions": [{"value": matrix([polynomial((1, 0, 1), (1, 0, 0))]), "strict": True}],
        "solution": {"if": test, "then": leaf, "else": copy.deepcopy(leaf)},
    }
    sizes = [
        {"value": matrix([M]), "proof": [term(4), term(8)]},
        {"value": matrix([1], below=2), "proof": [term(), term(8, times=2)]},
        {"value": matrix([1]), "proof": [term(), term(8)]},
    ]
    proofs = [{"dominant": k, "proofs": [[term(13), term(14)]]} for k in (0, 1)]
    witness = {"theorem": two_loadings(), "sizes": sizes, "cases": proofs}
    return json.loads(
        json.dumps({"format": 1, "field": {"parameters": ["m", "p"]}, "claim": claim, "witness": witness})
    )


OUTER = {
    "sigma_t": matrix([polynomial((4, 0, 2)), polynomial((2, 0, 1))], [polynomial((2, 0, 1)), 1], below=4)
}

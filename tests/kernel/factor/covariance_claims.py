"""Certificates about covariance matrices, built without the search."""

from fractions import Fraction
from math import lcm

ROOT_TWO = {"root": {"polynomial": [-2, 0, 1], "interval": [[14, 10], [15, 10]]}}


def matrix(*rows):
    table = [[Fraction(entry) for entry in row] for row in rows]
    below = lcm(*(entry.denominator for row in table for entry in row))
    numerators = [[int(entry * below) for entry in row] for row in table]
    return {"columns": len(table[0]), "rows": numerators, "denominators": [below] * len(table)}


def column(*entries):
    return matrix(*([entry] for entry in entries))


def squares(*terms):
    return {"weights": column(*(w for w, _ in terms)), "vectors": matrix(*(v for _, v in terms))}


def plain(*rows):
    return {"type": "covariance", "matrix": matrix(*rows)}


def star(*alpha):
    return {"type": "star", "alpha": matrix(alpha)}


def certificate(kind, model, witness, field=None, **claim):
    return {
        "format": 1,
        "field": field or {},
        "claim": {"kind": kind, "models": [model], **claim},
        "witness": witness,
    }


PAIR = plain([2, 1], [1, 3])
ONES, ACROSS = (1, [1, 1]), (1, [1, -1])


def refutation(rows, constrained=True, model=PAIR, **witness):
    return certificate("not-trace-solution", model, witness, constrained=constrained, sigma_t=matrix(*rows))


def better(d, *common):
    return {"d": column(*d), "semidefinite": {"squares": squares(*common)}}

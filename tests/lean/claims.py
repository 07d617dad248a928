"""True claims about classical models, as JSON, and false ones made from them."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import sympy

import exactid as ex
from benchmarks.families import random_hmm, redundant, relabelled, similar

FIXTURES = Path(__file__).parents[1] / "fixtures" / "certificates"
SAVED = [
    "equivalent-algebraic",
    "equivalent-by-letters",
    "relabelled-mealy",
    "different-at-a-point",
    "different-beyond-rounding",
    "different-beyond-rounding-mealy",
    "different-graded-layers",
    "different-layers",
    "different-word-by-word",
    "minimal-automaton",
    "minimal-divisor",
    "minimal-emissions",
]
HOSTILE = ['"] #eval 1 --', "-/ axiom bad : False /-\n", "\\", "\u202e\ud800", 0, "0", (1, "é")]
p = sympy.Symbol("p")


def saved(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())


def compared(first, second):
    return ex.equivalent(first, second).certificate.to_json()


def matrix(rows, denominator=1):
    return {"columns": len(rows[0]), "rows": rows, "denominators": [denominator] * len(rows)}


def coin(heads):
    return ex.HMM([1], [[1]], [[heads, 1 - heads]], alphabet="ht")


def two_coins(heads):
    """It tosses the same coin, and lists its symbols the other way round."""
    return ex.HMM(["1/3", "2/3"], [[0, 1], ["1/4", "3/4"]], [[1 - heads, heads]] * 2, alphabet="th")


def automaton(initial, step, final):
    return ex.WeightedAutomaton(initial, {"a": step}, final)


def as_mealy(plain):
    steps = {
        a: [[e[a] * x for x in row] for e, row in zip(plain.emit, plain.move, strict=True)] for a in (0, 1)
    }
    return ex.MealyHMM(plain.start, steps)


def with_own_divisor():
    """The witness divides by p, and the models are defined and equivalent at p = 0 too."""
    claim = compared(coin(p), two_coins(p))
    scaled = [[[[1, 0, 0, 1]]]] * 3
    dual = {**matrix([[1, 0, 0]]), "divisor": [[1, 0, 0, 1]]}
    return {**claim, "witness": {"basis": matrix(scaled), "dual": dual, "graded": True}}


def with_reducible_polynomial():
    """θ = √2, named as a root of (x² − 2)(x − 3)."""
    claim = compared(coin(sympy.sqrt(2) / 2), coin(sympy.Rational(1, 2)))
    assert claim["field"]["root"]["polynomial"] == [-2, 0, 1]
    claim["field"]["root"]["polynomial"] = [6, -2, -3, 1]
    return claim


@cache
def true_claims():
    fitted = automaton([1, 0], [[0.1234567890123456, -1], [2, 0.5]], [1, -0.9999876543210123])
    named = ex.HMM(
        [1], [[1]], [[sympy.Symbol("fun") / 7] * 6 + [1 - 6 * sympy.Symbol("fun") / 7]], alphabet=HOSTILE
    )
    barely = sympy.sqrt(2) - sympy.Rational(141421356237, 10**11)
    return {name: saved(name) for name in SAVED} | {
        "alphabets in two orders": compared(coin(sympy.Rational(1, 3)), two_coins(sympy.Rational(1, 3))),
        "a symbol that one lacks": compared(
            coin(sympy.Rational(1, 2)), ex.HMM([1], [[1]], [[1]], alphabet="h")
        ),
        "the empty word": compared(automaton([1], [[1]], [1]), automaton([2], [[1]], [1])),
        "a sign that needs θ closely": compared(coin(barely), two_coins(barely)),
        "a reducible polynomial": with_reducible_polynomial(),
        "a divisor of the witness": with_own_divisor(),
        "complex": compared(
            automaton([1, 1], [[sympy.I, 0], [0, -sympy.I]], [1, 1]),
            automaton([2, 0], [[0, 1], [-1, 0]], [1, 0]),
        ),
        "complex and different": compared(
            automaton([1], [[sympy.I + sympy.sqrt(2)]], [1]), automaton([1], [[1]], [1])
        ),
        "relabelled automata": compared(
            automaton([1, 2], [[3, 4], [5, 6]], [7, 8]), automaton([2, 1], [[6, 5], [4, 3]], [8, 7])
        ),
        "relabelled": compared(*(ex.HMM(*model) for model in relabelled(3)[:2])),
        "names": compared(named, named),
        "rounded automaton": compared(fitted, automaton([1], [[1]], [1])),
        "stands for a rounded source": compared(
            ex.minimize(ex.HMM([1], [[1]], [[0.3141592653589793, 0.6858407346410207]], alphabet="ht")).model,
            coin(sympy.Rational(1, 2)),
        ),
        "reduced from both sides": ex.minimize(
            ex.HMM(*redundant(6, extra=1, letters=2).first)
        ).certificate.to_json(),
        "dimension 0": ex.minimize(automaton([1, 0], [[1, 0], [0, 1]], [0, 1])).certificate.to_json(),
        "minimal with a parameter": ex.minimize(two_coins(p)).certificate.to_json(),
        "a large Mealy model": compared(
            as_mealy(random_hmm(9, 2, Random(0))), coin(sympy.Rational(1, 2)).rename({"h": 0, "t": 1})
        ),
        "large": compared(*(ex.HMM(*model) for model in similar(11)[:2])),
    }


def altered(name, *changes):
    """Each change is a path and a function of the value there."""
    certificate = deepcopy(true_claims()[name])
    for *path, last, change in changes:
        place = certificate
        for key in path:
            place = place[key]
        place[last] = change(place[last])
    return certificate


def swapped(row):
    return [row[1], row[0], *row[2:]]


def false_claims():
    first, second = ("claim", "models", 0), ("claim", "models", 1)
    coins, close = "alphabets in two orders", "a sign that needs θ closely"

    def both_emit(name, heads, tails, denominator):
        return altered(
            name,
            (*first, "emissionprob", lambda _: matrix([[heads, tails]], denominator)),
            (*second, "emissionprob", lambda _: matrix([[tails, heads]] * 2, denominator)),
        )

    unit, below = 10**11, 141421356238
    return {
        "another emission": altered(coins, (*first, "emissionprob", "rows", 0, swapped)),
        "another alphabet": altered(coins, (*second, "alphabet", swapped)),
        "a repeated symbol": altered(
            "relabelled", *((*m, "alphabet", lambda a: [a[1], *a[1:]]) for m in (first, second))
        ),
        "a negative probability": both_emit(coins, -1, 2, 1),
        "no law": both_emit(coins, 1, 1, 3),
        "barely negative": both_emit(
            close, [[-below, 0, 0], [unit, 1, 0]], [[unit + below, 0, 0], [-unit, 1, 0]], unit
        ),
        "another basis": altered(coins, ("witness", "basis", "rows", 0, lambda row: [2 * x for x in row])),
        "another large model": altered("large", (*second, "transmat", "rows", 3, swapped)),
        "a large row that is no law": altered(
            "a large Mealy model",
            (*first, "startprob", "denominators", 0, lambda d: 2 * d),
            ("claim", "shortest", lambda _: False),
        ),
        "another permutation": altered("relabelled", ("witness", swapped)),
        "a word on which they agree": altered(
            "different-word-by-word", ("claim", "word", lambda word: word[1:])
        ),
        "a word that is not shortest": altered(
            "different-word-by-word", ("claim", "word", lambda word: word + word[-1:])
        ),
        "levels that are too low": altered(
            "different-layers", ("witness", "levels", lambda levels: [0] * (len(levels) - 1) + levels[-1:])
        ),
        "a point where a model is invalid": altered(
            "different-at-a-point", ("claim", "point", 0, lambda _: [5, 1])
        ),
        "errors that explain the gap": altered(
            "different-beyond-rounding", ("claim", "errors", 0, "emission", lambda _: matrix([[1]], 2))
        ),
        "another automaton": altered("minimal-divisor", (*second, "initial", "rows", 0, lambda _: [3, 1])),
        "a point that is not interior": altered(
            "minimal with a parameter", ("witness", "interior", 0, lambda _: [1, 1])
        ),
    }

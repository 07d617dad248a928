"""Certificates about dimension, ergodicity and identifiability, built without the search."""

from tests.forgery import automaton, certificate, hmm, matrix

EYE = [[1, 0], [0, 1]]
SWAP = [[0, 1], [1, 0]]
HALVES = ["1/2", "1/2"]
# (θ² − 2)(θ − 5) at √2, where θ² − 2 is 0 but is not 0 modulo the polynomial.
REDUCIBLE = {"root": {"polynomial": [10, -2, -5, 1], "interval": [[7, 5], [3, 2]]}}
HIDDEN_ZERO = [[1, 2, 0], [-2, 0, 0]]


def independent(inverse, columns=None, point=()):
    return {"modulus": 7, "point": list(point), "inverse": matrix(inverse, columns)}


def minor(prefixes, suffixes, inverse, point=()):
    return {"prefixes": prefixes, "suffixes": suffixes, **independent(inverse, point=point)}


def step(basis, dual, left=False, graded=False):
    return {"left": left, "graded": graded, "basis": matrix(basis), "dual": matrix(dual)}


def mealy(start, transitions):
    moves = [matrix(rows) for rows in transitions.values()]
    return {
        "type": "mealy",
        "alphabet": list(transitions),
        "startprob": matrix([start]),
        "transitions": moves,
    }


def minimal(models, reductions, block, field=None):
    return certificate("minimal", models, {"reductions": reductions, "minor": block}, field)


TRIVIAL = minor([[]], [[]], [[1]])
COIN = automaton([1], {"a": [["1/2"]], "b": [["1/2"]]}, [1])
TWO_COINS = hmm(HALVES, SWAP, [HALVES] * 2)
FROM_LEFT = minimal([TWO_COINS, COIN], [step([HALVES], [[2], [0]], left=True)], TRIVIAL)


# The words ε and a, on a model that starts with a and never repeats it: the block is [[1, 1], [1, 0]].
ALTERNATING_MINOR = minor([[], [0]], [[], [0]], [[0, 1], [1, -1]])
ALTERNATING = hmm([1, 0], SWAP, EYE)
ALTERNATING_AUTOMATON = automaton([1, 0], {"a": [[0, 1], [0, 0]], "b": [[0, 0], [1, 0]]}, [1, 1])
FROM_RIGHT = minimal([TWO_COINS, COIN], [step([[1], [1]], [[1, 0]], graded=True)], TRIVIAL)
AS_IT_IS = minimal([ALTERNATING, ALTERNATING_AUTOMATON], [], ALTERNATING_MINOR)
TWO_COMPONENTS = certificate(
    "ergodic",
    [hmm(HALVES, EYE, EYE)],
    {
        "reductions": [],
        "minor": minor([[0], [1]], [[0], [1]], [[2, 0], [0, 2]]),
        "fixed": matrix(EYE),
        "private": [0, 1],
        "others": independent([], 2),
    },
    components=2,
)
LAWS = certificate("stationary", TWO_COMPONENTS["claim"]["models"], {"private": [0, 1]}, laws=matrix(EYE))
SINGLE = certificate("identifiable", [hmm([1], [[1]], [HALVES])], {"rule": "single-state"})
SIMILARITY = certificate(
    "identifiable",
    [ALTERNATING],
    {"rule": "similarity", "minor": ALTERNATING_MINOR, "transmat": independent(SWAP)},
)
ANCHORS = certificate(
    "identifiable", [ALTERNATING], {"rule": "anchors", "prefixes": [[], [0]], "suffixes": [[0], [1]]}
)
KRUSKAL = certificate(
    "identifiable",
    [ALTERNATING],
    {
        **ANCHORS["witness"],
        "rule": "kruskal",
        "factors": [{"rank": 2, "subsets": [independent(inverse)]} for inverse in (EYE, EYE, SWAP)],
    },
)

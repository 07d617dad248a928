"""Certificates about parameters and distances, built without the search."""

from tests.forgery import automaton, certificate, hmm, matrix

FIELD = {"parameters": ["p", "q"]}


def poly(*terms):
    """Each term is (coefficient, power of p, power of q)."""
    return [[c, 0, 0, i, j] for c, i, j in terms]


def column(*entries):
    return matrix([[entry] for entry in entries], 1)


def power_of(weight):
    """The automaton that gives aⁿ the weight's nth power."""
    return automaton([1], {"a": [[weight]]}, [1])


def target(place, *rows):
    return {"target": place, "cofactors": matrix(rows)}


def line(*entries):
    """A subspace of one vector, whose last entry is 1."""
    return {"basis": column(*entries), "dual": matrix([[0] * (len(entries) - 1) + [1]]), "graded": False}


P, Q, PQ = poly((1, 1, 0)), poly((1, 0, 1)), poly((1, 1, 1))


EMPTY = matrix([], 1)
# The weights 1, p, 0, 0, … have dimension below 2 exactly where p = 0.
DROP = certificate(
    "drop-conditions",
    [automaton([1, 0], {"a": [[0, P], [0, 0]]}, [1, 1])],
    {
        "minors": [
            {"prefixes": [[], [0]], "suffixes": [[], [0]], "adjugate": matrix([[0, P], [P, -1]])},
        ],
        "necessary": [{"factors": column(P), "powers": [2], "cofactors": matrix([[1]])}, target(0, [0, 1])],
        "cover": [target(0, [1])],
        "branches": [
            {
                "left": [
                    {"basis": matrix([[1, 0]]), "cofactors": matrix([[0, 0, 1]])},
                    {"basis": matrix([[0, P]]), "cofactors": matrix([[0, 0, 0, 1]])},
                ],
                "right": None,
                "cofactors": column(1),
            }
        ],
    },
    FIELD,
    dimension=2,
    equations=column(P),
    branches=[column(P)],
)
# (pq)ⁿ does not change along (p, −q).
RANK = certificate(
    "independent-parameters",
    [power_of(PQ)],
    {
        "point": [[2, 1], [1, 1]],
        "words": [[0]],
        "rank": {"left": matrix([[1, 0]]), "right": column(1, 0)},
        "directions": matrix([[P, poly((-1, 0, 1))]]),
        "independence": {"left": matrix([[1]]), "right": column("1/2", 0)},
        "subspaces": [line(0, 1)],
    },
    FIELD,
    lower=1,
    upper=1,
)
FAIR, BENT = hmm([1], [[1]], [["1/2", "1/2"]]), hmm([1], [[1]], [["1/3", "2/3"]])
SUMMED = certificate("distance", [FAIR, BENT], None, length=2)

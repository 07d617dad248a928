"""Models with zeros, each of which needs another rule of identifiability."""

import random

import exactid as ex
from benchmarks.identifiability import sparse_law

HALF = "1/2"
ROUNDED = 0.3141592653589793, 0.6858407346410207


def left_to_right(stay="0.6", move="0.4"):
    moves = [[HALF, HALF, 0], [0, stay, move], [0, 0, 1]]
    return ex.HMM([1, 0, 0], moves, [["0.9", "0.1"], ["0.2", "0.8"], ["0.9", "0.1"]])


def mixture_of_chains():
    moves = [["0.7", "0.3", 0, 0], ["0.4", "0.6", 0, 0], [0, 0, "0.2", "0.8"], [0, 0, "0.9", "0.1"]]
    return ex.HMM(["0.1", "0.2", "0.3", "0.4"], moves, [[1, 0], [0, 1]] * 2)


def simple_nonunifilar_source():
    return ex.MealyHMM([HALF, HALF], {0: [[HALF, HALF], [0, HALF]], 1: [[0, 0], [HALF, 0]]})


def meeting_routes():
    """No word starts only in state 2, nor tends to."""
    steps = {
        0: [[HALF, 0, 0], [0, 0, 0], [0, 0, 0]],
        1: [[0, HALF, 0], [0, 0, 0], [0, "1/4", 0]],
        2: [[0, 0, 0], ["3/4", 0, "1/4"], [0, 0, "3/4"]],
    }
    return ex.MealyHMM(["3/5", "2/5", 0], steps)


def entered_once(stay="1/3", move="2/3"):
    """Its transition matrix has a column of zeros."""
    emits = [[HALF, "1/4", "1/4"], ["1/5", "3/5", "1/5"], ["1/7", "2/7", "4/7"]]
    return ex.HMM([1, 0, 0], [[0, HALF, HALF], [0, stay, move], [0, "3/4", "1/4"]], emits)


def beyond_kruskal():
    """It has dimension 3, and its Kruskal ranks are 3, 4 and 2."""
    moves = [[HALF, HALF, 0, 0], [0, 0, HALF, HALF], ["1/4"] * 4, ["1/5", "1/10", "3/10", "2/5"]]
    emits = [["7/10" if i == j else "1/10" for j in range(4)] for i in range(4)]
    return ex.HMM(moves[0], moves, emits)


def only_locally():
    """No rule settles its distant twins."""
    moves = [[1, 0, 0], [HALF, HALF, 0], [0, 1, 0]]
    return ex.HMM(["3/5", 0, "2/5"], moves, [["2/3", "1/3"], [HALF, HALF], ["1/3", "2/3"]])


def symmetric_family(start=(HALF, HALF)):
    moves, emits = ([[f"1 - {x}", x], [x, f"1 - {x}"]] for x in "pq")
    return ex.HMM(start, moves, emits, parameters=["p", "q"])


def profile(length, letters=4, seed=0):
    """Match and insert states, with the deletions folded in. Inserts emit alike, and the last state ends."""
    rng, size = random.Random(seed), 2 * length + 2

    def law(position):
        """Over insert state `position`, the later match states and the end."""
        targets = [2 * position, *range(2 * position + 1, size, 2)]
        weights = dict(zip(targets, sparse_law(len(targets), rng), strict=True))
        return [weights.get(state, 0) for state in range(size)]

    background = sparse_law(letters, rng)
    moves = [law((state + 1) // 2) for state in range(size - 1)] + [[0] * (size - 1) + [1]]
    emits = [[*(sparse_law(letters, rng) if state % 2 else background), 0] for state in range(size - 1)]
    return ex.HMM(law(0), moves, [*emits, [0] * letters + [1]])

"""The models of Schönhuth (2009) and of Hasan, Wei and Moharrer (2020), and the classics."""

from __future__ import annotations

from exactid.inputs.names import as_count
from exactid.models.classical import HMM, MealyHMM
from exactid.models.quantum_hmm import QuantumHMM
from exactid.models.star import Star
from exactid.models.tree import LatentTree
from exactid.models.walk import QuantumWalk

MAX_CYCLE, MAX_TORUS = 10_000, 100


def talk_hmm() -> HMM:
    """The example of Schönhuth (2009).

    >>> import exactid as ex
    >>> ex.examples.talk_hmm().probability("ab")
    23/250
    """
    return HMM(
        startprob=["0.8", "0.2"],
        transmat=[["0.3", "0.7"], ["0.5", "0.5"]],
        emissionprob=[["0.25", "0.5", "0.25"], ["0.25", "0.3", "0.45"]],
        alphabet="abc",
        states=[1, 2],
    )


def even_process() -> MealyHMM:
    """Between two zeros, the ones are even in number. It has two states, and no finite Markov order.

    >>> import exactid as ex
    >>> even = ex.examples.even_process()
    >>> even.probability("0110"), even.probability("010")
    (1/12, 0)
    """
    moves = {"0": [["1/2", 0], [0, 0]], "1": [[0, "1/2"], [1, 0]]}
    return MealyHMM(["2/3", "1/3"], moves, states="AB")


def golden_mean() -> MealyHMM:
    """A one is never followed by a one. It starts from its stationary law.

    >>> import exactid as ex
    >>> golden = ex.examples.golden_mean()
    >>> golden.probability("101"), golden.probability("11")
    (1/6, 0)
    """
    moves = {"0": [["1/2", 0], [1, 0]], "1": [[0, "1/2"], [0, 0]]}
    return MealyHMM(["2/3", "1/3"], moves, states="AB")


def dishonest_casino() -> HMM:
    """A fair die, now and then swapped for one that shows a six half the time.

    >>> import exactid as ex
    >>> ex.examples.dishonest_casino().probability([6])
    5/18
    """
    return HMM(
        startprob=["2/3", "1/3"],
        transmat=[["0.95", "0.05"], ["0.1", "0.9"]],
        emissionprob=[["1/6"] * 6, ["0.1"] * 5 + ["0.5"]],
        alphabet=range(1, 7),
        states=["fair", "loaded"],
    )


def hadamard_walk(vertices: int = 4) -> QuantumWalk:
    """The Hadamard walk on a cycle whose vertices are numbered around 0. It starts on the arc (0, 1).

    >>> import exactid as ex
    >>> walk = ex.examples.hadamard_walk(5)
    >>> walk.alphabet, walk.probability([1, 2])
    ((-2, -1, 0, 1, 2), 1/4)
    """
    size = as_count(vertices, "vertices", MAX_CYCLE, least=3)
    names = [v - (size - 1) // 2 for v in range(size)]
    cycle = list(zip(names, names[1:] + names[:1], strict=True))
    return QuantumWalk.coined(cycle, "hadamard", "persistent", state={(0, 1): 1})


def grover_walk(side: int = 3) -> QuantumWalk:
    """The flip-flop Grover walk on a square torus. It starts evenly on the four arcs that leave (0, 0).

    >>> import exactid as ex
    >>> ex.examples.grover_walk().probability([(0, 1), (0, 0)])
    1/16
    """
    size = as_count(side, "side", MAX_TORUS, least=3)
    points = [(x, y) for x in range(size) for y in range(size)]
    edges = [((x, y), near) for x, y in points for near in ((x, (y + 1) % size), ((x + 1) % size, y))]
    state = {((0, 0), near): "1/2" for near in ((0, 1), (1, 0), (0, size - 1), (size - 1, 0))}
    return QuantumWalk.coined(edges, "grover", "flipflop", state=state)


def qubit_process() -> QuantumHMM:
    """A qubit that is weakly measured, then rotated. A classical model of it needs at least three states.

    >>> import exactid as ex
    >>> ex.examples.qubit_process().probability("000")
    1126953/9765625
    """
    kraus = {"0": [[["9/25", "-16/25"], ["12/25", "12/25"]]], "1": [[["12/25", "-12/25"], ["16/25", "9/25"]]]}
    return QuantumHMM(kraus, [[1, 0], [0, 0]])


def dominant_star() -> Star:
    """A star of Hasan, Wei and Moharrer (2020) that CMTFA does not recover.

    >>> import exactid as ex
    >>> ex.cmtfa(ex.examples.dominant_star()).rank
    2
    """
    return Star(["0.9", "0.3", "0.2"])


def nondominant_star() -> Star:
    """A star that CMTFA recovers, since no loading exceeds the sum of the others.

    >>> import exactid as ex
    >>> ex.cmtfa(ex.examples.nondominant_star()).rank
    1
    """
    return Star(["0.7", "0.5", "0.3"])


def two_cluster_tree() -> LatentTree:
    """The dominant and the non-dominant star, with the correlation 1/2 between their latent variables.

    >>> import exactid as ex
    >>> ex.cmtfa(ex.examples.two_cluster_tree()).trace
    33/20
    """
    return LatentTree([list(dominant_star().alpha), list(nondominant_star().alpha)], [[1, "1/2"], ["1/2", 1]])

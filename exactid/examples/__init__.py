"""Models to try things on, and exercises with worked solutions.

>>> import exactid as ex
>>> ex.examples.talk_hmm().probability("ab")
23/250
"""

from exactid.examples.exercises import exercise
from exactid.examples.models import (
    dishonest_casino,
    dominant_star,
    even_process,
    golden_mean,
    grover_walk,
    hadamard_walk,
    nondominant_star,
    qubit_process,
    talk_hmm,
    two_cluster_tree,
)
from exactid.examples.problem import Exercise

__all__ = [
    "Exercise",
    "dishonest_casino",
    "dominant_star",
    "even_process",
    "exercise",
    "golden_mean",
    "grover_walk",
    "hadamard_walk",
    "nondominant_star",
    "qubit_process",
    "talk_hmm",
    "two_cluster_tree",
]

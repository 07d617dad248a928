"""Examples that refute plausible guesses, and a search for counterexamples to the user's own.

>>> import exactid as ex
>>> len(ex.counterexamples.longest_agreement(2, 3).verdict.word)
4
"""

from .families import hmm_pairs, hmms, stars
from .generators import Example, equivalent_not_bisimilar, fools_floats, longest_agreement, quantum_advantage
from .realisation import fox_and_rubin, needs_states, no_finite_hmm
from .search import Finding, find_counterexample

__all__ = [
    "Example",
    "Finding",
    "equivalent_not_bisimilar",
    "find_counterexample",
    "fools_floats",
    "fox_and_rubin",
    "hmm_pairs",
    "hmms",
    "longest_agreement",
    "needs_states",
    "no_finite_hmm",
    "quantum_advantage",
    "stars",
]

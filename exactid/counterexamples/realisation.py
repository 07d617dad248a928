"""Processes of small dimension that need many classical states, or more than any finite number."""

from fractions import Fraction
from typing import Any

from exactid.counterexamples.families import as_size
from exactid.counterexamples.generators import Example
from exactid.models.classical import WeightedAutomaton
from exactid.models.walk import QuantumWalk
from exactid.processes.minimization import minimize
from exactid.processes.smallest_hmm import smallest_hmm

MAX_PERIOD = 60


def rotating_walk(cosine: Any, sine: Any) -> QuantumWalk:
    """While it stays at vertex 0, its state on the two loops there turns by one angle at each step."""
    c, s = f"3*({cosine})/5", f"3*({sine})/5"
    unitary = [[c, f"-{s}", "-4/5", 0], [s, c, 0, "-4/5"], ["4/5", 0, c, s], [0, "4/5", f"-{s}", c]]
    return QuantumWalk([(0, 0), (0, 0), (1, 0), (2, 0)], unitary, [1, 0, 0, 0])


def no_finite_hmm() -> Example:
    """A quantum walk of dimension 5 that no hidden Markov model with finitely many states generates.

    >>> import exactid as ex
    >>> smallest, minimal = ex.counterexamples.no_finite_hmm().verdicts
    >>> smallest.bounds, minimal.dimension
    ((oo, oo), 5)
    """
    walk = rotating_walk("3/5", "4/5")
    story = (
        "While the walk stays at vertex 0, its state turns by an angle that never adds up to whole turns. "
        "The chance of leaving by vertex 1 swings with that angle for ever. A finite chain can only cycle."
    )
    return Example(
        "a quantum walk with no classical model", [story], [walk], [smallest_hmm(walk), minimize(walk)]
    )


def needs_states(count: int) -> Example:
    """A quantum walk of dimension at most 5 for which any hidden Markov model has at least so many states.

    >>> import exactid as ex
    >>> smallest, minimal = ex.counterexamples.needs_states(12).verdicts
    >>> smallest.bounds[0], minimal.dimension
    (12, 5)
    """
    count = max(as_size(count, "count", MAX_PERIOD), 3)
    walk = rotating_walk(f"cos(pi/{count})", f"sin(pi/{count})")
    story = (
        f"While the walk stays at vertex 0, the chance of leaving by vertex 1 repeats itself every {count} "
        "steps. A classical model has to count those steps, and needs a state for each."
    )
    verdicts = [smallest_hmm(walk), minimize(walk)]
    return Example(f"a small dimension, and {count} or more classical states", [story], [walk], verdicts)


def fox_and_rubin() -> Example:
    """A renewal process of dimension 3 that is no function of a finite Markov chain (Fox and Rubin, 1968).

    >>> import exactid as ex
    >>> (process,) = example = ex.counterexamples.fox_and_rubin()
    >>> example.verdict.bounds, process.probability("aab")
    ((oo, oo), ...)
    """
    # The row holds λᵏ times 1, cos kθ and sin kθ, with cos θ = 3/5.
    decay, cosine, sine = Fraction(1, 2), Fraction(3, 5), Fraction(4, 5)
    turn = [[decay, 0, 0], [0, decay * cosine, decay * sine], [0, -decay * sine, decay * cosine]]
    # The sums over k of those three terms give the chance that a b is still to come.
    below = 1 - 2 * decay * cosine + decay**2
    final = [1 / (1 - decay), -(1 - decay * cosine) / below, decay * sine / below]
    total = final[0] + final[1]
    start = [1 / total, 1 / total, 0]
    renew = [start, [-x for x in start], [0, 0, 0]]
    process = WeightedAutomaton(start, {"a": turn, "b": renew}, final)
    story = (
        "After each b the process starts afresh. The next b comes after k copies of a with a probability in "
        "proportion to (1 − cos kθ)/2ᵏ, where cos θ = 3/5. That never repeats, as a finite chain must."
    )
    verdicts = [smallest_hmm(process), minimize(process)]
    return Example("finite dimension, but no finite chain", [story], [process], verdicts)

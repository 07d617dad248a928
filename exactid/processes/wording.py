"""The definitions that the explanations about processes share, so that each letter has one meaning."""

from exactid.display.document import Line
from exactid.display.prose import say
from exactid.models.process import ProcessModel


def hankel_words() -> Line:
    return say(
        "A word is a string of symbols, and $ε$ is the empty one. Its weight $p(w)$ is, for a random "
        "process, the probability that the output starts with $w$. The Hankel matrix has a row for each "
        "word $v$ (a suffix), a column for each word $w$ (a prefix), and the entry $p(wv)$. It is "
        "infinite, and its rank is the dimension of the process."
    )


def representation_words(*models: ProcessModel) -> Line:
    """How a model gives each word its weight."""
    meanings = []
    if any(model.is_markov for model in models):
        meanings.append(
            " In a hidden Markov model, $π$ is the law of the first state, $f$ is all ones, and entry "
            "$(i, j)$ of $M(s)$ is the probability that state $i$ emits $s$ and moves to state $j$."
        )
    if any(model.gives_probabilities and not model.is_markov for model in models):
        meanings.append(
            " In a quantum model the “states” are coordinates of the density matrix, $M(s)$ is one step with "
            "the outcome $s$, and $f$ takes the trace."
        )
    return say(
        "A model has a start row $π$, a square matrix $M(s)$ for each symbol $s$, and a final column $f$, "
        "with one coordinate for each state. For a word $w$, let $M(w)$ be the product of the matrices of "
        "its symbols, in order. Then $w$ has the weight $p(w) = π·M(w)·f$.",
        *meanings,
    )

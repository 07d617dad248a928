"""The phrases and definitions that the results about processes share, so that each letter has one meaning."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from exactid.display.document import Line, Name, Part, Symbolic
from exactid.display.prose import say
from exactid.fields.field import Field
from exactid.fields.values import point_in_symbols
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel

NOTHING_PROVED = Line("Nothing was proved, so there is no certificate.")


def spelled(alphabet: Sequence[Symbol], letters: Iterable[int]) -> tuple[Symbol, ...]:
    return tuple(alphabet[letter] for letter in letters)


def point_words(field: Field, point: Sequence[Fraction]) -> list[Part]:
    values = point_in_symbols(field, point).items()
    parts: list[Part] = [part for x, value in values for part in (", ", Name(x.name), " = ", Symbolic(value))]
    return parts[1:]


def rank_words(lower: int, upper: int) -> str:
    if lower == upper:
        return f"{upper:,}"
    return f"from {lower:,} to {upper:,}: all above {lower:,} may be due to rounding"


def hankel_words() -> Line:
    return say(
        "A word is a string of symbols, and $ε$ is the empty one. Its weight $p(w)$ is the probability that "
        "the output starts with $w$, or any number if the model is a weighted automaton. The Hankel matrix "
        "has a row for each word $v$ (a suffix), a column for each word $w$ (a prefix), and the entry "
        "$p(wv)$. It is infinite, and its rank is the dimension of the process."
    )


def representation_words(*models: ProcessModel) -> Line:
    """How a model gives each word its weight."""
    meanings = []
    if any(model.is_markov for model in models):
        meanings.append(
            " In a hidden Markov model, $π$ is the law of the first state, $f$ is all ones, and entry "
            "$(i, j)$ of $T(s)$ is the probability that state $i$ emits $s$ and moves to state $j$."
        )
    if any(model.gives_probabilities and not model.is_markov for model in models):
        meanings.append(
            " In a quantum model the “states” are coordinates of the density matrix, $T(s)$ is one step with "
            "the outcome $s$, and $f$ takes the trace."
        )
    return say(
        "A model has a start row $π$, a square matrix $T(s)$ for each symbol $s$, and a final column $f$, "
        "with one coordinate for each state. For a word $w$, let $T(w)$ be the product of the matrices of "
        "its symbols, in order, which for the empty word is the identity. Then $w$ has the weight "
        "$p(w) = π·T(w)·f$.",
        *meanings,
    )


def side_by_side_words() -> Line:
    return say(
        "Set the two models side by side as one: join their start rows, with the second negated, put their "
        "matrices on the diagonal of a larger $T(s)$, and stack their final columns. For this joint model, "
        "$π·T(w)·f$ is the first model's weight of $w$ less the second's."
    )


def agreement_words() -> Line:
    return Line(
        "A word's weight is linear in the vector that lists its weight from each state. The certificate has "
        "a subspace that holds the vectors of all these words, and the models agree on it."
    )


def total_step_words() -> Line:
    return say("Let $M$ be the sum of the $T(s)$ over all symbols: one step, whatever is emitted.")


def total_variation_words(length: int) -> Line:
    return say(
        "Let $p(w)$ and $q(w)$ be the weights of a word $w$ in the two models. The total variation is half "
        f"the sum of $|p(w) − q(w)|$ over the words of length {length:,}. For random processes, that is the "
        "most by which the probability of any event in so many symbols differs."
    )

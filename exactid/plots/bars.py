"""Bar charts of exact probabilities."""

from collections.abc import Sequence
from typing import Any

from exactid.display.document import Name
from exactid.display.layout import compact_word
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.names import as_count
from exactid.kernel.processes.process import Process, aligned
from exactid.models.catalogue import require_type
from exactid.models.process import ProcessModel, comparison_field
from exactid.models.walk import QuantumWalk
from exactid.plots.canvas import literal, name_ticks, new_figure, require_values
from exactid.plots.graph import BLUE, ORANGE, label
from exactid.search.proposal import OutOfReach
from exactid.search.reach import words_of_length

MAX_WORDS, MAX_LENGTH = 128, 40


def word_probabilities(
    a: ProcessModel, b: ProcessModel, length: int = 2, labels: Sequence[str] = ("first", "second")
) -> Any:
    """A figure of both models' probabilities of each word of one length. A ≠ marks each exact difference.

    >>> import exactid as ex
    >>> figure = ex.plots.word_probabilities(ex.examples.even_process(), ex.examples.golden_mean(), 3)
    >>> figure.savefig("words.pdf")
    """
    field, length = comparison_field(a, b), as_count(length, "length", MAX_LENGTH)
    require_values(a)
    require_values(b)
    if isinstance(labels, str) or len(labels) != 2:
        raise InputError(f"labels is {labels!r}; give one name for each of the two models")
    processes = aligned(a.process(field), b.process(field))
    laws = [law(process, field, length) for process in processes]
    words = sorted(laws[0] | laws[1])
    if len(words) > MAX_WORDS:
        raise InputError(
            f"{len(words):,} words of length {length} occur, and {MAX_WORDS} fit; give a shorter length"
        )
    first, second = ([weights.get(word, field.zero) for word in words] for weights in laws)
    if any(weight.imag for weight in first + second):
        raise InputError("a word has a weight that is not real; give models with real weights")
    figure, plot = new_figure(max(6.4, 0.16 * len(words)))
    paired_bars(plot, first, second, [literal(str(name)) for name in labels])
    for x, (p, q) in enumerate(zip(first, second, strict=True)):
        if p != q:
            plot.text(x, max(float(p), float(q), 0), "≠", ha="center", va="bottom")
    name_ticks(plot, [compact_word([processes[0].alphabet[x] for x in word]) for word in words], MAX_WORDS)
    plot.set(xlabel=f"word of length {length}", ylabel="probability")
    return figure


def law(process: Process, field: Field, length: int) -> dict[tuple[int, ...], Number]:
    """The words of one length whose weight is not 0."""
    try:
        level = words_of_length(process, length)
    except OutOfReach:
        raise InputError(f"too many words of length {length} occur to draw; give a shorter length") from None
    weights = field.entries(level.vectors @ process.final)
    return {word: row[0] for word, row in zip(level.words, weights, strict=True) if row}


def walk_positions(walk: QuantumWalk, steps: int) -> Any:
    """A figure of where a quantum walk is after some steps: measured at each one, or only at the end.

    >>> import exactid as ex
    >>> ex.plots.walk_positions(ex.examples.hadamard_walk(21), steps=10).savefig("walk.pdf")
    """
    require_values(require_type(walk, QuantumWalk, "the walk"))
    measured, unmeasured = (list(walk.position(steps, measured=flag).values()) for flag in (True, False))
    figure, plot = new_figure(7.2)
    paired_bars(plot, measured, unmeasured, ["measured at every step", "measured only at the end"])
    name_ticks(plot, [label(Name(vertex)) for vertex in walk.alphabet], 11)
    plot.set(xlabel=f"vertex after {steps} steps", ylabel="probability")
    return figure


def paired_bars(plot: Any, first: Sequence[Any], second: Sequence[Any], labels: list[str]) -> None:
    bars = [
        plot.bar([x + shift for x in range(len(values))], list(map(float, values)), width=0.42, color=colour)
        for values, shift, colour in ((first, -0.21, BLUE), (second, 0.21, ORANGE))
    ]
    plot.margins(x=0.01, y=0.1)
    plot.figure.legend(bars, labels, loc="outside upper center", ncols=2, frameon=False)

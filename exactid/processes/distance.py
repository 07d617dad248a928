"""By how much do two models differ?"""

from functools import cached_property
from typing import Any

from exactid.display.document import Document, Heading, Line, Word
from exactid.display.prose import say
from exactid.fields.advice import advice, give_values
from exactid.fields.algebraic import principal_root
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.names import as_count
from exactid.kernel.processes.equivalence import weight_of
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel, comparison_field
from exactid.processes.distance_bounds import MAX_LENGTH
from exactid.processes.distance_proofs import exact_certificate, has_real_weights
from exactid.processes.equivalence import compare_exactly
from exactid.processes.wording import agreement_words, total_variation_words
from exactid.results.result import Result
from exactid.search.proposal import OutOfReach
from exactid.search.reach import TOO_MANY_WORDS, words_of_length

MAX_SYMBOLIC = 512  # words in a sum, and symbols in a word


class Distance(Result):
    """What `greatest_gap` returns."""

    models: tuple[ProcessModel, ...]

    @property
    def length(self) -> int:
        """The length of the words whose laws are compared."""
        return int(self.proof.claim["length"])

    @property
    def word(self) -> tuple[Symbol, ...] | None:
        """A shortest of the words with the greatest gap, or None if the models agree up to the length."""
        word = self.proof.values["word"]
        return None if word is None else tuple(word)

    @cached_property
    def gap(self) -> Any:
        """The absolute difference of the two probabilities of `word`."""
        return self._value("gap").sympy()

    @cached_property
    def total_variation(self) -> Any:
        """The distance between the laws of the first `length` symbols."""
        return self._value("total_variation").sympy()

    @cached_property
    def probabilities(self) -> tuple[Any, ...] | None:
        """The weight of `word` in each model."""
        field, word = self.proof.field, self.word
        if word is None:
            return None
        processes = (model.process(field) for model in self.models)
        return tuple(field.scalar(weight_of(process, word)).sympy() for process in processes)

    def _value(self, key: str) -> Number:
        return self.proof.field.scalar(self.proof.values[key])

    def _summary(self) -> Document:
        if self.word is None:
            return [Heading(f"no gap on any word up to length {self.length:,}")]
        return [
            Heading(f"greatest gap up to length {self.length:,}: ", self._value("gap")),
            Line("It is on the word ", Word(self.word), "."),
            Line(f"Total variation at length {self.length:,}: ", self._value("total_variation")),
        ]

    def _proof(self) -> Document:
        if self.proof.witness is not None:
            return [agreement_words()]
        return [
            total_variation_words(self.length),
            say(
                "The gap on a word $w$ is $|p(w) − q(w)|$. The checker weighed every word up to that "
                "length. It took together words that leave the states with proportional weights, since "
                "those go on alike."
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        values = {key: str(self._value(key)) for key in ("gap", "total_variation")}
        return {"length": self.length, "word": self.word, **values}


def total_variation(a: ProcessModel, b: ProcessModel, length: int) -> Any:
    """The exact distance between the laws of the first `length` symbols, as a SymPy number.

    It is half the sum of |a(w) − b(w)| over the words of that length. `greatest_gap` gives it with a
    certificate. With parameters or complex weights, it is that sum as a SymPy expression.

    >>> import exactid as ex
    >>> fair, bent = ex.HMM([1], [[1]], [["1/2", "1/2"]]), ex.HMM([1], [[1]], [["1/3", "2/3"]])
    >>> ex.total_variation(fair, bent, 3)
    13/54
    """
    field = comparison_field(a, b)
    if has_real_weights(a, b, field):
        return greatest_gap(a, b, length).total_variation
    length = as_count(length, "length", MAX_LENGTH)
    if compare_exactly(a, b).verdict == "yes":
        return field.zero.sympy()
    try:
        return sum_of_moduli(difference(a.process(field), b.process(field)), field, length) / 2
    except OutOfReach:
        raise out_of_reach(length) from None


def greatest_gap(a: ProcessModel, b: ProcessModel, length: int) -> Distance:
    """The `.word` up to a length on which two models differ most, its `.gap`, and the `.total_variation`.

    >>> import exactid as ex
    >>> fair, bent = ex.HMM([1], [[1]], [["1/2", "1/2"]]), ex.HMM([1], [[1]], [["1/3", "2/3"]])
    >>> result = ex.greatest_gap(fair, bent, 3)
    >>> result.word, result.gap, result.total_variation
    ((1, 1), 7/36, 13/54)
    """
    field = comparison_field(a, b)
    length = as_count(length, "length", MAX_LENGTH)
    if not has_real_weights(a, b, field):
        raise InputError(f"only real weights have a greatest gap; {give_values()}")
    try:
        return Distance([a, b], exact_certificate(a, b, length))
    except OutOfReach:
        raise out_of_reach(length) from None


def sum_of_moduli(process: Process, field: Field, length: int) -> Any:
    from sympy import Abs, Add

    if length > MAX_SYMBOLIC or len((level := words_of_length(process, length)).words) > MAX_SYMBOLIC:
        raise OutOfReach(TOO_MANY_WORDS)
    weights = [row[0] for row in field.entries(level.vectors @ process.final) if row]
    if field.parameters:
        return Add(*(Abs(weight.sympy(), evaluate=not weight.parameters()) for weight in weights))
    return Add(*(principal_root(weight * weight.conjugate(), 2).sympy() for weight in weights))


def out_of_reach(length: int) -> InputError:
    return InputError(
        f"length {length:,} is out of reach for these models: {TOO_MANY_WORDS}; "
        f"use a shorter one, or {advice('distance(a, b, length)', 'exactid distance')} for proven bounds"
    )

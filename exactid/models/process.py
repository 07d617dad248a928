"""The base of the models that give a weight to every word."""

from __future__ import annotations

from collections.abc import Mapping
from reprlib import repr as brief
from typing import Any, ClassVar, NamedTuple, Self

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.inputs.names import as_names, as_sequence
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.equivalence import letters_of
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol
from exactid.models.base import Model, as_input_error, common_field
from exactid.models.catalogue import require_type


class Origin(NamedTuple):
    """A model, its minimal form, and the witness that leads from one to the other."""

    model: ProcessModel
    reduced: Process
    witness: dict[str, Any]


class ProcessModel(Model):
    """The questions never ask for a model's type. They ask what it can do, which a subclass says here."""

    has_states: ClassVar[bool] = False  # whether a relabelling of states makes sense
    is_markov: ClassVar[bool] = False  # whether those states move as a Markov chain
    gives_probabilities: ClassVar[bool] = True  # whatever its entries are
    emits_symbols: ClassVar[bool] = True  # and not numbers, whose process is that of unobserved components
    origin: Origin | None = None  # of a model that `minimize` made

    @property
    def alphabet(self) -> tuple[Symbol, ...]:
        return tuple(self.data["alphabet"])

    def probability(self, word: Any) -> Any:
        """The exact weight of a word: a string of one-character symbols, or a sequence of symbols.

        >>> import exactid as ex
        >>> ex.HMM([1], [[1]], [["1/3", "2/3"]], alphabet="ab").probability("abb")
        4/27
        """
        return self.field.scalar(self.process(self.field).weight(self.letters(word))).sympy()

    def rename(self, symbols: Mapping[Any, Any]) -> Self:
        """The same model with new names for some of its symbols.

        >>> import exactid as ex
        >>> ex.HMM([1], [[1]], [["1/3", "2/3"]]).rename({0: "a", 1: "b"}).alphabet
        ('a', 'b')
        """
        if not isinstance(symbols, Mapping) or not symbols.keys() <= set(self.alphabet):
            raise InputError(
                f"rename takes a dict whose keys are in the alphabet {brief(list(self.alphabet))}"
            )
        alphabet = as_names([symbols.get(symbol, symbol) for symbol in self.alphabet], "the new alphabet")
        return self.assemble(self.field, {**self.data, "alphabet": alphabet}, self.names, self.lifting)

    def letters(self, word: Any) -> list[int]:
        """The position in the alphabet of each symbol of a word."""
        symbols, known = as_sequence(word, "the word"), set(self.alphabet)
        for place, symbol in enumerate(symbols):
            if symbol not in known:
                raise InputError(
                    f"the word has {brief(symbol)} at position {place}, which is not in the alphabet "
                    f"{brief(list(self.alphabet))}; give a list of those symbols"
                )
        return letters_of(self.process(self.field), symbols)

    def errors(self, field: Field) -> dict[str, Any] | None:
        """The model's item of a claim's `errors`. None if it is exact, or if no bound is known."""
        source = self.origin and self.origin.model
        if source is None or source.field.parameters or not (errors := source.errors(field)):
            return self._errors(field) if self.lifting.bounds else None
        return {"source": source.claim(field), "errors": errors}

    def _errors(self, field: Field) -> dict[str, Any] | None:
        return None

    def process(self, field: Field) -> Process:
        """The kernel's linear representation, over a field that contains the model's own."""
        made: dict[Field, Process] = vars(self).setdefault("_processes", {})
        if field not in made:
            self._require_within_reach()
            with as_input_error(field):
                made[field] = read_process(self.claim(field), field.ring)
        return made[field]

    @property
    def on_symbols(self) -> ProcessModel:
        """A model that emits the symbols of this one's process."""
        return self

    def grouped_with(self, field: Field, *others: ProcessModel) -> list[tuple[ProcessModel, Any]]:
        """For each model, one on symbols that rounding cannot confuse, with its errors."""
        return [(model, model.errors(field.constants)) for model in (self, *others)]

    def emits(self) -> str:
        """What is observed. Only models that agree in this can be compared."""
        return "symbols"

    def has_states_like(self, other: ProcessModel) -> bool:
        """Whether it makes sense to match this model's states with the other's."""
        return self.has_states and self.type == other.type

    def as_start(self, row: Matrix) -> Matrix:
        """A row of the linear representation, in the form in which the model gives its start."""
        raise NotImplementedError

    def started_from(self, row: Matrix) -> ProcessModel:
        """The model with a row of its linear representation for its start, in a type that can hold that."""
        raise NotImplementedError

    def _derived(self, **parts: Any) -> Self:
        """The model with some parts of its data replaced by what was computed from it."""
        return self.assemble(self.field, {**self.data, **parts}, self.names, self.lifting.derived())

    def _require_within_reach(self) -> None:
        """Refuse a model whose linear representation would be too large to build."""

    def _check(self) -> None:
        self.process(self.field)


def require_process(model: object, place: str = "the model", densities: bool = False) -> ProcessModel:
    """A question passes `densities` if its answer about components is one about the observations too."""
    found = require_type(model, ProcessModel, place)
    if not (densities or found.emits_symbols):
        raise InputError(
            f"{place} is a {type(model).__name__}, which emits numbers, and this question is about words of "
            "symbols; ask equivalent, distance, minimize, ergodic, stationary or identifiable"
        )
    return found


def comparison_field(first: object, second: object, densities: bool = False) -> Field:
    """The field in which to compare two models, once it is clear that comparing them makes sense."""
    a = require_process(first, "the first model", densities)
    b = require_process(second, "the second model", densities)
    if a.emits() != b.emits():
        raise InputError(
            f"the first model emits {a.emits()} and the second {b.emits()}; compare models of the same kind "
            "of observation"
        )
    if a.emits_symbols and a.alphabet and b.alphabet and set(a.alphabet).isdisjoint(b.alphabet):
        raise InputError(
            f"the alphabets {brief(list(a.alphabet))} and {brief(list(b.alphabet))} have no symbol in "
            "common, and symbols are matched by name; rename with model.rename({old: new}) or alphabet="
        )
    return common_field(a, b)

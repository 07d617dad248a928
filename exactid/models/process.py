"""The base of the models that give a weight to every word."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from numbers import Integral
from reprlib import repr as brief
from typing import Any, ClassVar, NamedTuple, Self

from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.inputs.names import as_sequence
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.equivalence import letters_of
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol
from exactid.models.base import Model, as_input_error, common_field, with_uniform_start
from exactid.models.catalogue import model_class, require_type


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
    _source: ProcessModel | None = None  # of a model that was constructed from such a one

    @property
    def alphabet(self) -> tuple[Symbol, ...]:
        """The symbols, in order."""
        return tuple(self.data["alphabet"])

    def probability(self, word: Any) -> Any:
        """The exact weight of a word: a string of one-character symbols, or a sequence of symbols.

        >>> import exactid as ex
        >>> ex.HMM([1], [[1]], [["1/3", "2/3"]], alphabet="ab").probability("abb")
        4/27
        """
        from exactid.models.weights import exact_weight

        return exact_weight(self.field, self.process(self.field), self.letters(word))

    def rename(self, symbols: Mapping[Any, Any]) -> ProcessModel:
        """The model with new names for some of its symbols. Symbols that get one name are merged.

        >>> import exactid as ex
        >>> die = ex.HMM([1], [[1]], [["1/6", "1/3", "1/2"]])
        >>> die.rename({0: "low", 1: "low", 2: "high"}).probability(["low"])
        1/2
        """
        if not isinstance(symbols, Mapping) or not symbols.keys() <= set(self.alphabet):
            raise InputError(
                f"rename takes a dict whose keys are in the alphabet {brief(list(self.alphabet))}"
            )
        names = as_sequence([symbols.get(symbol, symbol) for symbol in self.alphabet], "the new alphabet")
        groups: dict[Symbol, list[int]] = {}
        for letter, name in enumerate(names):
            groups.setdefault(name, []).append(letter)
        if len(groups) < len(names):
            return self._constructed(lambda model: model._merged(groups))
        return self._constructed(lambda model: model.replaced(model.lifting, alphabet=names))

    def hide(self, symbols: Any) -> ProcessModel:
        """The process of the other symbols: a step that emits one of these is silent.

        `symbols` is a list or a set, or one symbol. Raises if hidden steps can run for ever.

        >>> import exactid as ex
        >>> ex.HMM([1], [[1]], [["1/6", "1/3", "1/2"]], alphabet="ab-").hide("-").probability("a")
        1/3
        """
        if isinstance(symbols, str | Integral | tuple) and symbols in self.alphabet:
            symbols = [symbols]
        listed = list(symbols) if isinstance(symbols, set | frozenset) else symbols
        chosen = set(as_sequence([listed] if isinstance(listed, Integral) else listed, "symbols"))
        if not chosen <= set(self.alphabet):
            raise InputError(
                f"hide takes symbols of the alphabet {brief(list(self.alphabet))}, and got {brief(symbols)}"
            )
        if not chosen:
            return self
        if len(chosen) == len(self.alphabet):
            raise InputError("with every symbol hidden, the hidden steps run for ever; keep one in view")
        letters = [a for a, symbol in enumerate(self.alphabet) if symbol in chosen]
        return self._constructed(lambda model: model._hidden(letters))

    def reversed(self) -> ProcessModel:
        """The time reversal of a stationary process: each word has the probability of its mirror image.

        >>> import exactid as ex
        >>> cycle = ex.MarkovChain([[0, 1, 0], [0, 0, 1], [1, 0, 0]], states="abc")
        >>> cycle.probability("abc"), cycle.reversed().probability("cba")
        (1/3, 1/3)
        """
        return self._constructed(lambda model: model._reversed())

    def _constructed(self, construct: Callable[[ProcessModel], ProcessModel]) -> ProcessModel:
        """A model that stands for a rounded source hands that on: the source goes the same way."""
        new, source = construct(self), None
        if self.source is not self:
            with suppress(InputError):
                source = construct(self.source)
        lifting = with_uniform_start(new.lifting) if self.has_assumed_start else new.lifting
        return new.assemble(new.field, new.data, new.names, lifting, _source=source)

    def _merged(self, groups: Mapping[Symbol, Sequence[int]]) -> ProcessModel:
        process = self.process(self.field).by_letters()
        moves = [reduce(Matrix.__add__, (process.moves[a] for a in group)) for group in groups.values()]
        return self._as_automaton(Process(list(groups), process.initial, moves, process.final))

    def _hidden(self, letters: list[int]) -> ProcessModel:
        from exactid.models.silent import hidden_in_any_process

        return self._as_automaton(
            hidden_in_any_process(self.field, self.process(self.field), letters, self.gives_probabilities)
        )

    def _reversed(self) -> ProcessModel:
        from exactid.models.spans import mirrored

        return self._as_automaton(mirrored(self.field, self.process(self.field)))

    def _as_automaton(self, process: Process) -> ProcessModel:
        automaton: ProcessModel = model_class("automaton").from_process(process, self)
        return automaton

    @property
    def source(self) -> ProcessModel:
        """The model of the same process whose errors stand for this one's. For the library's own use."""
        source = self.origin.model if self.origin else self._source
        usable = source is not None and source.lifting.rounded and not source.field.parameters
        return source.source if source and usable else self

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
        source = self.source
        if source is self or not (errors := source.errors(field)):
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
        return self.replaced(self.lifting.derived(), **parts)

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
            f"symbols; ask equivalent, distance, minimize, ergodic{advice(', stationary')} or identifiable"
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
            "common, and symbols are matched by name; rename "
            + advice("with model.rename({old: new}) or alphabet=", 'them under "alphabet" in a model file')
        )
    return common_field(a, b)

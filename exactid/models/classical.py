"""Hidden Markov models, Mealy models and weighted automata."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Self

from exactid.display.document import Document, Grid, Line, Name
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.writing import spell
from exactid.inputs.labels import align, require_shape
from exactid.inputs.lift import Block, Lifting, lift
from exactid.inputs.names import as_names, by_symbol, counted, spell_by_symbol
from exactid.inputs.reach import lift_markov
from exactid.inputs.record import round_up
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol, matrices_in
from exactid.models.process import Origin, ProcessModel

if TYPE_CHECKING:
    from exactid.models.markov_constructions import Constructed, Errors


class ClassicalModel(ProcessModel):
    """A model with named states. Its matrices act on row vectors."""

    has_states = True
    title: ClassVar[str]
    start_name: ClassVar[str]

    @property
    def states(self) -> tuple[Symbol, ...]:
        """The names of the states, in order."""
        return tuple(self.names["states"])

    def as_start(self, row: Matrix) -> Matrix:
        return self.field.lowest_terms(row)

    def started_from(self, row: Matrix) -> Self:
        return self._derived(**{self.start_name: self.as_start(row)}).validated()

    def _arguments(self) -> dict[str, Any]:
        states = {} if self.states == tuple(range(len(self.states))) else {"states": self.states}
        return {**states, self.start_name: spell(self.field, self.data[self.start_name], 1)}

    def _document(self) -> Document:
        start = Line(f"{self.start_name} = ", Grid(self.field, self.data[self.start_name]))
        return [
            self._heading(f"{self.title} with {counted(len(self.states), 'state')}{self._extent()}"),
            start,
        ]

    def _extent(self) -> str:
        """What the heading says after the number of states."""
        return f" and {counted(len(self.alphabet), 'symbol')}"

    def _by_state(self, key: str, columns: Sequence[Symbol]) -> Line:
        return Line(f"{key} = ", Grid(self.field, self.data[key], self.states, columns))

    def _row_errors(self, block: str, height: int) -> Sequence[Fraction]:
        """The error of each row of one argument. Without one for each row, all get the worst."""
        errors = self.lifting.errors.get(block) or [self.lifting.worst if block in self.data else Fraction(0)]
        return errors if len(errors) == height else [max(errors)] * height

    def _added_errors(self, block: str, groups: Mapping[Symbol, Sequence[int]]) -> Lifting:
        """The record once the entries of one argument are added up in groups."""
        rows = [error * max(map(len, groups.values())) for error in self._row_errors(block, len(self.states))]
        lifting = self.lifting
        return lifting.with_errors({**lifting.errors, block: rows}) if lifting.bounds else lifting

    def _error(self, field: Field, block: str, height: int) -> Matrix:
        """As a claim spells it: each row's relative and absolute error, or one pair for all."""
        errors = self._row_errors(block, height)
        relative, absolute = self._error_shares(block)
        ratios = list(map(Fraction.as_integer_ratio, errors))  # far quicker to hash
        places = {ratio: place for place, ratio in enumerate(dict.fromkeys(ratios))}
        distinct = (Fraction(*ratio) for ratio in places)
        bounds = field.matrix([[error * relative, round_up(error * absolute)] for error in distinct], 2)
        return bounds.take(map(places.__getitem__, ratios)) if len(places) > 1 else bounds

    def _error_shares(self, block: str) -> tuple[int, Fraction]:
        """The errors of a law are absolute."""
        return 0, Fraction(1)


class MarkovModel(ClassicalModel):
    """A model whose states move as a Markov chain."""

    is_markov = True
    start_name = "startprob"
    moves_name: ClassVar[str]

    @property
    def startprob(self) -> Any:
        """The law of the first state, as a SymPy row."""
        return self._sympy("startprob")

    def with_process(self, process: Process) -> Self:
        """The model of this type and these names that has the given linear representation."""
        return self._derived(**self._parts_of(process))

    def _parts_of(self, process: Process) -> dict[str, Any]:
        start, *moves = map(self.field.lowest_terms, (process.initial, *process.moves))
        parts = {"startprob": start, self.moves_name: moves[0] if process.emission else tuple(moves)}
        if process.emission and self.emits_symbols:
            parts["emissionprob"] = self.field.lowest_terms(process.emission)
        return parts

    def _hidden(self, letters: list[int]) -> ProcessModel:
        from exactid.models.markov_constructions import hidden

        process = self.process(self.field)
        return self._built(hidden(self.field, process, letters, self._known_errors(), self.states))

    def _reversed(self) -> ProcessModel:
        from exactid.models.markov_constructions import reversed_in_time

        return self._built(reversed_in_time(self.field, self.process(self.field), self._known_errors()))

    def _known_errors(self) -> Errors | None:
        from exactid.models.markov_constructions import Errors

        if not (self.lifting.bounds and self.field.is_rational):
            return None
        moves, emission = (self._row_errors(b, len(self.states)) for b in (self.moves_name, "emissionprob"))
        return Errors(self._row_errors("startprob", 1)[0], moves, emission)

    def _built(self, found: Constructed) -> ProcessModel:
        parts, errors, bounds = self._parts_of(found.process), found.errors, {}
        if errors:
            rows = {
                "startprob": [errors.start],
                self.moves_name: errors.moves,
                "emissionprob": errors.emission,
            }
            bounds = {**self.lifting.errors, **{key: rows[key] for key in parts}}
        data = {**self.data, **parts} | ({"alphabet": found.process.alphabet} if self.emits_symbols else {})
        names = {**self.names, "states": tuple(self.states[i] for i in found.states)}
        return self.assemble(self.field, data, names, self.lifting.derived(bounds)).validated()

    def can_have(self, process: Process) -> bool:
        """Whether `with_process` can hold all of a valid representation of this size and form."""
        return True


class MooreModel(MarkovModel):
    """A Markov model whose states emit, and then move by one matrix."""

    moves_name = "transmat"

    @property
    def transmat(self) -> Any:
        """Entry (i, j) is the probability of moving from state i to state j."""
        return self._sympy("transmat")

    def _arguments(self) -> dict[str, Any]:
        return {**super()._arguments(), "transmat": spell(self.field, self.data["transmat"])}

    def _document(self) -> Document:
        return [*super()._document(), self._by_state("transmat", self.states)]


class HMM(MooreModel):
    """A hidden Markov model whose states emit, then move, as hmmlearn's do.

    `normalize=True` divides each row by its sum, and `parameters` declares the names that strings may use.

    >>> import exactid as ex
    >>> model = ex.HMM(
    ...     startprob=["0.8", "0.2"],
    ...     transmat=[["0.3", "0.7"], ["0.5", "0.5"]],
    ...     emissionprob=[["0.25", "0.5", "0.25"], ["0.25", "0.3", "0.45"]],
    ...     alphabet="abc",
    ... )
    >>> model.probability("ab")
    23/250
    """

    type = "hmm"
    title = "Hidden Markov model"

    def __init__(
        self,
        startprob: Any,
        transmat: Any,
        emissionprob: Any,
        alphabet: Any = None,
        states: Any = None,
        parameters: Iterable[Any] = (),
        normalize: bool = False,
    ) -> None:
        blocks = [
            Block("startprob", startprob, 1, "start"),
            Block("transmat", transmat, 2, "move"),
            Block("emissionprob", emissionprob, 2, "emit"),
        ]
        kinds = [(None, "states"), ("states", "states"), ("states", "alphabet")]
        blocks, names = align(blocks, kinds, {"states": states, "alphabet": alphabet})
        lifted = lift_markov(blocks, parameters, normalize)
        start, move, emit = lifted.matrices
        require_shape("transmat", move, start.width, start.width, "startprob")
        require_shape("emissionprob", emit, start.width, emit.width, "startprob")
        states = as_names(names["states"], "states", start.width)
        alphabet = as_names(names["alphabet"], "alphabet", emit.width)
        data = {"alphabet": alphabet, "startprob": start, "transmat": move, "emissionprob": emit}
        self._hold(lifted.field, data, {"states": states}, lifted.lifting)

    @property
    def emissionprob(self) -> Any:
        """Entry (i, k) is the probability that state i emits symbol k of the alphabet."""
        return self._sympy("emissionprob")

    def _merged(self, groups: Mapping[Symbol, Sequence[int]]) -> ProcessModel:
        place = {letter: k for k, group in enumerate(groups.values()) for letter in group}
        merging = Matrix.identity(self.field.ring, len(groups)).take(place[a] for a in range(len(place)))
        emission = self.field.lowest_terms(self.data["emissionprob"] @ merging)
        lifting = self._added_errors("emissionprob", groups)
        return self.replaced(lifting, alphabet=tuple(groups), emissionprob=emission)

    def printed_at(self, digits: int) -> HMM:
        """The model with its transitions marked as rounded at so many significant digits. For readers."""
        cut = [len(row) > 1 for row in self.data["transmat"].rows]
        lifting = self.lifting.printed_at(digits, "transmat", cut)
        return self.replaced(lifting.with_errors({"startprob": [0], "emissionprob": [0], **lifting.errors}))

    def as_mealy(self) -> MealyHMM:
        """The same process on the same states, as a Mealy model.

        >>> import exactid as ex
        >>> ex.HMM([1], [[1]], [["1/3", "2/3"]], alphabet="ab").as_mealy().transitions["b"]
        Matrix([[2/3]])
        """
        moves = tuple(map(self.field.lowest_terms, self.process(self.field).by_letters().moves))
        data = {"alphabet": self.alphabet, "startprob": self.data["startprob"], "transitions": moves}
        lifting = self.lifting
        if lifting.bounds:
            move, emit = (self._row_errors(block, len(self.states)) for block in ("transmat", "emissionprob"))
            joint = [x + y + x * y for x, y in zip(move, emit, strict=True)]
            lifting = lifting.derived({"startprob": self._row_errors("startprob", 1), "transitions": joint})
        return MealyHMM.assemble(self.field, data, self.names, lifting)

    def _errors(self, field: Field) -> dict[str, Any]:
        size = len(self.states)
        return {
            "initial": self._error(field, "startprob", 1),
            "moves": [self._error(field, "transmat", size)],
            "emission": self._error(field, "emissionprob", size),
            "final": Matrix.constant(field.ring, 0),
        }

    def _arguments(self) -> dict[str, Any]:
        emission = spell(self.field, self.data["emissionprob"])
        return {"alphabet": self.alphabet, **super()._arguments(), "emissionprob": emission}

    def _document(self) -> Document:
        return [*super()._document(), self._by_state("emissionprob", self.alphabet)]


class LetterModel(ClassicalModel):
    """A model with one matrix a symbol."""

    MAX_SHOWN = 6

    @property
    def transitions(self) -> dict[Symbol, Any]:
        """A dict from each symbol to its matrix."""
        return dict(zip(self.alphabet, self._sympy("transitions"), strict=True))

    def _lift(
        self,
        vectors: Sequence[Block],
        moves: Mapping[Symbol, Any],
        law: str | None,
        states: Any,
        *options: Any,
    ) -> None:
        """Lift and hold the model. Its first vector tells the number of states."""
        squares = [Block(f"transitions[{symbol!r}]", matrix, 2, law) for symbol, matrix in moves.items()]
        kinds = [(None, "states")] * len(vectors) + [("states", "states")] * len(squares)
        blocks, found = align([*vectors, *squares], kinds, {"states": states})
        lifted = (lift_markov if law else lift)(blocks, *options)
        matrices, lifting, size = lifted.matrices, lifted.lifting, lifted.matrices[0].width
        for block, matrix in zip(blocks, matrices, strict=True):
            require_shape(block.name, matrix, size if block.ndim == 2 else 1, size, vectors[0].name)
        names = {"states": as_names(found["states"], "states", size)}
        data: dict[str, Any] = {"alphabet": tuple(moves), "transitions": tuple(matrices[len(vectors) :])}
        for block, matrix in zip(vectors, matrices, strict=False):
            data[block.name] = matrix.transposed().reduced() if block.name == "final" else matrix
        if lifting.rounded:
            # One bound a state serves all the symbols, so that it survives their renaming.
            rows = [lifting.errors[block.name] for block in squares if block.name in lifting.errors]
            errors = {
                block.name: lifting.errors[block.name] for block in vectors if block.name in lifting.errors
            }
            errors["transitions"] = tuple(map(max, zip(*rows, strict=True)))
            lifting = lifting.with_errors(errors)
        self._hold(lifted.field, data, names, lifting)

    def _errors(self, field: Field) -> dict[str, Any]:
        size = len(self.states)
        return {
            "initial": self._error(field, self.start_name, 1),
            "moves": [self._error(field, "transitions", size)] * len(self.alphabet),
            "final": self._error(field, "final", size),
        }

    def _merged(self, groups: Mapping[Symbol, Sequence[int]]) -> ProcessModel:
        moves = (reduce(Matrix.__add__, (self.data["transitions"][a] for a in g)) for g in groups.values())
        merged = tuple(map(self.field.lowest_terms, moves))
        # Where weights can cancel, the error of a sum is not small beside it.
        cancels = self.lifting.rounded and any(move.negative_entry() for move in self.data["transitions"])
        lifting = self.lifting.derived() if cancels else self._added_errors("transitions", groups)
        return self.replaced(lifting, alphabet=tuple(groups), transitions=merged)

    def _arguments(self) -> dict[str, Any]:
        matrices = [spell(self.field, matrix) for matrix in self.data["transitions"]]
        return super()._arguments() | spell_by_symbol("transitions", self.alphabet, matrices)

    def _document(self) -> Document:
        lines = super()._document()
        for symbol, move in zip(self.alphabet[: self.MAX_SHOWN], self.data["transitions"], strict=False):
            lines.append(Line("T(", Name(symbol), ") = ", Grid(self.field, move, self.states, self.states)))
        if (hidden := len(self.alphabet) - self.MAX_SHOWN) > 0:
            lines.append(Line(f"… and {counted(hidden, 'more symbol')}"))
        return lines


class MealyHMM(LetterModel, MarkovModel):
    """A hidden Markov model that emits as it moves: transitions[a][i][j] = P(emit a, go to j | in i).

    `transitions` maps each symbol to its matrix, or lists the matrices in the order of `alphabet`.

    >>> import exactid as ex
    >>> golden_mean = ex.MealyHMM([1, 0], {"0": [["1/2", 0], [1, 0]], "1": [[0, "1/2"], [0, 0]]})
    >>> golden_mean.probability("010"), golden_mean.probability("11")
    (1/4, 0)
    """

    type = "mealy"
    title = "Mealy model"
    moves_name = "transitions"

    def __init__(
        self,
        startprob: Any,
        transitions: Any,
        alphabet: Any = None,
        states: Any = None,
        parameters: Iterable[Any] = (),
        normalize: bool = False,
    ) -> None:
        moves = by_symbol(transitions, alphabet, "transitions")
        if not moves:
            raise InputError("transitions is empty; give a matrix for at least one symbol")
        self._lift([Block("startprob", startprob, 1, "start")], moves, "move", states, parameters, normalize)


class WeightedAutomaton(LetterModel):
    """Any weights: a word a₁…aₖ has initial · transitions[a₁] ⋯ transitions[aₖ] · final.

    >>> import exactid as ex
    >>> binary = ex.WeightedAutomaton([1, 0], {"0": [[1, 0], [0, 2]], "1": [[1, 1], [0, 2]]}, [0, 1])
    >>> binary.probability("1101")
    13
    """

    type = "automaton"
    title = "Weighted automaton"
    start_name = "initial"
    gives_probabilities = False

    def __init__(
        self,
        initial: Any,
        transitions: Any,
        final: Any,
        alphabet: Any = None,
        states: Any = None,
        parameters: Iterable[Any] = (),
    ) -> None:
        vectors = [Block("initial", initial, 1), Block("final", final, 1)]
        self._lift(vectors, by_symbol(transitions, alphabet, "transitions"), None, states, parameters)

    @classmethod
    def from_process(cls, process: Process, source: ProcessModel, origin: Origin | None = None) -> Self:
        """A process that was computed from a model, as a model."""
        field = source.field
        data = {
            "alphabet": process.alphabet,
            "transitions": tuple(map(field.lowest_terms, process.by_letters().moves)),
            "initial": field.lowest_terms(process.initial),
            "final": field.lowest_terms(process.final),
        }
        names = {"states": tuple(range(process.size))}
        return cls.assemble(field, data, names, source.lifting.derived(), origin=origin)

    def _reversed(self) -> ProcessModel:
        """The entries only change their places, so they keep their errors."""
        new = super()._reversed()
        worst = {block: [max(self._row_errors(block, 1))] for block in ("initial", "transitions", "final")}
        errors = worst | {"initial": worst["final"], "final": worst["initial"]}
        return self.replaced(self.lifting.derived(errors if self.lifting.bounds else None), **new.data)

    def _error_shares(self, block: str) -> tuple[int, Fraction]:
        """A weight's error is relative, but it may also be a difference of larger ones, as 1 − p is."""
        rows = (zip(m.rows, m.denominators, strict=True) for m in matrices_in(self.data[block]))
        sizes = (Fraction(max(map(abs, row.values())), below) for row, below in chain(*rows) if row)
        return 1, min(Fraction(1), max(sizes, default=Fraction(0)))

    @property
    def initial(self) -> Any:
        """The weight of starting in each state, as a row."""
        return self._sympy("initial")

    @property
    def final(self) -> Any:
        """The weight of ending in each state, as a column."""
        return self._sympy("final")

    def _arguments(self) -> dict[str, Any]:
        return {**super()._arguments(), "final": spell(self.field, self.data["final"].transposed(), 1)}

    def _document(self) -> Document:
        return [*super()._document(), Line("final = ", Grid(self.field, self.data["final"].transposed()))]

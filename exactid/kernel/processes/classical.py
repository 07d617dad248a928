"""What a hidden Markov model, a Mealy model and a weighted automaton mean."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol, read_list, read_matrix, read_object, read_symbol
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import WrongValue
from exactid.kernel.terms import IMAGINARY, scaled_row
from exactid.kernel.theorem import Rejected, require


def read_hmm(model: Any, ring: Ring) -> Process:
    """A state emits, then moves."""
    read_object(model, "a hidden Markov model", "type alphabet startprob transmat emissionprob")
    alphabet = read_alphabet(model["alphabet"])
    start = read_matrix(model["startprob"], ring, "startprob", 1)
    move = read_matrix(model["transmat"], ring, "transmat", start.width, start.width)
    emission = read_matrix(model["emissionprob"], ring, "emissionprob", start.width, len(alphabet))
    require_laws([start], "startprob")
    require_laws([move], "transmat")
    require_laws([emission], "emissionprob")
    ones = Matrix.constant(ring, 1, start.width)
    return Process(alphabet, start, [move], ones, emission, signs=[start, move, emission])


def read_mealy(model: Any, ring: Ring) -> Process:
    """transitions[a][i][j] is the probability of emitting a and going to j, from i."""
    read_object(model, "a Mealy model", "type alphabet startprob transitions")
    alphabet = read_alphabet(model["alphabet"])
    start = read_matrix(model["startprob"], ring, "startprob", 1)
    moves = read_transitions(model["transitions"], ring, len(alphabet), start.width)
    require_laws(moves, "transitions")
    require_laws([start], "startprob")
    return Process(alphabet, start, moves, Matrix.constant(ring, 1, start.width), signs=[start, *moves])


def read_automaton(model: Any, ring: Ring) -> Process:
    model = read_object(by_symbols(model, ring), "an automaton", "type alphabet initial transitions final")
    require(model["type"] == "automaton", "an automaton has another type")
    alphabet = read_alphabet(model["alphabet"])
    initial = read_matrix(model["initial"], ring, "initial", 1)
    moves = read_transitions(model["transitions"], ring, len(alphabet), initial.width)
    return Process(alphabet, initial, moves, read_matrix(model["final"], ring, "final", initial.width, 1))


def by_symbols(model: Any, ring: Ring) -> Any:
    """An automaton with `emissions` E has one matrix M, and each T(a) is diag(E[:, a])·M."""
    if not isinstance(model, dict) or "emissions" not in model:
        return model
    read_object(model, "an automaton", "type alphabet initial transitions emissions final")
    letters = len(read_alphabet(model["alphabet"]))
    emission = read_matrix(model["emissions"], ring, "emissions", None, letters)
    (move,) = read_transitions(model["transitions"], ring, 1, emission.height)
    plain = {key: value for key, value in model.items() if key != "emissions"}
    return {**plain, "transitions": tuple(move.scale_rows(emission.columns([a])) for a in range(letters))}


def read_alphabet(data: Any) -> list[Symbol]:
    alphabet = [read_symbol(symbol, "an alphabet") for symbol in read_list(data, "an alphabet")]
    require(len(set(alphabet)) == len(alphabet), "an alphabet repeats a symbol")
    return alphabet


def read_transitions(data: Any, ring: Ring, letters: int, size: int) -> list[Matrix]:
    return [read_matrix(m, ring, "transitions", size, size) for m in read_list(data, "transitions", letters)]


def require_laws(parts: Sequence[Matrix], what: str) -> None:
    """Row i of all the parts together is a probability law, wherever no parameter makes it negative."""
    require(parts, f"{what} is empty")
    for part in parts:
        if part.ring.imaginary and any(key & IMAGINARY for row in part.rows for key in row):
            raise Rejected(f"{what} has an entry that is not real")
        if place := part.negative_entry():
            raise WrongValue(
                f"{what} row {place[0]} column {place[1]} is {{}}, which is negative", part.entry(*place)
            )
    sums = reduce(Matrix.__add__, (part.row_sums() for part in parts))
    for i, total in enumerate(sums.rows):
        if total != scaled_row(sums.divisor, sums.denominators[i]):
            raise WrongValue(f"{what} row {i} sums to {{}}, not 1", sums.take([i]))

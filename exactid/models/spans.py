"""The part of a linear representation that its start leads to."""

from collections.abc import Iterator
from reprlib import repr as brief

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.linear import rref, solve
from exactid.inputs.reach import reachable
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes import conditions
from exactid.kernel.processes.ergodicity import change
from exactid.kernel.processes.process import Level, Process


def on_reached_states(process: Process) -> tuple[Process, list[int]]:
    """The process without the states that its start never leads to, and those that are left."""
    ahead = [set().union(*rows) for rows in zip(*map(views.supports, process.moves), strict=True)]
    states = sorted(reachable(views.support(process.initial), ahead.__getitem__))
    moves = [move.take(states).columns(states) for move in process.moves]
    start, emission = process.initial.columns(states), process.emission and process.emission.take(states)
    return Process(process.alphabet, start, moves, process.final.take(states), emission), states


def spanning_levels(field: Field, process: Process, start: Matrix) -> Iterator[Level]:
    """Length by length, words whose rows start·T(w) together span those of all words."""
    level, basis, letters = Level([()], start), start.take([]), range(len(process.alphabet))
    while level.words:
        yield level
        pivots = rref(field, stack([basis, level.vectors]).transposed())[1]
        fresh = [pivot - basis.height for pivot in pivots[basis.height :]]
        rows = field.lowest_terms(level.vectors.take(fresh))
        basis = stack([basis, rows])
        words = [(*level.words[i], a) for a in letters for i in fresh]
        level = Level(words, stack([rows.take([]), *(process.after(rows, a) for a in letters)]))


def on_reached_span(field: Field, process: Process) -> Process:
    """The same process in coordinates of the space that the rows of its words span."""
    basis, pivots = rref(field, stack([x.vectors for x in spanning_levels(field, process, process.initial)]))
    moves = [process.after(basis, a).columns(pivots) for a in range(len(process.alphabet))]
    return Process(process.alphabet, process.initial.columns(pivots), moves, basis @ process.final)


def require_stationary(field: Field, process: Process) -> None:
    """Each word must have the same weight at the start as one step later."""
    for words, rows in spanning_levels(field, process, process.initial @ change(process)):
        for word, gap in zip(words, (rows @ process.final).rows, strict=True):
            if gap:
                shown = brief([process.alphabet[a] for a in word])
                raise InputError(
                    f"the process is not stationary, so it has no reversal: the word {shown} has another "
                    "probability one step later than at the start; reverse stationary(model)"
                )


def fixed_start(field: Field, process: Process) -> Matrix:
    """The long-run average of a Markov model's start α. It is α − y·(M − I), for a y that makes it fixed."""
    moved = change(process)
    drift = solve(field, (moved @ moved).transposed(), (process.initial @ moved).transposed())
    if drift is None:
        raise RuntimeError("the start of a Markov model has no long-run average")
    return field.lowest_terms(process.initial - drift.transposed() @ moved)


def mirrored(field: Field, process: Process) -> Process:
    """The reversal of any stationary process: the transposes read a word from its end."""
    require_stationary(field, process)
    return conditions.mirrored(process.by_letters())

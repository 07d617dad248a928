"""Hiding steps of a Markov model and reversing it, with bounds on the errors of what results.

`Errors` bounds the error of an entry, row by row, for the start, for each move and for any emissions.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.ergodicity import total_step
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol
from exactid.models.silent import Endless, after_silence, split_steps, with_moves
from exactid.models.spans import fixed_start, on_reached_states, require_stationary


class Errors(NamedTuple):
    start: Fraction
    moves: Sequence[Fraction]
    emission: Sequence[Fraction]


class Constructed(NamedTuple):
    """`states` are the places in the old model of the states of the new one."""

    process: Process
    states: list[int]
    errors: Errors | None


def hidden(
    field: Field, whole: Process, letters: list[int], errors: Errors | None, names: Sequence[Symbol]
) -> Constructed:
    """With G = (I − H)⁻¹, a Mealy model's step becomes G·T(a).

    An HMM keeps the states that can emit a symbol that stays, and moves to the next that does emit one.
    If each row of the model is off by ε in all, then the law of how a hidden run ends is off by G·ε.
    """
    process, states = on_reached_states(whole)
    step, kept = split_steps(process, letters)
    alphabet = [process.alphabet[a] for a in kept]
    if process.emission:
        ends = (visible := process.emission.columns(kept).row_sums()).as_diagonal()
    else:
        ends = beside([process.moves[a] for a in kept])
    moves_off = whole_rows(field, process.moves, errors and [errors.moves[i] for i in states])
    emission_off = moves_off.times(0)
    if errors and process.emission:
        emission_off = whole_rows(field, [process.emission], [errors.emission[i] for i in states])
    try:
        solved = after_silence(field, step, beside([ends, moves_off + emission_off]), positive=True)
    except Endless as endless:
        raise InputError(
            f"the hidden steps can run for ever: from the state {names[states[endless.state]]!r} no other "
            "symbol is ever emitted; hide fewer symbols"
        ) from None
    off = solved.columns([ends.width])
    if not process.emission:
        result, left = on_reached_states(with_moves(process, kept, solved))
        new = errors and Errors(errors.start, capped(off.take(left)), [])
        return Constructed(result, [states[i] for i in left], new)
    left = [i for i, row in enumerate(visible.rows) if row]
    landing, move, scale = (
        solved.columns(left),
        process.moves[0].take(left),
        inverses(field, visible.take(left)),
    )
    emission = process.emission.take(left).columns(kept).scale_rows(scale)
    result = Process(
        alphabet, process.initial @ landing, [move @ landing], process.final.take(left), emission
    )
    new = errors and Errors(
        min(
            Fraction(1), errors.start * views.entry_count(process.initial) + capped(process.initial @ off)[0]
        ),
        capped(moves_off.take(left) + move @ off),
        capped(emission_off.take(left).scale_rows(scale).times(2)),
    )
    return Constructed(result, [states[i] for i in left], new)


def whole_rows(field: Field, parts: Sequence[Matrix], errors: list[Fraction] | None) -> Matrix:
    """A column with the most that each row is off by in all. A law with one entry is not off."""
    if errors is None:
        return Matrix.constant(field.ring, 0, parts[0].height)
    counts = [sum(map(len, rows)) for rows in zip(*map(views.supports, parts), strict=True)]
    return field.matrix(
        [[error * count if count > 1 else 0] for error, count in zip(errors, counts, strict=True)]
    )


def capped(column: Matrix) -> list[Fraction]:
    return [min(Fraction(1), x) for (x,) in column.fractions()]


def inverses(field: Field, column: Matrix) -> Matrix:
    """Of each entry that is not 0."""
    return field.matrix([[x.inverse() if x else 0] for (x,) in field.numbers(column)], 1)


def reversed_in_time(field: Field, process: Process, errors: Errors | None) -> Constructed:
    """By Bayes' rule, the step from i back to j has the probability π(j)·T(j, i)/π(i).

    A state with π(i) = 0 is never visited, and keeps its row. If π is off by e and T by d, then that
    probability is off by at most (2e + d)/(π(i) − e).
    """
    before, total = process.initial, total_step(process)
    gap = rounding_gap(process, errors)
    if gap is None:
        require_stationary(field, process)
        before, errors = fixed_start(field, process), None
    after = field.lowest_terms(before @ total)
    scale, column = inverses(field, after.transposed()), before.transposed()
    visited, size = views.support(after), process.size
    rows = [i if i in visited else size + i for i in range(size)]
    # A transpose joins the rows' denominators, of which π cancels most.
    flows = (field.lowest_terms(m.scale_rows(column)).transposed() for m in process.moves)
    moves = [
        stack([flow.scale_rows(scale), m]).take(rows) for flow, m in zip(flows, process.moves, strict=True)
    ]
    if errors:
        start = errors.start + (gap or 0)
        off = 2 * start + max(errors.moves)
        bounds = [
            off / max(off, x - start, Fraction(1, 10**900)) if x else own
            for x, own in zip(after.fractions()[0], errors.moves, strict=True)
        ]
        errors = Errors(start, bounds, errors.emission)
    result = Process(process.alphabet, after, moves, process.final, process.emission)
    return Constructed(result, list(range(size)), errors)


def rounding_gap(process: Process, errors: Errors | None) -> Fraction | None:
    """The most that a step changes an entry of the start by. None if rounding cannot explain that."""
    moved = process.initial @ total_step(process)
    if moved.equals(process.initial):
        return Fraction(0)
    if errors is None or views.support(moved) != views.support(process.initial):
        return None
    gap = max(map(abs, (moved - process.initial).fractions()[0]))
    return gap if gap <= errors.start * (process.size + 1) + max(errors.moves) * len(process.moves) else None

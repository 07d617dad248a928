"""Sums over runs of hidden steps. If H is one such step, they come to I + H + H² + … = (I − H)⁻¹."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from graphlib import TopologicalSorter
from itertools import chain

from exactid.fields.advice import give_values
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.linear import determinant, rref, solve
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.fixed_point import FixedPoint
from exactid.kernel.processes.process import Process
from exactid.models.spans import on_reached_span, on_reached_states

MAX_LOOP_STATES = 2000
SQUARINGS = 48


class Endless(Exception):
    """The sum does not converge on the loop through this state."""

    def __init__(self, state: int) -> None:
        self.state = state


def split_steps(process: Process, hidden: Sequence[int]) -> tuple[Matrix, list[int]]:
    """H, and the letters that stay."""
    if process.emission:
        step = process.moves[0].scale_rows(process.emission.columns(hidden).row_sums())
    else:
        step = reduce(Matrix.__add__, (process.moves[a] for a in hidden))
    return step, sorted(set(range(len(process.alphabet))) - set(hidden))


def hidden_in_any_process(field: Field, whole: Process, letters: Sequence[int], positive: bool) -> Process:
    """A step becomes (I − H)⁻¹·T(a). A loop may seem endless only in a direction that no word takes."""

    def without(process: Process) -> Process:
        step, kept = split_steps(process, letters)
        solved = after_silence(field, step, beside([process.moves[a] for a in kept]), positive)
        return with_moves(process, kept, solved)

    process = on_reached_states(whole.by_letters())[0]
    with suppress(Endless):
        return without(process)
    with suppress(Endless):
        return without(on_reached_span(field, process))
    if positive:
        raise InputError("the hidden steps can run for ever; hide fewer symbols")
    raise InputError(
        "the hidden steps can run for ever: the weights of their runs do not shrink, so they have no sum; "
        "hide fewer symbols, or hide them in minimize(model).model"
    )


def with_moves(process: Process, letters: Sequence[int], moves: Matrix) -> Process:
    """The process on these letters, whose matrices stand side by side."""
    size = process.size
    parts = [moves.columns(range(k * size, (k + 1) * size)) for k in range(len(letters))]
    return Process([process.alphabet[a] for a in letters], process.initial, parts, process.final)


def after_silence(field: Field, step: Matrix, ends: Matrix, positive: bool) -> Matrix:
    """(I − step)⁻¹·ends, loop by loop, so that a large sparse chain stays cheap.

    `positive` says that the step belongs to a Markov or quantum model. Its spectral radius is then at most
    1 and is an eigenvalue, so the sum converges exactly when the inverse exists.
    """
    ahead, rows = views.supports(step), [ends.take([i]) for i in range(step.height)]
    for states in loops(ahead):
        reached = set().union(*(ahead[i] for i in states))
        if not reached:
            continue
        own, found = step.take(states), stack([rows[i] for i in states])
        if later := sorted(reached.difference(states)):
            found += own.columns(later) @ stack([rows[j] for j in later])
        if not reached.isdisjoint(states):
            found = through_loop(field, own.columns(states), found, positive, states[0])
        for place, state in enumerate(states):
            rows[state] = field.lowest_terms(found.take([place]))
    return field.lowest_terms(stack([ends.take([]), *rows]))


def through_loop(field: Field, step: Matrix, ends: Matrix, positive: bool, state: int) -> Matrix:
    size = step.height
    if size > MAX_LOOP_STATES:
        raise InputError(
            f"hidden steps join {size:,} states in loops, and the limit is {MAX_LOOP_STATES:,}; hide less"
        )
    if not (positive or shrinks(field, step)):
        raise Endless(state)
    system = Matrix.identity(field.ring, size) - step
    if ends.width >= size:  # Lifting pays only for few right sides.
        reduced, pivots = rref(field, beside([system, ends]))
        if pivots != list(range(size)):
            raise Endless(state)
        return reduced.columns(range(size, reduced.width))
    # A singular system may still have a solution for these ends.
    solution = solve(field, system, ends) if determinant(field, system) else None
    if solution is None:
        raise Endless(state)
    return solution


def shrinks(field: Field, step: Matrix) -> bool:
    """Whether some power is proven to have a norm below 1."""
    step = field.lowest_terms(step)
    if any(x.parameters() for row in field.entries(step) for x in row.values()):
        raise InputError(
            "whether an automaton's hidden loops converge depends on its parameters; "
            f"{give_values()}, or give a MealyHMM"
        )
    real, imaginary = views.real_part(step), views.imaginary_part(step)
    if not imaginary.is_zero():
        step = stack([beside([real, imaginary]), beside([-imaginary, real])])
    power = FixedPoint.of(step, 8 * SQUARINGS)
    for _ in range(SQUARINGS):
        if not 1 <= power.norm() < 2**100:
            break
        power @= power
    return power.norm() < 1


def loops(ahead: Sequence[set[int]]) -> Iterator[list[int]]:
    """The sets of states that reach one another, each after all those that it leads to."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    tails, heads = [i for i, targets in enumerate(ahead) for _ in targets], list(chain.from_iterable(ahead))
    if not tails:
        return
    graph = coo_array(([1] * len(tails), (tails, heads)), shape=(len(ahead), len(ahead)))
    labels = connected_components(graph, connection="strong")[1].tolist()
    members: dict[int, list[int]] = {}
    for state, label in enumerate(labels):
        members.setdefault(label, []).append(state)
    order = {label: {labels[j] for i in own for j in ahead[i]} - {label} for label, own in members.items()}
    yield from (members[label] for label in TopologicalSorter(order).static_order())

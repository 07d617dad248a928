"""The unitary of a coined walk: a coin at each vertex, then a shift."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.field import join_all
from exactid.inputs.axes import Names
from exactid.inputs.containers import read_table
from exactid.inputs.labels import align
from exactid.inputs.lift import Block, Exact, Lifted, lift_amplitudes
from exactid.kernel.matrix import stack
from exactid.kernel.processes.quantum import gram, require_identity
from exactid.kernel.reading import Symbol
from exactid.models.arcs import Arc, Arcs
from exactid.models.base import as_input_error
from exactid.models.quantum_size import require_few_coordinates

MAX_DEGREE = 1_000


def coined_arguments(graph: Any, coin: Any, shift: str, parameters: Iterable[Any]) -> tuple[list[Arc], Exact]:
    """The arcs in order, and S·C."""
    arcs = Arcs(graph)
    require_few_coordinates(tail for tail, _ in arcs.arcs)
    shifts = {"flipflop": arcs.flipflop, "persistent": arcs.persistent}
    if not isinstance(shift, str) or shift.replace("-", "") not in shifts:
        raise InputError(f'shift is {brief(shift)}; give "flipflop" or "persistent"')
    targets = shifts[shift.replace("-", "")]()
    leaving: dict[Symbol, list[Arc]] = {}
    for arc in arcs.arcs:
        leaving.setdefault(arc[0], []).append(arc)
    lifted: dict[tuple[int, Any], Lifted] = {}
    coins = []
    for vertex, out in leaving.items():
        own = coin_at(coin, vertex)
        # Only a vertex's own coin can be labelled by its neighbours, or by its arcs.
        names = arc_names(own, out) if own is not coin else tuple(range(len(out)))
        if (id(own), names) not in lifted:
            lifted[id(own), names] = lift_coin(own, vertex, names, parameters)
        coins.append(lifted[id(own), names])
    field = join_all(each.field for each in lifted.values())
    blocks, before = [], 0
    for each in coins:
        blocks.append(
            field.embed(each.matrices[0], each.field).padded(
                before, len(targets) - before - each.matrices[0].width
            )
        )
        before += blocks[-1].height
    sources = sorted(range(len(targets)), key=targets.__getitem__)
    return arcs.arcs, Exact(field, stack(blocks).take(sources))


def coin_at(coin: Any, vertex: Symbol) -> Any:
    if not isinstance(coin, Mapping):
        return coin
    if vertex not in coin:
        raise InputError(f"coin has no entry for the vertex {vertex!r}; give one for each vertex")
    return coin[vertex]


def arc_names(coin: Any, arcs: list[Arc]) -> Names:
    """What the coin's labels are matched to: the arcs, their heads, or else their numbers."""
    heads, numbers = tuple(head for _, head in arcs), tuple(range(len(arcs)))
    if isinstance(coin, str):
        return numbers
    down, across = read_table(Block("coin", coin), keyed=True).labels
    labels = set(across or down or ())
    # The best fit, so that a slip in one label is reported. On a tie the earlier wins.
    best = max((heads, numbers, tuple(arcs)), key=lambda names: len(labels & set(names)))
    return best if labels & set(best) else numbers


def lift_coin(coin: Any, vertex: Symbol, names: Names, parameters: Iterable[Any]) -> Lifted:
    place, degree = f"the coin at vertex {vertex!r}", len(names)

    def require_unitary(lifted: Lifted) -> None:
        matrix = lifted.matrices[0]
        if matrix.shape != (degree, degree):
            raise InputError(
                f"{place} is {matrix.height} × {matrix.width}, but the vertex has {degree} arcs; "
                "give a dict with a coin of the right size for each vertex"
            )
        with as_input_error(lifted.field):
            require_identity(gram(matrix), f"{place} is not unitary: C*C")

    entries = named_coin(coin, degree, place) if isinstance(coin, str) else coin
    blocks, _ = align([Block(place, entries)], [("arcs", "arcs")], {"arcs": names})
    lifted = lift_amplitudes(blocks, require_unitary, parameters)
    require_unitary(lifted)
    return lifted


def named_coin(name: str, degree: int, place: str) -> list[list[Any]]:
    if degree > MAX_DEGREE:
        raise InputError(f"{place} would have {degree:,} rows; the limit is {MAX_DEGREE:,}")
    indices = range(degree)
    match name.lower():
        case "grover":
            return [[Fraction(2, degree) - (j == k) for k in indices] for j in indices]
        case "fourier":
            return [
                [f"exp(2*pi*I*{j * k % degree}/{degree})/sqrt({degree})" for k in indices] for j in indices
            ]
        case "hadamard" if degree.bit_count() == 1:
            return [[f"{(-1) ** (j & k).bit_count()}/sqrt({degree})" for k in indices] for j in indices]
        case "hadamard":
            raise InputError(
                f'{place} needs {degree} rows, and a Hadamard coin has 1, 2, 4, …; use "grover" or "fourier"'
            )
    raise InputError(f'coin is {brief(name)}; give "hadamard", "grover", "fourier" or a unitary matrix')

"""Quantum random walks, measured at every step."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line
from exactid.display.progress import progress
from exactid.fields.errors import InputError
from exactid.fields.writing import spell
from exactid.inputs.labels import align, require_shape
from exactid.inputs.lift import Block, Lifted, lift_amplitudes
from exactid.inputs.names import as_count, as_edges, as_names, counted
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.quantum import read_walk, require_unit_norm
from exactid.kernel.reading import Symbol
from exactid.models.base import as_input_error
from exactid.models.coins import coined_arguments
from exactid.models.process import ProcessModel
from exactid.models.quantum_hmm import QuantumHMM, density_matrix
from exactid.models.quantum_size import is_small_density, require_few_coordinates, require_small_step

MAX_STEPS = 10_000


class QuantumWalk(ProcessModel):
    """A walk on directed edges. Each step applies the unitary, then measures the tail of the edge.

    `edges` are (tail, head) pairs in the order of the unitary's rows. The unitary acts on column vectors,
    and `state` is a vector or a dict from edges to amplitudes. The symbols are the vertices, which
    `alphabet` may put in order.

    >>> import exactid as ex
    >>> hadamard = [["sqrt(2)/2", "sqrt(2)/2"], ["sqrt(2)/2", "-sqrt(2)/2"]]
    >>> walk = ex.QuantumWalk([(0, 1), (1, 0)], hadamard, ["cos(pi/8)", "sin(pi/8)"])
    >>> walk.probability([1])
    1/2 - sqrt(2)/4
    """

    type = "quantum-walk"

    def __init__(
        self, edges: Any, unitary: Any, state: Any, alphabet: Any = None, parameters: Iterable[Any] = ()
    ) -> None:
        pairs = as_edges(edges, "edges")
        graph = graph_data(pairs, alphabet)

        def hold(lifted: Lifted) -> None:
            matrix, vector = lifted.matrices
            require_shape("unitary", matrix, len(pairs), len(pairs), "edges")
            require_shape("state", vector, 1, len(pairs), "edges")
            self._hold(lifted.field, {**graph, "unitary": matrix, "state": vector}, {}, lifted.lifting)
            self.validated()

        blocks = [Block("unitary", unitary), Block("state", state_vector(state, pairs), 1)]
        blocks, _ = align(blocks, [("edges", "edges"), (None, "edges")], {"edges": pairs})
        hold(lift_amplitudes(blocks, hold, parameters))

    @classmethod
    def coined(
        cls,
        graph: Any,
        coin: Any = "hadamard",
        shift: str = "flipflop",
        state: Any = None,
        parameters: Iterable[Any] = (),
    ) -> QuantumWalk:
        """The walk U = S·C on both arcs of each edge of a networkx graph or an edge list.

        `coin` is "hadamard", "grover", "fourier", a unitary matrix, or a dict of those by vertex. `shift`
        is "flipflop" or "persistent". `state` is as for the constructor, and is the first arc by default.

        >>> import exactid as ex
        >>> square = [(0, 1), (1, 2), (2, 3), (3, 0)]
        >>> ex.QuantumWalk.coined(square, "hadamard", "persistent", state={(0, 1): 1}).probability([1, 2])
        1/4
        """
        arcs, unitary = coined_arguments(graph, coin, shift, parameters)

        def require_state(lifted: Lifted) -> None:
            require_shape("state", lifted.matrices[0], 1, len(arcs), "edges")
            with as_input_error(lifted.field):
                require_unit_norm(lifted.matrices[0])

        # Each distinct coin was checked, so their sum and its shift need no second reading or check.
        block = Block("state", state_vector({arcs[0]: 1} if state is None else state, arcs), 1)
        blocks, _ = align([block], [(None, "edges")], {"edges": arcs})
        require_state(start := lift_amplitudes(blocks, require_state, parameters))
        field = start.field.join(unitary.field)
        matrices = {
            "unitary": field.embed(unitary.matrix, unitary.field),
            "state": field.embed(start.matrices[0], start.field),
        }
        return cls.assemble(field, {**graph_data(arcs, None), **matrices}, {}, start.lifting)

    @property
    def edges(self) -> tuple[tuple[Symbol, Symbol], ...]:
        """The (tail, head) pairs, in the order of the unitary's rows."""
        vertices = self.alphabet
        return tuple((vertices[tail], vertices[head]) for tail, head in self.data["edges"])

    @property
    def unitary(self) -> Any:
        """The matrix U of one step, which acts on column vectors."""
        return self._sympy("unitary")

    @property
    def state(self) -> Any:
        """The amplitude of each edge at the start, as a column."""
        return self._sympy("state").T

    def position(self, steps: int, measured: bool = True) -> dict[Symbol, Any]:
        """The exact law of the position after some steps, measured at each step or only at the end.

        >>> import exactid as ex
        >>> walk = ex.QuantumWalk.coined([(i, (i + 1) % 8) for i in range(8)], shift="persistent")
        >>> walk.position(3)[1], walk.position(3, measured=False)[1]
        (3/8, 5/8)
        """
        steps = as_count(steps, "steps", MAX_STEPS)
        if measured and steps:
            process = self.process(self.field)
            law = advanced(process.initial, process.moves[0], steps - 1) @ process.endings
        else:
            wave = advanced(self.data["state"], self.data["unitary"].transposed(), steps).transposed()
            squares = wave.scale_rows(wave.conjugate()).transposed()
            law = squares @ Matrix(
                wave.ring, len(self.alphabet), [{tail: 1} for tail, _ in self.data["edges"]]
            )
        return {
            vertex: p.sympy() for vertex, p in zip(self.alphabet, self.field.numbers(law)[0], strict=True)
        }

    def as_start(self, row: Matrix) -> Matrix:
        return density_matrix(self.field, row, [tail for tail, _ in self.data["edges"]])

    def started_from(self, row: Matrix) -> ProcessModel:
        """A mixed state needs a QuantumHMM, or an automaton if there are too many edges for that."""
        if not is_small_density(len(self.data["edges"])):
            walk = self.process(self.field)
            return self._as_automaton(Process(walk.alphabet, row, walk.moves, walk.final, walk.emission))
        # The start has one block a vertex, so it is the same just before a measurement and just after it.
        return self._as_instrument(self.as_start(row))

    def _merged(self, groups: Mapping[Symbol, Sequence[int]]) -> ProcessModel:
        """Each vertex is still measured, which a walk on the merged vertices would not do."""
        if not is_small_density(len(self.data["edges"])):
            return super()._merged(groups)
        state = self.data["state"]
        rho = self.field.lowest_terms(state.transposed() @ state.conjugate())
        return self._as_instrument(rho)._merged(groups)

    def _as_instrument(self, rho: Matrix) -> ProcessModel:
        field, edges = self.field, self.data["edges"]
        kraus = tuple(
            (self.data["unitary"].scale_rows(field.matrix([[int(tail == vertex)] for tail, _ in edges])),)
            for vertex in range(len(self.alphabet))
        )
        data = {"alphabet": self.alphabet, "rho": rho, "kraus": kraus}
        return QuantumHMM.assemble(field, data, {}, self.lifting.derived()).validated()

    def _require_within_reach(self) -> None:
        tails = [tail for tail, _ in self.data["edges"]]
        require_few_coordinates(tails)
        require_small_step([self.data["unitary"]], tails)

    def _check(self) -> None:
        read_walk(self.claim(self.field), self.field.ring)

    def _arguments(self) -> dict[str, Any]:
        return {
            "alphabet": self.alphabet,
            "edges": self.edges,
            "unitary": spell(self.field, self.data["unitary"]),
            "state": spell(self.field, self.data["state"], 1),
        }

    def _document(self) -> Document:
        edges, vertices = self.edges, counted(len(self.alphabet), "vertex", "vertices")
        return [
            Heading(f"Quantum walk on {vertices} and {counted(len(edges), 'edge')}"),
            Line("unitary = ", Grid(self.field, self.data["unitary"], edges, edges)),
            Line("state = ", Grid(self.field, self.data["state"])),
        ]


def graph_data(pairs: Sequence[tuple[Symbol, Symbol]], alphabet: Any) -> dict[str, Any]:
    """The vertices, and the edges between their numbers."""
    vertices = tuple(dict.fromkeys(vertex for side in zip(*pairs, strict=True) for vertex in side))
    if alphabet is not None:
        ends, vertices = vertices, as_names(alphabet, "alphabet")
        if missing := [vertex for vertex in ends if vertex not in vertices]:
            raise InputError(f"alphabet lacks the vertex {missing[0]!r}; list every vertex")
    number = {vertex: i for i, vertex in enumerate(vertices)}
    return {"alphabet": vertices, "edges": tuple((number[tail], number[head]) for tail, head in pairs)}


def state_vector(state: Any, edges: list[tuple[Symbol, Symbol]]) -> Any:
    """A dict of amplitudes by edge as a vector. Among parallel edges it means the first."""
    if not isinstance(state, Mapping) or "shape" in state:
        return state
    place = {edge: i for i, edge in reversed(list(enumerate(edges)))}
    vector = [0] * len(edges)
    for edge, amplitude in zip(as_edges(list(state), "the keys of state"), state.values(), strict=True):
        if edge not in place:
            raise InputError(
                f"state has an amplitude on {edge!r}, which is not an edge; use (tail, head) pairs"
            )
        vector[place[edge]] = amplitude
    return vector


def advanced(row: Matrix, step: Matrix, count: int) -> Matrix:
    with progress("Walking", count) as advance:
        for _ in range(count):
            row = (row @ step).reduced()
            advance(1)
    return row

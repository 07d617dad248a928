"""From a model in a claim to its process, checking on the way that it is a valid model."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from exactid.kernel.charts import require_in_range
from exactid.kernel.processes.classical import read_automaton, read_hmm, read_mealy
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.quantum import read_quantum_hmm, read_quantum_walk
from exactid.kernel.reading import map_matrices, read_fraction, read_list, read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import chosen

MEANINGS: dict[str, Callable[[Any, Ring], Process]] = {
    "hmm": read_hmm,
    "mealy": read_mealy,
    "automaton": read_automaton,
    "quantum-walk": read_quantum_walk,
    "quantum-hmm": read_quantum_hmm,
}


def read_process(model: Any, ring: Ring) -> Process:
    kind = model.get("type") if isinstance(model, dict) else None
    return chosen(MEANINGS, kind, "a model's type")(model, ring)


def read_processes(claim: dict[str, Any], ring: Ring, count: int) -> list[Process]:
    return [read_process(model, ring) for model in read_list(claim["models"], "the list of models", count)]


def read_point(data: Any, ring: Ring) -> list[Fraction]:
    """A rational value for each parameter."""
    return [read_fraction(value, "the point") for value in read_list(data, "the point", len(ring.parameters))]


def processes_at(models: Sequence[Any], ring: Ring, point: Sequence[Fraction]) -> list[Process]:
    """Models that have been read, at a point where each must be valid, signs included."""
    require_in_range(point, ring)
    constants = ring.constants()
    specialised = map_matrices(models, lambda data: read_matrix(data, ring, "a matrix").at(point, constants))
    return [read_process(model, constants) for model in specialised]

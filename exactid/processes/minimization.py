"""What is the dimension of a process, and a representation of that size?"""

from typing import NamedTuple

from exactid.kernel.processes.process import Process
from exactid.models.classical import WeightedAutomaton
from exactid.models.process import ProcessModel, require_process
from exactid.results.certificate import Certificate
from exactid.results.minimization import Minimization
from exactid.search.proposal import Witness
from exactid.search.witnesses.reduction import reduce_to_minimal


class Origin(NamedTuple):
    """A model, its minimal form, and the witness that leads from one to the other."""

    model: ProcessModel
    reduced: Process
    witness: Witness


def origin(model: ProcessModel) -> Origin:
    """What `minimize` made is traced to its input, which may be all that shows it to be a process."""
    known: Origin | None = vars(model).get("_origin")
    return known or Origin(model, *reduce_to_minimal(model.process(model.field), model.field))


def minimize(a: ProcessModel) -> Minimization:
    """The `.dimension` of a model, and an equivalent weighted automaton `.model` with that many states.

    With parameters it is the generic dimension, and `.drop_conditions` says where it is less. The first
    talk's objects are `.suffixes`, `.prefixes`, `.V`, `.W`, `.x` and `.y`.

    >>> import exactid as ex
    >>> twins = ex.HMM(["1/3", "2/3"], [[0, 1], [1, 0]], [["1/4", "3/4"], ["1/4", "3/4"]], alphabet="ab")
    >>> result = ex.minimize(twins)
    >>> result.dimension, result.model.transitions
    (1, {'a': Matrix([[1/4]]), 'b': Matrix([[3/4]])})
    """
    field = require_process(a).field
    reduced, witness = reduce_to_minimal(a.process(field), field)
    automaton = as_automaton(reduced, a)
    vars(automaton)["_origin"] = vars(a).get("_origin") or Origin(a, reduced, witness)
    claim = {"kind": "minimal", "models": [a.claim(field), automaton.claim(field)]}
    return Minimization(a, automaton, Certificate(field, claim, witness), find_drop_conditions)


def as_automaton(process: Process, source: ProcessModel) -> WeightedAutomaton:
    """A process that was computed from a model, as a model."""
    field = source.field
    data = {
        "alphabet": process.alphabet,
        "transitions": tuple(map(field.lowest_terms, process.by_letters().moves)),
        "initial": field.lowest_terms(process.initial),
        "final": field.lowest_terms(process.final),
    }
    names = {"states": tuple(range(process.size))}
    return WeightedAutomaton.assemble(field, data, names, source.lifting.derived())


def find_drop_conditions(model: ProcessModel, dimension: int) -> object:
    from exactid.processes.families import drop_conditions

    return drop_conditions(model, dimension)

"""A model started from its stationary law."""

from numbers import Integral

from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import MARKOV_TYPES
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.quantum import MAX_QUANTUM_TERMS
from exactid.models.process import ProcessModel, require_process
from exactid.models.quantum_hmm import QuantumHMM
from exactid.processes.ergodicity import stationary_laws
from exactid.processes.minimization import as_automaton
from exactid.results.stationary import StationaryLaws

STARTS = {"hmm": "startprob", "mealy": "startprob", "automaton": "initial", "quantum-hmm": "rho"}


def stationary(model: ProcessModel, law: int | str | None = None) -> ProcessModel:
    """The model started from its stationary law. Raises if there are several and `law` does not choose.

    `law` is a place in `ergodic(model).stationary_laws`, or "limit" for the long-run average from the model's
    own start. An automaton comes back in minimal form. A walk's law is a mixed state, so it comes back as a
    QuantumHMM, or as a WeightedAutomaton if it has too many edges for that.

    >>> import exactid as ex
    >>> model = ex.HMM([1, 0], [["0.3", "0.7"], ["0.5", "0.5"]], [[1, 0], [0, 1]])
    >>> ex.stationary(model).startprob
    Matrix([[5/12, 7/12]])
    """
    found = stationary_laws(require_process(model))
    if isinstance(law, str) and law == "limit":
        found, law = found if found.count == 1 else stationary_laws(model, with_limit=True), None
    model, row = found.model, chosen_row(found, law)
    field, lifting = model.field, model.lifting.derived()
    if model.type in STARTS:
        data = {**model.data, STARTS[model.type]: found.start(row)}
        return model.assemble(field, data, model.names, lifting).validated()
    edges, unitary = model.data["edges"], model.data["unitary"]
    if len(edges) ** 4 > MAX_QUANTUM_TERMS:
        walk = model.process(field)
        return as_automaton(Process(walk.alphabet, row, walk.moves, walk.final, walk.emission), model)
    # The law has one block a vertex, so it is the same just before a measurement and just after it.
    kraus = tuple(
        (unitary.scale_rows(field.matrix([[int(tail == vertex)] for tail, _ in edges])),)
        for vertex in range(len(model.alphabet))
    )
    data = {"alphabet": model.alphabet, "rho": found.start(row), "kraus": kraus}
    return QuantumHMM.assemble(field, data, {}, lifting).validated()


def chosen_row(found: StationaryLaws, law: object) -> Matrix:
    claim = found.proof.claim
    laws: Matrix = claim.get("limit", claim["laws"])
    if "limit" in claim or (law is None and found.count == 1):
        return laws
    if law is None or (found.count > 1 and found.model.type not in MARKOV_TYPES):
        raise found.several()
    if isinstance(law, bool) or not isinstance(law, Integral) or not 0 <= int(law) < found.count:
        raise InputError(f'law is {describe(law)}; give "limit" or an integer from 0 to {found.count - 1}')
    return laws.take([int(law)])

"""Is a model the only one of its class and size, up to relabelling, that generates its process?"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from exactid.fields.errors import InputError
from exactid.kernel.processes.ergodicity import MARKOV_TYPES
from exactid.kernel.processes.identifiability import told_apart
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.subspace import emission_classes
from exactid.kernel.theorem import Rejected
from exactid.models.process import ProcessModel, require_process
from exactid.results.certificate import Certificate
from exactid.results.identifiability import Identifiability
from exactid.results.result import Verdict
from exactid.search.modular.minors import independence
from exactid.search.proposal import OutOfReach
from exactid.search.witnesses.reduction import MAX_DIMENSION, Stage, reduce_to_minimal
from exactid.search.witnesses.separation import zero_proposals
from exactid.search.witnesses.twins import Candidate, TwinSearch
from exactid.search.witnesses.uniqueness import anchors, kruskal


def identifiable(hmm: ProcessModel) -> Verdict:
    """Whether every equivalent model of the same class and size is a relabelling of this HMM or Mealy model.

    A no has a `.twin`. The answer may be undecided, and `.reason` then says what is known. For a model with
    parameters the question is whether they are identifiable, locally and for generic values.

    >>> import exactid as ex
    >>> model = ex.HMM(["0.8", "0.2"], [["0.3", "0.7"], ["0.5", "0.5"]], [["0.5", "0.5"], ["0.3", "0.7"]])
    >>> bool(ex.identifiable(model))
    True
    >>> ex.identifiable(model.as_mealy()).twin.startprob
    Matrix([[16/25, 9/25]])
    """
    if require_process(hmm).field.parameters:
        from exactid.processes.families import family_identifiability

        return family_identifiability(hmm)
    if hmm.type not in MARKOV_TYPES:
        raise InputError(
            f"a {type(hmm).__name__} keeps its process under changes of scale or phase, so it is never "
            "identifiable up to relabelling; give an HMM or MealyHMM, or compare two models with equivalent"
        )
    process = hmm.process(hmm.field)
    if process.size == 1:
        return proved(hmm, {"rule": "single-state"})
    twins = TwinSearch(process, hmm.field)
    if (result := first_twin(hmm, twins.quick())) is not None:
        return result
    if process.size > MAX_DIMENSION:
        reason = f"no simple twin was found, and the other tests take {MAX_DIMENSION:,} states"
        return Identifiability(None, hmm, None, reason)
    return by_linear_algebra(hmm, process, twins)


def by_linear_algebra(model: ProcessModel, process: Process, twins: TwinSearch) -> Identifiability:
    field, size = model.field, process.size
    reduced, witness = reduce_to_minimal(process, field)
    minimal = reduced.size == size
    known = [
        "the model is minimal" if minimal else f"the model has {size:,} states but dimension {reduced.size:,}"
    ]
    if process.emission:
        distinct = len(set(emission_classes(process))) == size
        invertible = independence(field, process.moves[0])
        if minimal and distinct and invertible:
            return proved(model, {"rule": "similarity", "minor": witness["minor"], "transmat": invertible})
        known.append("transmat is " + ("invertible" if invertible else "singular"))
        known.append("no two states emit alike" if distinct else "some states emit alike")
    stage = Stage(process, field)
    if not minimal and (result := first_twin(model, twins.hidden(stage))) is not None:
        return result
    if proof := (minimal and anchors(process)) or kruskal(stage):
        return proved(model, proof)
    return Identifiability(None, model, None, "no proof and no twin was found; " + ", ".join(known))


def proved(model: ProcessModel, witness: dict[str, Any]) -> Identifiability:
    claim = {"kind": "identifiable", "models": [model.claim(model.field)]}
    return Identifiability(True, model, Certificate(model.field, claim, witness))


def first_twin(model: ProcessModel, candidates: Iterable[Candidate]) -> Identifiability | None:
    field, process = model.field, model.process(model.field)
    for other, construction, states in candidates:
        if not told_apart(process, other):
            continue
        twin = with_parameters_of(other, model)
        claim = {"kind": "twin", "models": [model.claim(field), twin.claim(field)]}
        with suppress(OutOfReach):
            for word, witness, _ in zero_proposals(difference(process, twin.process(field)), field):
                if word is not None:
                    raise RuntimeError("a construction of twins changed the process")
                with suppress(Rejected):
                    certificate = Certificate(field, claim, witness)
                    return Identifiability(False, model, certificate, "", twin, construction, states)
    return None


def with_parameters_of(process: Process, model: ProcessModel) -> ProcessModel:
    moves = tuple(move.reduced() for move in process.moves)
    data = {**model.data, "startprob": process.initial.reduced()}
    if process.emission:
        data.update(transmat=moves[0], emissionprob=process.emission.reduced())
    else:
        data.update(transitions=moves)
    return model.assemble(model.field, data, model.names, model.lifting.derived())

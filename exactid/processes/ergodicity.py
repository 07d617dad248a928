"""Is a process ergodic, and what are its stationary laws?"""

from typing import Any

from exactid.fields.errors import InputError
from exactid.kernel.processes.ergodicity import MARKOV_TYPES, require_probabilities, total_step
from exactid.kernel.theorem import Rejected
from exactid.models.process import ProcessModel, require_process
from exactid.processes.minimization import Origin, as_automaton, origin
from exactid.results.certificate import Certificate
from exactid.results.ergodicity import Ergodicity
from exactid.results.stationary import StationaryLaws
from exactid.search.structure.support import closed_classes
from exactid.search.witnesses.fixed_vectors import class_laws, fixed_columns, fixed_rows, limit_and_drift


def ergodic(a: ProcessModel) -> Ergodicity:
    """Whether every shift-invariant event has probability 0 or 1. `.components` is 1 exactly when it is so.

    The result also gives the `.stationary_law`, or the extreme `.stationary_laws` where there are several.
    A weighted automaton must be known to be a process: have no negative entry, or come from `minimize`.

    >>> import exactid as ex
    >>> two_coins = ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], [["1/2", "1/2"], ["1/3", "2/3"]])
    >>> result = ex.ergodic(two_coins)
    >>> bool(result), result.components, result.stationary_laws
    (False, 2, (Matrix([[1, 0]]), Matrix([[0, 1]])))
    """
    field = require_process(a).field
    if a.type in MARKOV_TYPES and len(classes := closed_classes(total_step(a.process(field)))) == 1:
        claim: dict[str, Any] = {"kind": "ergodic", "models": [a.claim(field)], "components": 1}
        return Ergodicity(a, Certificate(field, claim, {"sink": classes[0][0]}), stationary_laws)
    source, reduced, witness = origin_of_process(a)
    fixed = fixed_columns(field, reduced)
    models = [source.claim(field)] + [a.claim(field)] * (source is not a)
    claim = {"kind": "ergodic", "models": models, "components": fixed["fixed"].height}
    return Ergodicity(a, Certificate(field, claim, {**witness, **fixed}), stationary_laws)


def origin_of_process(model: ProcessModel) -> Origin:
    found = origin(model)
    if found.model.type == "automaton":
        try:
            require_probabilities(found.model.process(model.field), found.reduced)
        except Rejected as reason:
            raise InputError(
                f"the automaton is not known to be a process: {reason}; give the HMM, Mealy or quantum model "
                "that it stands for"
            ) from None
    return found


def stationary_laws(model: ProcessModel, with_limit: bool = False) -> StationaryLaws:
    """Those of an automaton are taken in its minimal form, where every fixed row shows in the weights."""
    if model.type == "automaton":
        reduced = origin_of_process(model).reduced
        if reduced.size < len(model.names["states"]):
            model = as_automaton(reduced, model)
    field = model.field
    process = model.process(field)
    laws, witness = (class_laws if model.type in MARKOV_TYPES else fixed_rows)(field, process)
    claim = {"kind": "stationary", "models": [model.claim(field)], "laws": laws}
    if with_limit:
        claim["limit"], witness["drift"] = limit_and_drift(field, process, laws)
    return StationaryLaws(model, Certificate(field, claim, witness))

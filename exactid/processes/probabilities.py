"""Whether a model's weights are the probabilities of a process: known, assumed by the user, or refuted."""

from itertools import islice
from reprlib import repr as brief
from typing import Any

from exactid.display.document import Document, Line
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.kernel import views
from exactid.kernel.processes.ergodicity import require_probabilities
from exactid.kernel.processes.process import Process
from exactid.kernel.theorem import Rejected
from exactid.models.process import Origin, ProcessModel
from exactid.results.certificate import Certificate
from exactid.search.witnesses.reduction import reduce_to_minimal

TRIED_LENGTHS = 40
TRIED_TERMS = 2000


def origin_of_process(model: ProcessModel, assume_process: bool) -> tuple[Origin, dict[str, Any]]:
    """What `minimize` made is traced to its input, which may be all that shows it to be a process.

    With it comes the part of a claim that states the user's assumption, if that is needed.
    """
    found = model.origin or Origin(model, *reduce_to_minimal(model.process(model.field), model.field))
    if found.model.gives_probabilities:
        return found, {}
    process = found.model.process(model.field)
    wrong_sums, any_fault = (fault_of(process, found.reduced, assumed) for assumed in (True, False))
    if wrong_sums or (any_fault and not assume_process):
        vouch = (
            ""
            if wrong_sums
            else f", or vouch for it with {advice('assume_process=True', '--assume-process')}"
        )
        raise InputError(
            f"the automaton is not known to be a process: {any_fault}; give the HMM, Mealy or quantum model "
            f"that it stands for{vouch}"
        )
    # With parameters, the assumption also frees the answer from the signs of the entries.
    if any_fault or (assume_process and model.field.parameters):
        refuse_negative_words(process)
        return found, {"assume_process": True}
    return found, {}


def fault_of(process: Process, reduced: Process, assumed: bool) -> str:
    try:
        require_probabilities(process, reduced, assumed)
    except Rejected as reason:
        return str(reason)
    return ""


def refuse_negative_words(process: Process) -> None:
    """An assumption that a short word refutes is a mistake."""
    for words, vectors in islice(process.levels(), TRIED_LENGTHS):
        if place := (vectors @ process.final).negative_entry():
            word = brief([process.alphabet[a] for a in words[place[0]]])
            raise InputError(
                f"the automaton is not a process: the word {word} has a weight that is negative or not real"
            )
        if views.term_count(vectors) * len(process.alphabet) > TRIED_TERMS:
            return


def assumption_lines(certificate: Certificate | None) -> Document:
    if certificate is None or not certificate.claim.get("assume_process"):
        return []
    where = ", on some open set of values" if certificate.field.parameters else ""
    return [Line(f"Assumes that the automaton gives no word a negative weight{where}. That was not proved.")]

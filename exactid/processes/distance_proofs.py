"""Certificates for the distance between two models: exact where that is in reach, and bounds anywhere."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from exactid.fields.field import Field
from exactid.fields.memory import without_collection
from exactid.kernel import views
from exactid.kernel.processes.distance_bounds import sums_to_its_prefix
from exactid.kernel.processes.process import Process, aligned, difference
from exactid.models.base import common_field
from exactid.models.process import ProcessModel
from exactid.processes.rounding import errors_of
from exactid.results.attempts import first_accepted, surely_accepted
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach, Witness
from exactid.search.reach import MAX_DISTANCE_WORK, require_summable
from exactid.search.witnesses.separation import zero_proposals

# Up to this many words, adding them up costs less than asking whether the models agree.
FEW_WORDS = 64
# A rounded model's exact sum only gives bounds, so it is worth little work.
ROUNDED_SUM_WORK = MAX_DISTANCE_WORK // 100


def has_real_weights(a: ProcessModel, b: ProcessModel, field: Field) -> bool:
    processes = [model.process(field) for model in (a, b)] if field.imaginary else []
    matrices = (matrix for p in processes for matrix in (p.initial, *p.moves, p.final))
    return not field.parameters and all(map(views.is_real, matrices))


def exact_certificate(a: ProcessModel, b: ProcessModel, length: int) -> Certificate:
    """For the numbers as read. Raises `OutOfReach` if the words are too many."""
    field = common_field(a, b)
    claim = {"kind": "distance", "models": [a.claim(field), b.claim(field)], "length": length}
    process = difference(a.process(field), b.process(field))
    if length <= FEW_WORDS and len(process.alphabet) ** length <= FEW_WORDS:
        return Certificate(field, claim, None)
    if found := first_accepted(field, ((claim, each) for each in agreements(process, field, length))):
        return found
    require_summable(process, length)
    return Certificate(field, claim, None)


def agreements(process: Process, field: Field, length: int) -> Iterator[Any]:
    """Likely witnesses that every word up to the length has weight 0."""
    with suppress(OutOfReach):
        for word, witness, shortest in zero_proposals(process, field):
            if word is None:
                yield witness
            elif shortest and len(word) > length:
                yield {"below": len(word), "layers": witness}
            else:
                return


@without_collection
def bounds_certificate(
    a: ProcessModel, b: ProcessModel, length: int, *, as_read: bool = False, only_upper: bool = False
) -> Certificate:
    """Its values are the fractions "lower" and "upper", which is None if an automaton allows no bound.

    The models have real weights. Raises `OutOfReach` if one is rounded with no bound on its errors.
    """
    field, models = common_field(a, b), [a, b]
    claim = {"kind": "distance-bounds", "models": [a.claim(field), b.claim(field)], "length": length}
    if not as_read and (a.lifting.rounded or b.lifting.rounded):
        claim["errors"] = errors = [errors_of(model, field) for model in models]
        models = [
            m.source if item and "source" in item else m for m, item in zip(models, errors, strict=True)
        ]
    return surely_accepted(
        field, ((claim, proofs) for proofs in proof_lists(models, field, length, only_upper))
    )


def proof_lists(
    models: Sequence[ProcessModel], field: Field, length: int, only_upper: bool
) -> Iterator[list[Witness]]:
    from exactid.search.witnesses.events import has_cheap_steps, phases_proof, words_proof
    from exactid.search.witnesses.float_process import FloatProcess
    from exactid.search.witnesses.simulations import simulation_proof

    processes = aligned(*(model.process(field) for model in models))
    whole = {"method": "sum", "length": length, "witness": None}
    if not length or not processes[0].alphabet:
        yield [whole]
    if not only_upper:
        process = difference(*processes)
        yield from ([{**whole, "witness": each}] for each in agreements(process, field, length))
        with suppress(OutOfReach):
            require_summable(process, length, ROUNDED_SUM_WORK)
            yield [whole]
    pair = [FloatProcess(process, field) for process in processes]
    upper = simulation_proof(processes, pair, [model.is_markov for model in models], field, length)
    if only_upper or not has_cheap_steps(pair):
        yield [upper]
    words = words_proof(pair, length)
    if words["prefix"] + words["suffix"] == length:
        yield [upper, words]
    if all(m.gives_probabilities or sums_to_its_prefix(p) for m, p in zip(models, processes, strict=True)):
        yield [upper, words, *filter(None, [phases_proof(pair, field, length)])]
    yield [upper]

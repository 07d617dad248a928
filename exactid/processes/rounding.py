"""Answers about rounded models: from a proof for the numbers as read to one for all within the rounding.

A function that returns a certificate raises `OutOfReach`, with the reason, where it finds none.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import Any

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import difference
from exactid.kernel.processes.robust import robust_rank
from exactid.kernel.processes.rounding import Rounding
from exactid.kernel.theorem import Rejected
from exactid.models.process import ProcessModel
from exactid.models.weights import FEW_LETTERS, step_bits
from exactid.results.attempts import Attempt, first_accepted
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach, Word
from exactid.search.witnesses.sinks import sink_witness

# In states times squared bits: some tenths of a second.
MAX_EXACT_WORK = 10**11


def errors_of(model: ProcessModel, field: Field) -> dict[str, Any] | None:
    return require_bounded(model, model.errors(field.constants))


def require_bounded(model: ProcessModel, errors: dict[str, Any] | None) -> dict[str, Any] | None:
    if model.lifting.rounded and errors is None:
        raise OutOfReach(
            "a model was computed from a rounded one, with no bound on its errors; ask about the original"
        )
    return errors


def rounding_of(model: ProcessModel) -> Rounding:
    return roundings_of([model], model.field)[0]


def roundings_of(models: Sequence[ProcessModel], field: Field) -> list[Rounding]:
    grouped = models[0].grouped_with(field, *models[1:])
    for model, (_, errors) in zip(models, grouped, strict=True):
        require_bounded(model, errors)
    return [Rounding(model.process(field), errors) for model, errors in grouped]


def real_rounding(model: ProcessModel) -> Rounding:
    """For the searches in floats."""
    if not is_real_constant(model.field):
        raise OutOfReach("no margin for rounding is proved where there are parameters or complex numbers")
    return rounding_of(model)


def is_real_constant(field: Field) -> bool:
    return not field.parameters and not field.imaginary


def made_robust(
    model: ProcessModel, claim: dict[str, Any], witness: dict[str, Any], proofs: Iterable[Any], reason: str
) -> Certificate:
    """The claim with the errors of its first model. A second is a construction, and stands as it is."""
    errors = [errors_of(model, model.field), *[None] * (len(claim["models"]) - 1)]
    attempts = (({**claim, "errors": errors}, {**witness, "robust": proof}) for proof in proofs)
    if certificate := first_accepted(model.field, attempts):
        return certificate
    raise OutOfReach(reason)


def robust_minimal(model: ProcessModel, claim: dict[str, Any], witness: dict[str, Any]) -> Certificate:
    from exactid.search.witnesses.margins import rank_witness

    proof = rank_witness(real_rounding(model), model.field)
    return made_robust(model, claim, witness, [proof], "rounding could lower the dimension")


def robust_block_rank(model: ProcessModel, prefixes: Sequence[Word], suffixes: Sequence[Word]) -> int:
    """A rank that this block of the Hankel matrix keeps under any rounding."""
    from exactid.search.witnesses.margins import rank_witness

    with suppress(OutOfReach, Rejected):
        rounding = real_rounding(model)
        return robust_rank(rounding, rank_witness(rounding, model.field, prefixes, suffixes))
    return 0


def robust_identifiable(model: ProcessModel, exact: Certificate) -> Certificate:
    from exactid.search.witnesses.margins import uniqueness_witnesses
    from exactid.search.witnesses.rounded_blocks import block_witnesses

    rounding = real_rounding(model)
    proofs = chain(block_witnesses(rounding, model.field), uniqueness_witnesses(rounding, model.field))
    reason = "no proof of identifiability was found that holds for every model within the rounding"
    return made_robust(model, exact.claim, exact.witness, proofs, reason)


def robust_twin(model: ProcessModel, exact: Certificate) -> Certificate:
    return made_robust(model, exact.claim, exact.witness, [None], "rounding could explain the twin")


def robust_ergodic(model: ProcessModel, exact: Certificate) -> Certificate:
    """`model` is the first of the claim."""
    if not model.is_markov:
        raise OutOfReach("no margin for rounding is proved for an automaton's ergodicity")
    if exact.claim["components"] == 1:
        proofs: Iterable[Any] = [sink_witness(rounding_of(model))]
        reason = "its states hang together only by probabilities that rounding could make 0"
    else:
        from exactid.search.witnesses.margins import mixture_witnesses

        proofs = mixture_witnesses(real_rounding(model), model.field)
        reason = "no two components were found that are reached, and differ, by more than rounding"
    return made_robust(model, exact.claim, exact.witness, proofs, reason)


def stationary_errors(model: ProcessModel, law: Matrix) -> dict[str, Sequence[Fraction]]:
    """The errors of a Markov model once it starts from the law of a closed class, if a bound is found."""
    from exactid.search.witnesses.margins import stationary_error

    error = stationary_error(rounding_of(model), law, model.field)
    return {} if error is None else {**model.lifting.errors, "startprob": [error]}


def beyond_rounding(models: Sequence[ProcessModel], exact: Certificate) -> Certificate:
    """The certificate that some word's gap passes its rigorous bound."""
    field = exact.field

    def attempts() -> Iterator[Attempt]:
        claim = {**exact.claim, "errors": [errors_of(model, field) for model in models]}
        if not models[0].emits_symbols:
            # A fit starts almost surely from one state, and two fits seldom share its component.
            gap = difference(*(rounding.process for rounding in roundings_of(models, field)))
            (firsts,) = (gap.initial @ gap.endings).fractions()
            if largest := max(firsts):
                yield {**claim, "word": [gap.alphabet[firsts.index(largest)]], "shortest": True}, None
        yield claim, exact.witness
        # The shortest separating word may show only noise, while a longer one shows a real difference.
        if is_real_constant(field):
            yield from on_longer_words(models, field, claim)

    if certificate := first_accepted(field, attempts()):
        return certificate
    raise OutOfReach("no difference beyond rounding found")


def on_longer_words(models: Sequence[ProcessModel], field: Field, claim: dict[str, Any]) -> Iterator[Attempt]:
    from exactid.search.witnesses.noise import drawn_words, promising_words

    roundings = roundings_of(models, field)
    for search in (promising_words, drawn_words):
        for word in search(roundings, field):
            form = {"enclosed": True} if is_better_enclosed(models, field, len(word)) else {}
            yield {**claim, "word": word, "shortest": False, **form}, None


def is_better_enclosed(models: Sequence[ProcessModel], field: Field, length: int) -> bool:
    """Whether the exact weights of such a word would take long, and balls can stand in for them."""
    if length <= FEW_LETTERS or not field.is_rational:
        return False
    if not all(model.emits_symbols and model.source is model for model in models):
        return False
    processes = [model.process(field) for model in models]
    return max(process.size * (length * step_bits(process)) ** 2 for process in processes) > MAX_EXACT_WORK


def with_enclosures(
    models: Sequence[ProcessModel], field: Field, attempts: Iterable[Attempt]
) -> Iterator[Attempt]:
    """Before a difference with costly exact weights, those beyond rounding, which imply it."""
    for claim, witness in attempts:
        if "word" in claim and is_better_enclosed(models, field, len(claim["word"])):
            from exactid.search.witnesses.noise import is_promising

            with suppress(OutOfReach):
                robust = {**claim, "errors": [errors_of(model, field) for model in models], "enclosed": True}
                if is_promising(roundings_of(models, field), field, claim["word"]):
                    yield robust, witness
                yield from on_longer_words(models, field, robust)
        yield claim, witness

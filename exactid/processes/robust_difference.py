"""A word on which two models differ by more than their rounding can explain."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from exactid.fields.field import Field
from exactid.kernel.processes.process import difference
from exactid.models.process import ProcessModel
from exactid.models.weights import FEW_LETTERS, step_bits
from exactid.processes.rounding import errors_of, is_real_constant, roundings_of
from exactid.results.attempts import Attempt, first_accepted
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach

# In states times squared bits: some tenths of a second.
MAX_EXACT_WORK = 10**11


def beyond_rounding(models: Sequence[ProcessModel], exact: Certificate) -> Certificate:
    """The certificate that some word's gap passes its rigorous bound. Failing that, `OutOfReach`."""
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

"""The smallest model that is found, and the best reason why none is smaller."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import NamedTuple

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.realisation import REASONS
from exactid.kernel.theorem import Rejected
from exactid.search.forms import is_nonnegative
from exactid.search.proposal import Witness
from exactid.search.realisation.emissions import EmissionOperators, embedded
from exactid.search.realisation.fooling import fooling_set
from exactid.search.realisation.periods import period_reasons
from exactid.search.realisation.polytopes import invariant_polytopes
from exactid.search.realisation.shrinking import normalised, shrunk, with_emitting_states, without_mixtures
from exactid.search.witnesses.reduction import reduce_to_minimal, with_words

MAX_INVERTED_STATES = 150


class Realisation(NamedTuple):
    process: Process
    field: Field


class Reason(NamedTuple):
    states: float
    witness: Witness
    field: Field


class Bounds:
    """Cheap steps come first, and the search stops once the bounds meet."""

    def __init__(self, process: Process, field: Field, emitting: bool) -> None:
        self.process, self.field, self.emitting = process, field, emitting
        self.reduced, self.minimal = reduce_to_minimal(process, field)
        self.lower = Reason(self.reduced.size, {"rule": "dimension"}, field)
        self.best: Realisation | None = None

    @cached_property
    def _minor(self) -> Witness:
        return with_words(self.reduced, self.minimal["minor"])

    @property
    def is_open(self) -> bool:
        return self.lower.states < (self.best.process.size if self.best else inf)

    def narrow(self, raise_lower: bool = True) -> None:
        for step in self._steps(raise_lower):
            if isinstance(step, Reason):
                self.lower = max(self.lower, step, key=lambda reason: reason.states)
            elif self.best is None or step.process.size < self.best.process.size:
                self.best = step
            if not self.is_open:
                return

    @cached_property
    def _operators(self) -> EmissionOperators:
        return EmissionOperators(self.reduced, self.field)

    def _steps(self, raise_lower: bool) -> Iterator[Realisation | Reason]:
        field, small = self.field, self.reduced.size <= MAX_INVERTED_STATES
        for process in self.process, self.reduced:
            yield from self._models(process, field)
        if small and (found := self._operators.diagonalised()):
            yield from self._models(*found)
        if raise_lower:
            if self.emitting and self.reduced.size <= MAX_INVERTED_STATES // 3:
                for reason in self._operators.refutations(self._minor):
                    yield from self._checked(field, reason)
                    if self.lower.states > self.reduced.size:
                        break
            for larger, reason in period_reasons(self.reduced, field):
                yield from self._checked(larger, reason)
        for process in invariant_polytopes(self.reduced, field):
            yield from self._models(process, field)
        if raise_lower and small:
            yield from self._checked(field, fooling_set(self.reduced, self._minor))

    def _models(self, process: Process, field: Field) -> Iterator[Realisation]:
        if not is_nonnegative(process):
            return
        is_chain = process.final.equals(Matrix.constant(field.ring, 1, process.size))
        if self.emitting and process.emission and is_chain:
            yield Realisation(process, field)
            yield Realisation(without_mixtures(process, field), field)
        mealy = normalised(without_mixtures(process.by_letters(), field), field)
        for smaller in False, True:
            mealy = shrunk(mealy, field) if smaller else mealy
            found = without_mixtures(with_emitting_states(mealy, field), field) if self.emitting else mealy
            yield Realisation(found, field)

    def _checked(self, field: Field, reason: Witness) -> Iterator[Reason]:
        with suppress(Rejected):
            states = REASONS[reason["rule"]](embedded(self.reduced, self.field, field), reason)
            yield Reason(inf if states is None else states, reason, field)

"""A labelled Markov chain, from whichever file or graph, as a sparse hidden Markov model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.inputs.containers import Table
from exactid.inputs.floats import DOUBLE
from exactid.models.classical import HMM

STATE = "([0-9]{1,18})"
KINDS = {
    "CTMC": "a CTMC (continuous-time Markov chain)",
    "MDP": "an MDP (Markov decision process)",
    "POMDP": "a POMDP (partially observable Markov decision process)",
    "MA": "a Markov automaton",
    "IDTMC": "an interval DTMC",
}

Transition = tuple[int, int, Any]


@dataclass(frozen=True)
class Chain:
    """What a file says: the probability of each transition, and the labels of each state that has any.

    `digits` is the number of significant digits that an export in doubles was rounded at. `discrete` is
    false where nothing in the file tells a DTMC from a CTMC.
    """

    size: int
    values: dict[tuple[int, int], str]
    labelling: dict[int, frozenset[str]] = field(default_factory=dict)
    declared: frozenset[str] = frozenset()
    parameters: Sequence[str] = ()
    digits: int | None = None
    discrete: bool = True

    def model(self, symbols: Sequence[Any]) -> HMM:
        """The model in which state i emits symbols[i]. A deadlock with no move stays where it is."""
        transitions: list[Transition] = [(i, j, value) for (i, j), value in self.values.items()]
        transitions += [(state, state, 1) for state in self._stuck]
        start = [0] * self.size
        start[self._initial_state] = 1
        try:
            model = chain_model(start, transitions, symbols, sorted(set(symbols)), parameters=self.parameters)
        except InputError as error:
            raise InputError(self._in_terms_of_the_file(str(error))) from None
        # Text that holds all of a double is read as that double, with its own errors.
        return model.printed_at(self.digits) if self.digits and self.digits < DOUBLE.full_digits else model

    def require_every_state(self) -> None:
        """A state with no move, unless it is a declared deadlock, may mean lost lines."""
        if len(known := self._moving | self._stuck) < self.size:
            state = next(state for state in count() if state not in known)
            raise InputError(
                f"state {state} of {self.size} has no transition, so the file may be cut short; "
                "if the state is absorbing, give it a loop or the label deadlock"
            )

    def _in_terms_of_the_file(self, message: str) -> str:
        if match := re.match(r"transmat row (\d+) sums (to [^;]*);", message):
            rates = "" if self.discrete else f"; if they are rates, this is {KINDS['CTMC']}, and not a DTMC"
            return (
                f"the probabilities out of state {match[1]} sum {match[2]}; "
                f"correct them, or export them with more digits or as fractions{rates}"
            )
        return re.sub(r"^transmat row (\d+) column (\d+)", r"the transition from \1 to \2", message)

    @property
    def _initial_state(self) -> int:
        initial = sorted(state for state, held in self.labelling.items() if "init" in held)
        if not initial:
            raise InputError("no state has the label init; give it to the state where the chain starts")
        if len(initial) > 1:
            raise InputError(
                f"the chain has several initial states, {brief(initial)}, and no probabilities for them; "
                "leave the label init on one, or on a new state that moves to each"
            )
        return initial[0]

    @cached_property
    def _moving(self) -> set[int]:
        return {source for source, _ in self.values}

    @cached_property
    def _stuck(self) -> set[int]:
        return {state for state, held in self.labelling.items() if "deadlock" in held} - self._moving


def chain_model(
    start: Any, transitions: list[Transition], symbols: Sequence[Any], alphabet: Sequence[Any], **options: Any
) -> HMM:
    """The model in which state i always emits symbols[i]."""
    size, columns = len(symbols), {symbol: [place] for place, symbol in enumerate(alphabet)}
    emissions = Table(len(alphabet), [[1]] * size, [columns[symbol] for symbol in symbols])
    return HMM(start, {"shape": [size, size], "entries": transitions}, emissions, alphabet, **options)


def require_dtmc(kind: str, evidence: str) -> None:
    if kind.upper() != "DTMC":
        name = KINDS.get(kind.upper(), f"a model of type {shorten(kind)!r}")
        raise InputError(f"this is {name}, by {evidence}; export a DTMC (discrete-time Markov chain) instead")

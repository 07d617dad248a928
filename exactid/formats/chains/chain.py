"""A labelled Markov chain, from whichever file or graph, as a sparse hidden Markov model."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.models.classical import HMM

BOOKKEEPING = frozenset({"init", "deadlock"})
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
    """What a file says. `labelling` has the labels of each state that has any.

    `discrete` is false where nothing in the file tells a DTMC from a CTMC.
    """

    size: int
    transitions: list[Transition]
    labelling: dict[int, frozenset[str]]
    declared: frozenset[str]
    parameters: Sequence[str] = ()
    discrete: bool = True

    @property
    def shown(self) -> frozenset[str]:
        """The labels that some state shows by default."""
        return frozenset[str]().union(*set(self.labelling.values())) - BOOKKEEPING

    def model(self, labels: Iterable[str] | None) -> HMM:
        """A state's symbol is the sorted tuple of its observed labels, so that files match by name."""
        observed = self.shown if labels is None else self._chosen(labels)
        transitions = self.transitions + self._deadlock_loops()
        symbol = {held: tuple(sorted(held & observed)) for held in set(self.labelling.values())}
        symbols: list[tuple[str, ...]] = [()] * self.size
        for state, held in self.labelling.items():
            symbols[state] = symbol[held]
        start = [0] * self.size
        start[self._initial_state()] = 1
        try:
            return chain_model(start, transitions, symbols, sorted(set(symbols)), parameters=self.parameters)
        except InputError as error:
            raise InputError(self._in_terms_of_the_file(str(error))) from None

    def _in_terms_of_the_file(self, message: str) -> str:
        if match := re.match(r"transmat row (\d+) sums (to [^;]*);", message):
            rates = "" if self.discrete else f"; if they are rates, this is {KINDS['CTMC']}, and not a DTMC"
            return (
                f"the probabilities out of state {match[1]} sum {match[2]}; "
                f"correct them, or export them with more digits or as fractions{rates}"
            )
        return re.sub(r"^transmat row (\d+) column (\d+)", r"the transition from \1 to \2", message)

    def _chosen(self, labels: Iterable[str]) -> frozenset[str]:
        chosen = list(labels) if isinstance(labels, Iterable) and not isinstance(labels, str) else [labels]
        for label in chosen:
            if not isinstance(label, str) or label not in self.declared:
                known = listed(self.declared - BOOKKEEPING)
                raise InputError(f"the chain has no label {brief(label)}; choose from {known}")
        return frozenset(map(str, chosen))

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

    def _deadlock_loops(self) -> list[Transition]:
        """A declared deadlock stays where it is. Any other state with no move may mean lost lines."""
        moving = {source for source, _, _ in self.transitions}
        stuck = {state for state, held in self.labelling.items() if "deadlock" in held} - moving
        if len(known := moving | stuck) < self.size:
            state = next(state for state in count() if state not in known)
            raise InputError(
                f"state {state} of {self.size} has no transition, so the file may be cut short; "
                "if the state is absorbing, give it a loop or the label deadlock"
            )
        return [(state, state, 1) for state in stuck]


def chain_model(
    start: Any, transitions: list[Transition], symbols: Sequence[Any], alphabet: Sequence[Any], **options: Any
) -> HMM:
    """The model in which state i always emits symbols[i]."""
    size, letter = len(symbols), {symbol: place for place, symbol in enumerate(alphabet)}
    emissions = [(state, letter[symbol], 1) for state, symbol in enumerate(symbols)]
    return HMM(
        start,
        {"shape": [size, size], "entries": transitions},
        {"shape": [size, len(alphabet)], "entries": emissions},
        alphabet,
        **options,
    )


def require_dtmc(kind: str, evidence: str) -> None:
    if kind.upper() != "DTMC":
        name = KINDS.get(kind.upper(), f"a model of type {shorten(kind)!r}")
        raise InputError(f"this is {name}, by {evidence}; export a DTMC (discrete-time Markov chain) instead")


def require_same_labels(chains: dict[Path, Chain]) -> None:
    """Chains that differ only in what their files happen to label must not be called different."""
    for path, chain in chains.items():
        for other_path, other in chains.items():
            if extra := chain.shown - other.declared:
                common = frozenset.intersection(*(each.declared for each in chains.values())) - BOOKKEEPING
                mend = (
                    f"compare them on their common labels with --labels {','.join(sorted(common))}"
                    if common
                    else "they have no label in common, so rename the labels of one"
                )
                raise InputError(f"{path} has labels that {other_path} lacks ({listed(extra)}); {mend}")


def listed(labels: Collection[str]) -> str:
    return shorten(", ".join(sorted(labels)), 400) or "none"

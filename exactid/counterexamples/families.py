"""Endless families of models, in the order of the greatest denominator among their entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

from exactid.inputs.names import as_count
from exactid.models.classical import HMM
from exactid.models.star import Star

MAX_SIZE = 30

# A slot lists its values whose greatest denominator is at most the given one.
Row = tuple[Fraction, ...]
Slot = Callable[[int], Iterator[Row]]


@dataclass(frozen=True)
class Family:
    """Each way to fill some slots, made into a candidate. It can be iterated again and again."""

    slots: Sequence[Slot]
    build: Callable[[Sequence[Row]], Any]
    endless: bool = True

    def __iter__(self) -> Iterator[Any]:
        for level in count(1) if self.endless else [1]:
            yield from map(self.build, fillings(self.slots, level, False))


def fillings(slots: Sequence[Slot], level: int, reached: bool) -> Iterator[tuple[Row, ...]]:
    """Those in which some denominator is the level itself, unless an earlier slot has `reached` it."""
    if not slots:
        if reached:
            yield ()
        return
    for row in slots[0](level):
        fresh = reached or any(x.denominator == level for x in row)
        yield from ((row, *rest) for rest in fillings(slots[1:], level, fresh))


def fractions(level: int) -> Iterator[Fraction]:
    """Those from 0 to 1, simplest first."""
    for below in range(1, level + 1):
        yield from (x for above in range(below + 1) if (x := Fraction(above, below)).denominator == below)


def laws(size: int, positive: bool, level: int, mass: Fraction = Fraction(1)) -> Iterator[Row]:
    if positive and mass * level < size:
        return
    if size == 1:
        if mass.denominator <= level:
            yield (mass,)
        return
    for last in fractions(level):
        if last <= mass and (last or not positive):
            yield from ((*rest, last) for rest in laws(size - 1, positive, level, mass - last))


def loadings(positive: bool, level: int) -> Iterator[Row]:
    for x in fractions(level):
        if x < 1 and (x or not positive):
            yield from [(x,), (-x,)] if x and not positive else [(x,)]


def as_size(value: Any, place: str, limit: int = MAX_SIZE) -> int:
    return as_count(value, place, limit, least=1)


def hmm_slots(states: int, symbols: int, positive: bool) -> list[Slot]:
    return [partial(laws, size, positive) for size in [states] * (states + 1) + [symbols] * states]


def hmm_of(rows: Sequence[Row]) -> HMM:
    states = len(rows[0])
    return HMM(rows[0], rows[1 : states + 1], rows[states + 1 : 2 * states + 1])


def hmms(states: int = 2, symbols: int = 2, *, positive: bool = False) -> Family:
    """All HMMs of one size with rational entries; with `positive`, those that have no zero.

    >>> import exactid as ex
    >>> from itertools import islice
    >>> [model.probability([0]) for model in islice(ex.counterexamples.hmms(1, 2), 5)]
    [1, 0, 1/2, 2/3, 1/3]
    """
    states, symbols = as_size(states, "states"), as_size(symbols, "symbols")
    return Family(hmm_slots(states, symbols, positive), hmm_of, states * symbols > 1)


def hmm_pairs(states: int | tuple[int, int] = 2, symbols: int = 2, *, positive: bool = False) -> Family:
    """All ordered pairs of such HMMs. `states` is one number for both, or a pair of numbers.

    >>> import exactid as ex
    >>> a, b = next(iter(ex.counterexamples.hmm_pairs((1, 3))))
    >>> len(a.states), len(b.states)
    (1, 3)
    """
    sizes = states if isinstance(states, tuple | list) and len(states) == 2 else (states, states)
    (first, second), symbols = (as_size(size, "states") for size in sizes), as_size(symbols, "symbols")
    slots = hmm_slots(first, symbols, positive) + hmm_slots(second, symbols, positive)
    return Family(
        slots, lambda rows: (hmm_of(rows), hmm_of(rows[2 * first + 1 :])), first * second * symbols > 1
    )


def stars(size: int = 3, *, positive: bool = False) -> Family:
    """All stars with `size` rational loadings strictly between −1 and 1; with `positive`, between 0 and 1.

    >>> import exactid as ex
    >>> next(iter(ex.counterexamples.stars(2, positive=True))).alpha
    Matrix([[1/2, 1/2]])
    """
    return Family(
        [partial(loadings, positive)] * as_size(size, "size"), lambda rows: Star([x for (x,) in rows])
    )

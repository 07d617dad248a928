"""Models that refute four plausible guesses, each with its certified verdicts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactid.counterexamples.families import as_size
from exactid.display.document import Document, Heading, Line, Part
from exactid.examples import qubit_process
from exactid.fields.errors import InputError
from exactid.inputs.lift import lift_number
from exactid.models.base import Model
from exactid.models.classical import HMM
from exactid.processes.equivalence import equivalent
from exactid.processes.minimization import minimize
from exactid.results.certificate import Certificate
from exactid.results.result import Result

MAX_STATES = 1000
HALF = Fraction(1, 2)


class Example(Result):
    """Some `.models`, which unpacking gives too, with the `.verdicts` on them and their `.certificates`.

    `.verdict` and `.certificate` are the first of those, which is the main one.

    >>> import exactid as ex
    >>> a, b = example = ex.counterexamples.longest_agreement(2, 2)
    >>> bool(ex.verify(example.certificate, against=[a, b]))
    True
    """

    def __init__(
        self, title: str, story: Sequence[Part], models: Sequence[Model], verdicts: Sequence[Result]
    ) -> None:
        super().__init__(models, verdicts[0].certificate)
        self.verdict = verdicts[0]
        """The first of them, which is the main one. `.certificate` is its certificate."""
        self.verdicts = tuple(verdicts)
        """The certified results that show what the example claims."""
        self._title, self._story = title, story

    @property
    def certificates(self) -> tuple[Certificate, ...]:
        """The certificates of the `verdicts`."""
        return tuple(verdict.proof for verdict in self.verdicts)

    def __iter__(self) -> Iterator[Model]:
        return iter(self.models)

    def _summary(self) -> Document:
        shown = [line for item in (*self.models, self.verdict) for line in item._document()]
        return [Heading(self._title), Line(*self._story), *shown]

    def _proof(self) -> Document:
        others = [line for verdict in self.verdicts[1:] for line in (*verdict._summary(), *verdict._proof())]
        return [*self.verdict._proof(), *others]

    def _facts(self) -> dict[str, Any]:
        return {
            "models": [model.to_json() for model in self.models],
            "verdicts": [verdict.to_json() for verdict in self.verdicts],
        }


def unit(place: int, size: int) -> list[int]:
    return [int(j == place) for j in range(size)]


def longest_agreement(first: int, second: int) -> Example:
    """HMMs with these numbers of states that first differ on a word of length first + second − 1.

    No pair of those sizes agrees for longer unless it is equivalent.

    >>> import exactid as ex
    >>> verdict = ex.counterexamples.longest_agreement(4, 6).verdict
    >>> bool(verdict), len(verdict.word), verdict.shortest
    (False, 9, True)
    """
    m, n = as_size(first, "first", MAX_STATES), as_size(second, "second", MAX_STATES)
    coins = [[Fraction(3, 4), Fraction(1, 4)], [Fraction(1, 4), Fraction(3, 4)]]
    marked = [(time - n + 2) % m == 0 for time in range(max(m, n))]
    cycle = HMM(unit(0, m), [unit((i + 1) % m, m) for i in range(m)], [coins[x] for x in marked[:m]], "ab")
    steps = [unit(min(i + 1, n - 1), n) for i in range(n)]
    path = HMM(unit(0, n), steps, [*(coins[x] for x in marked[: n - 1]), coins[0]], "ab")
    story = (
        "The first model goes round a cycle on which one state is biased the other way. The second copies it "
        "until it has just passed that state, and then stays put. They part when the cycle comes round again."
    )
    title = f"a pair that first differs at length {m + n - 1:,}"
    return Example(title, [story], [cycle, path], [equivalent(cycle, path)])


def equivalent_not_bisimilar() -> Example:
    """Two equivalent HMMs that no merging of states relates.

    The further verdicts show that the first's start state differs from each start state of the second.
    Bisimilar states would generate the same process.

    >>> import exactid as ex
    >>> [bool(verdict) for verdict in ex.counterexamples.equivalent_not_bisimilar().verdicts]
    [True, False, False]
    """
    late = HMM(unit(0, 3), [[0, HALF, HALF], unit(1, 3), unit(2, 3)], [unit(a, 3) for a in range(3)], "abc")

    def early(start: Sequence[Any]) -> HMM:
        return HMM(start, [unit(j, 4) for j in (2, 3, 2, 3)], [unit(a, 3) for a in (0, 0, 1, 2)], "abc")

    mixed = early([HALF, HALF, 0, 0])
    verdicts = [equivalent(late, other) for other in (mixed, early(unit(0, 4)), early(unit(1, 4)))]
    story = (
        "Both emit a and then, by a fair coin, b or c for ever. The first tosses it after the a and the "
        "second before it, so neither start state of the second behaves as that of the first."
    )
    return Example("equivalent, but not bisimilar", [story], [late, mixed], verdicts)


def fools_floats(tolerance: Any = "1e-9") -> Example:
    """Two different HMMs whose probabilities of every word, of any length, are closer than the tolerance.

    >>> import exactid as ex
    >>> a, b = example = ex.counterexamples.fools_floats(1e-12)
    >>> bool(example.verdict), ex.greatest_gap(a, b, 10).gap < 1e-12
    (False, True)
    """
    bound = lift_number(tolerance, "tolerance")
    if bound.imag or bound <= 0:
        raise InputError("tolerance must be a positive number, such as 1e-9")
    leak = Fraction(1, 10)
    while bound < 10 * leak:
        leak /= 10 if bound * 10**100 > leak else 10**100
    fair = HMM([1], [[1]], [[HALF, HALF]], "ab")
    leaky = HMM([1, 0], [[1 - leak, leak], [0, 1]], [[HALF, HALF], [1, 0]], "ab")
    story: list[Part] = [
        "The second coin sticks at a for ever, with probability ε = ",
        leak,
        " at each step. No word's probability moves by more than ε, so a test with this tolerance finds the "
        "models equal. Yet the second almost surely ends in a run of a, and the first never does.",
    ]
    return Example("different, by less than the tolerance", story, [fair, leaky], [equivalent(fair, leaky)])


def quantum_advantage() -> Example:
    """A process of one qubit that no classical model with two states generates: its dimension is 3.

    >>> import exactid as ex
    >>> (qubit,) = example = ex.counterexamples.quantum_advantage()
    >>> example.verdict.dimension, qubit.probability("000")
    (3, 1126953/9765625)
    """
    qubit = qubit_process()
    story = (
        "A qubit is measured weakly and then rotated. A hidden Markov model has at least as many states as "
        "its process has dimensions, so two classical states cannot do what this qubit does."
    )
    return Example("one qubit, more than two classical states", [story], [qubit], [minimize(qubit)])

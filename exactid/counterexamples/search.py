"""Try a conjecture on one candidate after another."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from itertools import islice
from os import cpu_count
from typing import Any, NamedTuple

from exactid.counterexamples.families import hmm_pairs, hmms, stars
from exactid.display.document import Document, Heading, Line
from exactid.display.progress import progress
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.names import as_count, counted
from exactid.models.base import Model
from exactid.results.certificate import Certificate
from exactid.results.result import Result, Verdict, recording

FAMILIES: dict[str, Callable[[], Iterable[Any]]] = {"hmms": hmms, "hmm_pairs": hmm_pairs, "stars": stars}
MAX_BUDGET = 10**15
BATCH = 16


class Outcome(NamedTuple):
    """`holds` is None for an undecided verdict. `verdicts` are kept only where the conjecture fails."""

    holds: bool | None
    verdicts: Sequence[Result] = ()
    error: Exception | None = None


class Conjecture:
    """The user's predicate. It reaches other processes by value, so that lambdas and closures work."""

    def __init__(self, predicate: Callable[..., Any]) -> None:
        self.predicate = predicate

    def __call__(self, candidates: Iterable[Any]) -> list[Outcome]:
        """The outcomes up to the first that ends the search."""
        outcomes = []
        for candidate in candidates:
            try:
                outcomes.append(self._outcome(candidate))
            except Exception as error:  # It counts only if no earlier candidate ends the search.
                return [*outcomes, Outcome(False, error=error)]
            if outcomes[-1].holds is False:
                break
        return outcomes

    def _outcome(self, candidate: Any) -> Outcome:
        with recording() as results:
            answer = self.predicate(*as_arguments(candidate))
        if answer is None:
            raise InputError("the conjecture returned None; make it return True, False or a verdict")
        if isinstance(answer, Verdict) and not answer.decided:
            return Outcome(None)
        return Outcome(True) if answer else Outcome(False, [r for r in results if r.certificate is not None])

    def __getstate__(self) -> bytes:
        import cloudpickle  # type: ignore[import-untyped]

        try:
            return bytes(cloudpickle.dumps(self.predicate))
        except Exception as error:
            raise InputError(
                f"the conjecture cannot be sent to another process ({error}); use a ThreadPoolExecutor"
            ) from error

    def __setstate__(self, state: bytes) -> None:
        import cloudpickle

        self.predicate = cloudpickle.loads(state)


class Finding(Verdict):
    """Yes with a `.counterexample`; undecided if the budget held none; no if a finite family holds none.

    It is also undecided if a finite family ran out, and some of its candidates were left undecided.
    `.verdicts` are the certified results that the conjecture computed on the counterexample, in order, and
    `.certificates` are theirs. `.tried` counts the candidates, and `.skipped` those left undecided.

    >>> import exactid as ex
    >>> finding = ex.find_counterexample(lambda model: ex.minimize(model).dimension <= 2, "hmms", budget=20)
    >>> finding.verdict, finding.tried, finding.counterexample
    ('undecided', 20, None)
    """

    def __init__(
        self,
        answer: bool | None,
        tried: int,
        skipped: int,
        reason: str = "",
        counterexample: Any = None,
        verdicts: Sequence[Result] = (),
    ) -> None:
        models = [item for item in as_arguments(counterexample) if isinstance(item, Model)]
        super().__init__(answer, models, verdicts[-1].certificate if verdicts else None, reason)
        self.counterexample = counterexample
        """The first candidate on which the conjecture is false, or None."""
        self.verdicts = tuple(verdicts)
        """The certified results that the conjecture computed on it, in order."""
        self.tried = tried
        """The number of candidates that were tried."""
        self.skipped = skipped
        """The number of those on which the conjecture was undecided."""

    @property
    def certificates(self) -> tuple[Certificate, ...]:
        """The certificates of the `verdicts`."""
        return tuple(verdict.proof for verdict in self.verdicts)

    def _summary(self) -> Document:
        skipped = []
        if self.skipped:
            skipped.append(Line(f"The conjecture was undecided on {counted(self.skipped, 'candidate')}."))
        if not self._answer:
            return [Heading(self.reason if self.decided else f"undecided: {self.reason}"), *skipped]
        lines: Document = [Heading(f"counterexample: candidate number {self.tried:,}"), *skipped]
        for item in as_arguments(self.counterexample):
            lines += item._document() if isinstance(item, Model) else [Line(describe(item))]
        return [*lines, Line(f"It comes with {counted(len(self.verdicts), 'certified verdict')}.")]

    def _proof(self) -> Document:
        lines = [line for verdict in self.verdicts for line in (*verdict._summary(), *verdict._proof())]
        return [*lines, Line("The conjecture's own logic is Python code, which no certificate covers.")]

    def _facts(self) -> dict[str, Any]:
        return {
            "tried": self.tried,
            "skipped": self.skipped,
            "models": [model.to_json() for model in self.models],
            "verdicts": [verdict.to_json() for verdict in self.verdicts],
        }


def find_counterexample(
    conjecture: Callable[..., Any],
    family: Iterable[Any] | str,
    budget: int = 10_000,
    executor: Executor | None = None,
) -> Finding:
    """The first of at most `budget` candidates on which the conjecture fails.

    `family` is `hmms`, `hmm_pairs` or `stars` of `exactid.counterexamples`, or its name for the default size,
    or any iterable. A candidate that is a tuple is spread over the conjecture's arguments. An executor
    changes only the time that the search takes.

    >>> import exactid as ex
    >>> finding = ex.find_counterexample(lambda model: ex.ergodic(model), ex.counterexamples.hmms(2, 2))
    >>> finding.counterexample.transmat, finding.verdicts[0].components
    (Matrix([
    [1, 0],
    [0, 1]]), 2)
    """
    if not callable(conjecture):
        raise InputError(
            f"the conjecture is {describe(conjecture)}; give a function that is true where it holds"
        )
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"the executor is {describe(executor)}; give a concurrent.futures.Executor")
    budget = as_count(budget, "budget", MAX_BUDGET)
    candidates = candidates_of(family)
    tried = skipped = 0
    trials = run(Conjecture(conjecture), islice(candidates, budget), executor)
    with progress("Candidates", budget) as advance, closing(trials):
        for tried, (candidate, outcome) in enumerate(trials, 1):
            if outcome.error is not None:
                outcome.error.add_note(
                    f"The conjecture raised this on candidate number {tried}:\n{candidate!r}"
                )
                raise outcome.error
            if outcome.holds is False:
                return Finding(True, tried, skipped, "", candidate, outcome.verdicts)
            skipped += outcome.holds is None
            advance(1)
    if any(True for _ in candidates):
        return Finding(None, tried, skipped, f"none within the budget of {counted(budget, 'candidate')}")
    return Finding(None if skipped else False, tried, skipped, f"none in the whole family of {tried:,}")


def candidates_of(family: Any) -> Iterator[Any]:
    if isinstance(family, str):
        family = FAMILIES.get(family, family)
    if callable(family) and family in FAMILIES.values():
        family = family()
    if isinstance(family, str) or not isinstance(family, Iterable):
        raise InputError(
            f"the family is {describe(family)}; give one of {', '.join(FAMILIES)} from "
            "exactid.counterexamples, or an iterable of models"
        )
    return iter(family)


def as_arguments(candidate: Any) -> tuple[Any, ...]:
    return candidate if isinstance(candidate, tuple) else (candidate,)


def run(
    conjecture: Conjecture, candidates: Iterator[Any], executor: Executor | None
) -> Generator[tuple[Any, Outcome], None, None]:
    """Each candidate with its outcome, in the family's order however the workers finish."""
    if executor is None:
        yield from ((candidate, conjecture([candidate])[0]) for candidate in candidates)
        return
    waiting: deque[tuple[list[Any], Future[list[Outcome]]]] = deque()
    try:
        while True:
            while len(waiting) < 4 * (cpu_count() or 1) and (batch := list(islice(candidates, BATCH))):
                waiting.append((batch, executor.submit(conjecture, batch)))
            if not waiting:
                return
            batch, future = waiting.popleft()
            yield from zip(batch, future.result(), strict=False)
    finally:
        for _, future in waiting:
            future.cancel()

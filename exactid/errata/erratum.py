"""A claim that fails as printed, and the computation that shows it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Symbolic
from exactid.display.prose import say
from exactid.display.shown import Explanation, Shown
from exactid.results.certificate import Certificate
from exactid.results.result import Result


class Counterexample(Shown):
    """What was computed. Each of its `values` is also an attribute, and one exists only if every check held.

    >>> import exactid as ex
    >>> found = ex.errata.rank()
    >>> found.rank, all(ex.verify(certificate) for certificate in found.certificates)
    (2, True)
    """

    def __init__(self, erratum: Erratum) -> None:
        self.erratum = erratum
        """The entry that was checked."""
        self.values: dict[str, Any] = {}
        """The computed values, by name."""
        self._findings: Document = []

    def check(self, holds: object, *finding: Any, **values: Any) -> None:
        """Record a finding, once it is seen to hold, and keep the values that it rests on."""
        if not holds:
            raise RuntimeError(f"a check of the counterexample {self.erratum.name!r} failed")
        self._findings.append(say(*(Symbolic(x) if hasattr(x, "free_symbols") else x for x in finding)))
        self.values.update(values)
        vars(self).update(values)

    @property
    def certificates(self) -> list[Certificate]:
        """Those of all the results among the values."""
        return [result.certificate for result in self._results() if result.certificate]

    def _results(self) -> list[Result]:
        listed = (value if isinstance(value, list) else [value] for value in self.values.values())
        return [item for items in listed for item in items if isinstance(item, Result)]

    def explain(self) -> Explanation:
        """The counterexample, followed by the proof of each result in it."""
        proofs = (value.explain() for value in self.values.values() if isinstance(value, Result))
        return Explanation([*self._document(), *(block for proof in proofs for block in proof._document())])

    def _document(self) -> Document:
        return [*self.erratum.statement(), Heading("Counterexample, computed and checked"), *self._findings]


@dataclass(frozen=True, repr=False)
class Erratum(Shown):
    """A claim as `printed`, and as `corrected`. Calling it computes and checks a counterexample.

    >>> import exactid as ex
    >>> ex.errata.probability.place, ex.errata.probability().probability
    ('slide 22', 1/2)
    """

    name: str
    """Its name in `exactid.errata`."""
    talk: str
    """The source that makes the claim."""
    place: str
    """Where in that source the claim stands."""
    title: str
    """What fails, in a line."""
    printed: Explanation
    """The claim as it was printed."""
    corrected: Explanation
    """The claim as it should be."""
    compute: Callable[[Counterexample], None]
    """The function that computes the counterexample. Call the entry itself to run it."""

    def __call__(self) -> Counterexample:
        found = Counterexample(self)
        self.compute(found)
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return listed_erratum, (self.name,)

    def statement(self) -> Document:
        """The lines that show the claim and its correction."""
        return [
            Heading(self.title),
            Line(f"In {self.talk}, {self.place}."),
            *self.printed._document(),
            *self.corrected._document(),
        ]

    def _document(self) -> Document:
        return [*self.statement(), Line(f"Call errata.{self.name}() for a checked counterexample.")]


ERRATA: list[Erratum] = []


def listed_erratum(name: str) -> Erratum:
    return next(entry for entry in ERRATA if entry.name == name)


def erratum(
    talk: str, place: str, title: str, printed: list[Part], corrected: list[Part]
) -> Callable[[Callable[[Counterexample], None]], Erratum]:
    """List a function that checks a counterexample as an erratum of its name."""

    def register(compute: Callable[[Counterexample], None]) -> Erratum:
        claim = Explanation([say("As printed: ", *printed)])
        mend = Explanation([say("What holds: ", *corrected)])
        ERRATA.append(Erratum(compute.__name__, talk, place, title, claim, mend, compute))
        return ERRATA[-1]

    return register

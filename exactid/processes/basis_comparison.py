"""The comparison of Schönhuth (2009): two models, on the basis words of the first."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table, Word
from exactid.display.prose import say
from exactid.kernel.processes.process import aligned
from exactid.models.process import ProcessModel, comparison_field
from exactid.processes.equivalence import equivalent
from exactid.processes.hankel_basis import BasisWords, Letters, hankel_matrix
from exactid.processes.minimization import minimize
from exactid.processes.wording import hankel_words
from exactid.results.result import Verdict


class Comparison(Verdict):
    """What `BasisSearch.compare` returns. The verdict and certificate are those of `equivalent`."""

    def __init__(self, checks: Sequence[tuple[Line, bool]], equivalence: Verdict) -> None:
        answer = bool(equivalence) if equivalence.decided else None
        super().__init__(answer, equivalence.models, equivalence.certificate, equivalence.reason)
        if equivalence.lifted is not equivalence:
            self.lifted = Comparison(checks, equivalence.lifted)
        self.equivalence = equivalence
        """The result of `equivalent` for the two models."""
        self._checks = checks
        self.checks = tuple(passed for _, passed in checks)
        """For each test of the comparison that was reached, whether the models passed it."""

    def _summary(self) -> Document:
        rows: list[list[Part | Line]] = [[test, "yes" if passed else "no"] for test, passed in self._checks]
        heading = {"yes": "identical", "no": "not identical", "undecided": f"undecided: {self.reason}"}
        return [
            Heading(heading[self.verdict]),
            say(
                "Models are identical, or equivalent, if no word separates them by having a different weight "
                "in each. Here $v$ and $w$ run over the first model's basis suffixes and prefixes, and $s$ "
                "is a symbol."
            ),
            Table(["test", "passed"], rows),
            *self.equivalence._summary()[1:],
        ]

    def _proof(self) -> Document:
        return [
            hankel_words(),
            say(
                "The basis search on the first model gives suffixes $vᵢ$ and prefixes $wⱼ$ for which the "
                "matrix $V$, with $p(wⱼvᵢ)$ in row $i$ and column $j$, is invertible and has that rank. For "
                "a symbol $s$, let $W(s)$ have $p(wⱼsvᵢ)$ there. Let $x$ be the column of the $p(vᵢ)$, let "
                "$r$ be the row of the $p(wⱼ)$, and let $yᵀ = r·V⁻¹$. These few weights fix all others."
            ),
            say(
                "To see why, let $q(w)$ be the column of the $p(wvᵢ)$, so that $q(ε) = x$. The Hankel "
                "column of any $w$ is a combination of those of the $wⱼ$, say with the coefficients $c$. "
                "Reading that in the rows $vᵢ$, $svᵢ$ and $ε$ gives $q(w) = Vc$, $q(ws) = W(s)·c$ and "
                "$p(w) = rc$. So"
            ),
            say("$q(ws) = W(s)·V⁻¹·q(w)$ and $p(w) = yᵀq(w)$,"),
            say(
                "which gives the weight of any word, symbol by symbol. If the second model has the same "
                "dimension and the same $V$, then the columns $wⱼ$ are independent in its Hankel matrix "
                "too, and are as many as its rank. So they are a basis there, and the same formulas hold. "
                "So the models are identical exactly when they pass every test (Schönhuth 2009)."
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        return {"checks": self.checks}


def compare(model: ProcessModel, basis: BasisWords, other: ProcessModel) -> Comparison:
    checks = []
    for check in comparison_checks(model, basis, other):
        checks.append(check)
        if not check[1]:
            break
    equivalence = equivalent(model, other)
    if equivalence.decided and bool(equivalence) != checks[-1][1]:
        raise RuntimeError("the comparison and the certified verdict disagree")
    return Comparison(checks, equivalence)


def comparison_checks(
    model: ProcessModel, basis: BasisWords, other: ProcessModel
) -> Iterator[tuple[Line, bool]]:
    field = comparison_field(model, other)
    processes = aligned(model.process(field), other.process(field))
    prefixes, suffixes = basis

    def agree(rows: Sequence[Letters], columns: Sequence[Letters]) -> bool:
        first, second = (hankel_matrix(field, process, rows, columns) for process in processes)
        return first.equals(second)

    own, dimension = len(prefixes), minimize(other).dimension
    yield Line(f"the dimensions, {own} and {dimension}, are equal"), own == dimension
    yield say("the weights $p(wv)$ agree"), agree(suffixes, prefixes)
    for letter, symbol in enumerate(processes[0].alphabet):
        yield (
            say("the weights $p(wsv)$ agree, for $s = $", Word([symbol])),
            agree(suffixes, [(*w, letter) for w in prefixes]),
        )
    yield say("the weights $p(v)$ and $p(w)$ agree"), agree(suffixes, [()]) and agree([()], prefixes)

"""Do two models generate the same process?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from exactid.display.document import Document, Grid, Heading, Line, Name, Part
from exactid.display.prose import say
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.fields.memory import without_collection
from exactid.fields.values import point_in_symbols
from exactid.kernel.processes.process import Process, aligned, difference
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel, comparison_field
from exactid.processes.robust_difference import beyond_rounding, with_enclosures
from exactid.processes.separation import EnclosedSeparation, Separation
from exactid.processes.wording import NOTHING_PROVED, representation_words, side_by_side_words
from exactid.results.attempts import Attempt, surely_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.forms import has_longer_entries
from exactid.search.proposal import OutOfReach, Proposal
from exactid.search.structure.relabelling import find_relabelling
from exactid.search.witnesses.separation import zero_proposals

if TYPE_CHECKING:
    from exactid.processes.basis_change import BasisChange

SHOWN_STATES = 12


class Nearest(NamedTuple):
    """A close matching of two models' states."""

    relabelling: dict[Symbol, Symbol]
    """A dict from the first model's states to the second's."""
    difference: Any
    """The largest gap between two corresponding entries under that relabelling."""


class Equivalence(Verdict):
    """What `equivalent` returns."""

    def __init__(
        self,
        answer: bool | None,
        models: Sequence[ProcessModel],
        certificate: Certificate | None,
        reason: str = "",
    ) -> None:
        super().__init__(answer, models, certificate, reason)
        self.pair = tuple(models)
        """The two models that were compared."""

    @property
    def _claim(self) -> dict[str, Any]:
        return self.certificate.claim if self.certificate else {}

    @property
    def word(self) -> tuple[Symbol, ...] | None:
        """A word on which the models differ. For densities it lists components, which are not observed."""
        return tuple(self._claim["word"]) if "word" in self._claim else None

    @property
    def shortest(self) -> bool:
        """Whether it is proved that the models agree on every word shorter than `word`."""
        return bool(self._claim.get("shortest"))

    @cached_property
    def probabilities(self) -> tuple[Any, ...] | None:
        """The weight of `word` in each model."""
        return self._separation.probabilities() if self._separation else None

    @cached_property
    def point(self) -> dict[Any, Any] | None:
        """Values of the parameters at which both models are valid and differ on `word`."""
        return point_in_symbols(self.proof.field, self._claim["point"]) if "point" in self._claim else None

    @cached_property
    def relabelling(self) -> dict[Symbol, Symbol] | None:
        """The state of the second model that each state of the first is, if they differ by nothing else."""
        if self._claim.get("kind") != "relabelled":
            return None
        return self._by_name(self.proof.values["relabelling"])

    @cached_property
    def basis_change(self) -> BasisChange | None:
        """For two quantum walks: the change of basis inside the vertices, if they differ by nothing else.

        It may come with a global phase and with conjugation. Raises `InputError` if it is out of reach.
        """
        if self.verdict != "yes":
            return None
        from exactid.processes.basis_change import find_basis_change

        return find_basis_change(*self.pair)

    @cached_property
    def _shown_change(self) -> BasisChange | None:
        """Printing does not wait for a long search."""
        if self.pair[0].type == "quantum-walk":
            from exactid.processes.basis_change import is_quick

            with suppress(InputError):
                return self.basis_change if is_quick(self.pair[0]) else None
        return None

    @property
    def nearest(self) -> Nearest | None:
        """For classical models of one type and size: a close match of states, and the gap that it leaves.

        It is None for other models, and where there are parameters or complex entries.
        """
        if self._nearest is None:
            return None
        order, gap = self._nearest
        return Nearest(self._by_name(order), gap.sympy())

    @cached_property
    def _nearest(self) -> tuple[list[int], Number] | None:
        from exactid.processes.nearest import nearest

        return nearest(*self.pair)

    @cached_property
    def _separation(self) -> Separation | None:
        if self.word is None:
            return None
        if self.pair[0].emits_symbols:
            return (EnclosedSeparation if "enclosed" in self._claim else Separation)(self.pair, self.proof)
        from exactid.processes.components import Contrast

        return Contrast(self.pair, self.proof)

    @cached_property
    def _closeness(self) -> tuple[int, Fraction] | None:
        """For two fits, "different" says little. This is worked out only when it is shown."""
        if self.verdict == "yes" or (self.decided and not self.rounded):
            return None
        from exactid.processes.distance_bounds import closeness

        return closeness(*self.pair)

    def _by_name(self, order: Sequence[int]) -> dict[Symbol, Symbol]:
        first, second = (model.names["states"] for model in self.pair)
        return {name: second[j] for name, j in zip(first, order, strict=True)}

    def _summary(self) -> Document:
        if self.verdict == "yes":
            return self._agreement()
        lines: Document = [Heading(f"undecided: {self.reason}")]
        if self._separation:
            lines = self._separation.summary()
        if self.rounded and self._nearest is not None:
            order, gap = self._nearest
            lines.append(Line("The nearest relabelling of states: ", *arrows(self._by_name(order))))
            lines.append(Line("Under it, the largest difference of an entry: ", gap))
        if self._closeness:
            from exactid.processes.distance_bounds import in_words

            lines.append(Line(in_words(self.pair[0], *self._closeness)))
        return lines

    def _agreement(self) -> Document:
        scope = " for all values of the parameters" if self.proof.field.parameters else ""
        lines: Document = [Heading(f"equivalent{scope}")]
        if self.relabelling:
            lines.append(
                Line("The models differ only by a relabelling of states: ", *arrows(self.relabelling))
            )
        if self._shown_change:
            lines.append(self._shown_change._headline())
        return lines

    def _proof(self) -> Document:
        if not self.decided:
            return [NOTHING_PROVED]
        if self._separation:
            return self._separation.proof()
        if self.relabelling is not None:
            return [
                Line(
                    "Under this relabelling every entry of one model equals that of the other. "
                    "So their hidden paths match one to one, with equal weights."
                )
            ]
        if change := self._shown_change:
            return [*change._document()[1:], *change._proof()]
        field, witness = self.proof.field, self.proof.witness
        closed = (
            "Each column of $B$ lives on states that emit alike, and the transition matrix maps it into $U$. "
            "So each $T(s)$ maps $U$ into itself."
            if witness["graded"]
            else "Each $T(s)$ maps $U$ into itself, as multiplying out shows."
        )
        return [
            representation_words(*self.pair),
            side_by_side_words(),
            say(
                "There are infinitely many words to check. The idea is to find one subspace $U$ that holds "
                "all their columns $T(w)·f$, and that $π$ sends to 0. Let $U$ be the column space of this "
                "matrix, which has a row for each state of both models:"
            ),
            say("$B = $", Grid(field, witness["basis"])),
            say("1. $U$ holds $f$."),
            say(f"2. {closed}"),
            say("3. $π·B = 0$."),
            say("By 1 and 2, $U$ holds $T(w)·f$ for every word $w$. By 3, the difference is 0 on each."),
        ]

    def _facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "word": self.word,
            "shortest": self.shortest,
            "probabilities": None,
            "relabelling": self.relabelling and list(self.relabelling.items()),
            **(self._separation.facts() if self._separation else {}),
        }
        if all(model.type == "quantum-walk" for model in self.pair):
            facts["basis_change"] = self._shown_change and self._shown_change.to_json()
        if self.point is not None:
            facts["point"] = {symbol.name: str(value) for symbol, value in self.point.items()}
        if self.rounded and self.verdict != "yes" and self._nearest is not None:
            order, gap = self._nearest
            facts["nearest"] = {"relabelling": list(self._by_name(order).items()), "difference": str(gap)}
        if self._closeness:
            facts["distance"] = {"length": self._closeness[0], "upper": str(self._closeness[1])}
        return facts


class ImpliedDifference(Equivalence):
    """The no for the numbers as read, implied by one beyond rounding. Its proof is made on demand."""

    def __init__(self, models: Sequence[ProcessModel]) -> None:
        super().__init__(False, models, None)
        del self.certificate

    @cached_property
    def certificate(self) -> Certificate:  # type: ignore[override]
        return compare_exactly(self.pair[0], self.pair[1]).proof


def arrows(relabelling: dict[Symbol, Symbol]) -> list[Part]:
    pairs = islice(relabelling.items(), SHOWN_STATES)
    parts: list[Part] = [part for old, new in pairs for part in (", ", Name(old), " → ", Name(new))]
    if len(relabelling) > SHOWN_STATES:
        parts.append(f", … ({len(relabelling):,} states)")
    return parts[1:]


def equivalent(a: ProcessModel, b: ProcessModel) -> Equivalence:
    """Whether two models give every word the same probability; with parameters, for all their values.

    The result is a verdict. A no has a separating `.word` and its `.probabilities`; a yes has the
    `.relabelling` if the models differ by nothing else.

    >>> import exactid as ex
    >>> fair = ex.HMM([1], [[1]], [["1/2", "1/2"]], alphabet="ab")
    >>> mixture = ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], [[1, 0], [0, 1]], alphabet="ab")
    >>> result = ex.equivalent(fair, mixture)
    >>> bool(result), result.word, result.probabilities
    (False, ('a', 'a'), (1/4, 1/2))
    """
    lifted = compare_exactly(a, b, may_enclose=True)
    if not lifted.rounded or lifted.verdict != "no":
        return lifted
    if "enclosed" in lifted.proof.claim:
        lifted.lifted = ImpliedDifference([a, b])
        return lifted
    try:
        result = Equivalence(False, [a, b], beyond_rounding([a, b], lifted.proof))
    except OutOfReach as limit:
        result = Equivalence(None, [a, b], None, str(limit))
    result.lifted = lifted
    return result


@without_collection
def compare_exactly(a: ProcessModel, b: ProcessModel, may_enclose: bool = False) -> Equivalence:
    """The answer for the models as they were lifted, whether or not they are rounded."""
    field = comparison_field(a, b, densities=True)
    tried = attempts(a, b, field)
    if may_enclose and (a.lifting.rounded or b.lifting.rounded):
        tried = with_enclosures([a, b], field, tried)
    try:
        certificate = surely_accepted(field, tried)
    except OutOfReach as limit:
        return Equivalence(None, [a, b], None, str(limit))
    return Equivalence(certificate.claim["kind"] != "different", [a, b], certificate)


def attempts(a: ProcessModel, b: ProcessModel, field: Field) -> Iterator[Attempt]:
    models = [a.claim(field), b.claim(field)]
    first, second = aligned(a.process(field), b.process(field))
    if a.has_states_like(b) and (order := find_relabelling(first, second)) is not None:
        yield {"kind": "relabelled", "models": models}, order
    for letters, witness, shortest in proposals(first, second, field):
        if letters is None:
            yield {"kind": "equivalent", "models": models}, witness
            continue
        word = [first.alphabet[letter] for letter in letters]
        claim: dict[str, Any] = {"kind": "different", "word": word, "shortest": shortest}
        if field.parameters:
            from exactid.search.parametric.points import separating_point

            claim["point"] = separating_point([a, b], field, word)
            if claim["point"] is None:
                raise OutOfReach(
                    "they differ as functions, but no valid parameter values were found at which they do"
                )
        yield {**claim, "models": models}, witness


def proposals(first: Process, second: Process, field: Field) -> Iterator[Proposal]:
    """The search writes the later states in terms of the earlier. That is far shorter if the model with the
    longer entries, which likely arose from the other, comes first.
    """
    if not has_longer_entries(second, first):
        yield from zero_proposals(difference(first, second), field)
        return
    order = [*range(second.size, second.size + first.size), *range(second.size)]
    for word, witness, shortest in zero_proposals(difference(second, first), field):
        if witness is not None:
            witness.update(basis=witness["basis"].take(order), dual=witness["dual"].columns(order))
        yield Proposal(word, witness, shortest)

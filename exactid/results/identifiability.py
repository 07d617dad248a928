"""The answer to "is this model identifiable?"."""

from collections.abc import Sequence
from typing import Any

from exactid.display.document import Document, Heading, Line, Name, Part, Table, Word
from exactid.inputs.names import counted
from exactid.models.process import ProcessModel
from exactid.results.certificate import Certificate
from exactid.results.minimization import MAX_SHOWN_STATES, MAX_SHOWN_WORDS
from exactid.results.result import Verdict

# For each rule of the kernel: what it checked, and why that suffices.
RULES = {
    "single-state": (
        "The model has one state.",
        "Its parameters are the probabilities of the words of one symbol, which the process fixes.",
    ),
    "similarity": (
        "The model is minimal, its transition matrix is invertible, and no two states emit alike.",
        "An equivalent model of this size is minimal too, so it is this one in another basis S. Cancelling "
        "the transition matrix shows that S links only states that emit alike. So S is a permutation.",
    ),
    "anchors": (
        "For each state, some word can end nowhere else, and some word can start nowhere else.",
        "So the model is minimal, and an equivalent one of this size is this one in another basis S. There "
        "the vectors of those words are multiples of the rows of S and of the columns of its inverse. They "
        "are probabilities, and only a permutation has no negative entry in either.",
    ),
    "kruskal": (
        "The past, the present symbol and the future meet Kruskal's condition.",
        "The probability of a past, a symbol and a future is a sum of one product for each of the n states. "
        "If the three factors' Kruskal ranks sum to at least 2n + 2, those products are unique. They give "
        "the start, the emissions and the transitions.",
    ),
}
CONSTRUCTIONS = {
    "unreachable": "The twin changes the transitions of the unreachable state ",
    "mixing": "The twin mixes the states ",
    "unobservable": "The twin moves probability between states in a way that no word can detect",
    "unreached": "The twin changes the transitions in a way that cancels in every law that can be reached",
}


class Identifiability(Verdict):
    """What `identifiable` returns. A no has a `twin`, and a yes has the name of its `rule`."""

    def __init__(
        self,
        answer: bool | None,
        model: ProcessModel,
        certificate: Certificate | None,
        reason: str = "",
        twin: ProcessModel | None = None,
        construction: str = "",
        states: Sequence[int] = (),
    ) -> None:
        super().__init__(answer, [model], certificate, reason)
        self.twin, self._construction = twin, construction
        self.rule: str | None = self.proof.witness["rule"] if answer else None
        self._model, self._states = model, [model.names["states"][state] for state in states]

    def _summary(self) -> Document:
        if self.rule:
            return [Heading("identifiable, up to relabelling"), Line(RULES[self.rule][0])]
        if self.twin is None:
            return [Heading(f"undecided: {self.reason}")]
        names: list[Part] = [part for state in self._states for part in (" and ", Name(state))]
        how = Line(CONSTRUCTIONS[self._construction], *names[1:], ".")
        small = len(self.twin.names["states"]) <= MAX_SHOWN_STATES
        return [Heading("not identifiable"), how, *(self.twin._document()[1:] if small else [])]

    def _proof(self) -> Document:
        if self.rule:
            return [*self._evidence(self.proof.witness), Line(RULES[self.rule][1])]
        if self.twin is None:
            return [Line("Nothing was proved, so there is no certificate.")]
        return [
            Line("1. The twin is a valid model with as many states."),
            Line(
                f"2. The certificate has {counted(self.proof.witness['basis'].width, 'vector')}, whose span "
                "holds the vector of every word in both models side by side. The models agree on that span, "
                "and so on every word."
            ),
            Line(
                f"3. The squares of the {self.proof.values['part']} have different sums in the two models. A "
                "relabelling only moves entries, so it would keep that sum."
            ),
        ]

    def _evidence(self, witness: dict[str, Any]) -> Document:
        if self.rule == "kruskal":
            past, present, future = (factor["rank"] for factor in witness["factors"])
            return [Line(f"Their Kruskal ranks are at least {past}, {present} and {future}.")]
        if self.rule != "anchors":
            return []
        alphabet = self._model.alphabet
        states = zip(self._model.names["states"], witness["prefixes"], witness["suffixes"], strict=True)
        rows: list[list[Part]] = [
            [Name(state), *(Word([alphabet[a] for a in word]) for word in words)] for state, *words in states
        ]
        return [Table(["state", "ends only there", "starts only there"], rows[:MAX_SHOWN_WORDS])]

    def _facts(self) -> dict[str, Any]:
        return {"rule": self.rule, "twin": self.twin and self.twin.to_json()}

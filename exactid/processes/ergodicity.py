"""Is a process ergodic?"""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line, Name
from exactid.display.prose import say
from exactid.inputs.names import counted
from exactid.kernel.processes.ergodicity import total_step
from exactid.models.process import ProcessModel, require_process
from exactid.processes.generic import interior_witness
from exactid.processes.minimization import explain_reductions
from exactid.processes.probabilities import assumption_lines, origin_of_process
from exactid.processes.rounding import made_robust, real_rounding, rounding_of
from exactid.processes.stationary import StationaryLaws, stationary_laws
from exactid.processes.wording import NOTHING_PROVED, representation_words, total_step_words
from exactid.results.attempts import Attempt
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.proposal import OutOfReach
from exactid.search.structure.support import closed_classes
from exactid.search.witnesses.fixed_vectors import fixed_columns
from exactid.search.witnesses.sinks import sink_witness


class Ergodicity(Verdict):
    """What `ergodic` returns. The stationary laws can have long entries, so they are found when asked for."""

    def __init__(
        self, model: ProcessModel, certificate: Certificate | None, assume_process: bool, reason: str = ""
    ) -> None:
        self.components: int | None = certificate.values["components"] if certificate else None
        """The dimension of the fixed space, which is 1 exactly if ergodic. None if undecided."""
        self._model, self._assume_process, self._shows_laws = model, assume_process, False
        super().__init__(self.components == 1 if certificate else None, [model], certificate, reason)

    @cached_property
    def stationary(self) -> StationaryLaws:
        """The stationary laws of the model's states, as a result with a certificate of its own."""
        return stationary_laws(self._model, assume_process=self._assume_process)

    @property
    def stationary_law(self) -> Any:
        """The only stationary law. Raises if there are several, as even an ergodic process can have."""
        return self.stationary.law

    @property
    def stationary_laws(self) -> tuple[Any, ...]:
        """The extreme stationary laws."""
        return self.stationary.laws

    def showing_laws(self) -> "Ergodicity":
        """The same result, whose text and JSON also give the stationary laws."""
        shown = copy(self)
        shown._shows_laws = True
        return shown

    def _summary(self) -> Document:
        return [*self._verdict(), *(self.stationary.listing() if self._shows_laws else [])]

    def _caveats(self) -> Document:
        return [*assumption_lines(self.certificate or self.lifted.certificate), *super()._caveats()]

    def _verdict(self) -> Document:
        if not self.decided:
            return [Heading(f"undecided: {self.reason}")]
        verdict = "ergodic" if self else f"not ergodic: {self.components:,} components"
        if not self and self.lifted is not self and self.components != 2:
            verdict += " as read, and at least 2 under any rounding"
        scope = ", for generic values of the parameters" if self.proof.field.parameters else ""
        return [Heading(verdict + scope)]

    def _proof(self) -> Document:
        if not self.decided:
            return [NOTHING_PROVED]
        if "robust" not in self.proof.witness:
            return self._proof_as_read()
        margin = (
            "The probabilities that lead to the closed classes are too large for rounding to make them 0."
            if self
            else "A word's long-run frequency differs between two closed classes, beyond rounding."
        )
        return [*self._proof_as_read(), Line(margin)]

    def _proof_as_read(self) -> Document:
        idea: Document = [
            Line(
                "A process is ergodic if one long run is typical: each word has the same long-run frequency "
                "in almost every run."
            ),
            representation_words(self._model),
            total_step_words(),
            say(
                "Its fixed space is the set of vectors that $M$ leaves as they are. Schönhuth (2009) shows "
                "that the process is ergodic exactly when that space has dimension 1 in a minimal model, "
                "which is one with the fewest states, negative entries allowed."
            ),
        ]
        if "sink" in self.proof.witness:
            sink = Name(self._model.names["states"][self.proof.witness["sink"]])
            return [
                *idea,
                say(
                    "Every state leads to the state ",
                    sink,
                    ". So there is only one closed class: a set of states that lead to each other and to no "
                    "other. The fixed space of a Markov chain has one dimension for each closed class, and "
                    "passing to a minimal model cannot add any. So it has dimension 1.",
                ),
            ]
        size = counted(self.proof.values["dimension"], "state")
        return [
            *idea,
            *explain_reductions(self.proof),
            say(
                f"This model, with {size}, is minimal: the certificate has so many words $w$ and so many "
                "words $v$ for which the matrix of the $p(wv)$ is invertible, and fewer states would give "
                "it a lower rank. In this model, $M$ fixes the transpose of each row of $F$."
            ),
            say("$F = $", Grid(self.proof.field, self.proof.witness["fixed"])),
            say(
                "Each row has a state on which the others are 0, so the rows are independent. At the "
                "remaining states the columns of $M − I$ are independent, where $I$ is the identity, so "
                f"nothing more is fixed. The fixed space has dimension {self.components:,}."
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"components": self.components}
        if assumption_lines(self.certificate or self.lifted.certificate):
            facts["assume_process"] = True
        if self._shows_laws:
            facts["stationary"] = self.stationary.to_json()
        return facts


class ImpliedErgodicity(Ergodicity):
    """The answer for the numbers as read, which a robust proof includes. Its own is made on demand."""

    def __init__(
        self, model: ProcessModel, robust: Certificate, assume_process: bool, exact: Attempt
    ) -> None:
        super().__init__(model, robust, assume_process)
        self._exact = exact
        del self.certificate

    @cached_property
    def certificate(self) -> Certificate:  # type: ignore[override]
        return Certificate(self._model.field, *self._exact)


def ergodic(a: ProcessModel, *, assume_process: bool = False) -> Ergodicity:
    """Whether every shift-invariant event has probability 0 or 1. `.components` is 1 exactly when it is so.

    The result also gives the `.stationary_law`, or the extreme `.stationary_laws` where there are several.
    A weighted automaton must be known to be a process: have no negative entry, or come from `minimize`.
    With `assume_process=True` you vouch that no word has a negative weight, and the statement says so.

    >>> import exactid as ex
    >>> two_coins = ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], [["1/2", "1/2"], ["1/3", "2/3"]])
    >>> result = ex.ergodic(two_coins)
    >>> bool(result), result.components, result.stationary_laws
    (False, 2, (Matrix([[1, 0]]), Matrix([[0, 1]])))
    """
    exact = attempt(require_process(a, densities=True), assume_process)
    if not a.lifting.rounded:
        return Ergodicity(a, Certificate(a.field, *exact), assume_process)
    try:
        robust = within_rounding(a.origin.model if a.origin else a, exact)
    except OutOfReach as limit:
        lifted = Ergodicity(a, Certificate(a.field, *exact), assume_process)
        result = Ergodicity(a, None, assume_process, str(limit))
    else:
        lifted = ImpliedErgodicity(a, robust, assume_process, exact)
        result = Ergodicity(a, robust, assume_process)
    result.lifted = lifted
    return result


def attempt(a: ProcessModel, assume_process: bool) -> Attempt:
    """For the numbers as read."""
    field = a.field
    claim: dict[str, Any] = {"kind": "ergodic", "models": [a.claim(field)], "components": 1}
    if a.is_markov and len(classes := closed_classes(total_step(a.process(field)))) == 1:
        return claim, {"sink": classes[0][0], **interior_witness(a)}
    (source, reduced, witness), assumption = origin_of_process(a, assume_process)
    witness = {**witness, **interior_witness(source, as_process=not assumption)}
    fixed = fixed_columns(field, reduced)
    if source is not a:
        claim["models"].insert(0, source.claim(field))
    return {**claim, "components": fixed["fixed"].height, **assumption}, {**witness, **fixed}


def within_rounding(model: ProcessModel, exact: Attempt) -> Certificate:
    """`model` is the first of the claim."""
    if not model.is_markov:
        raise OutOfReach("no margin for rounding is proved for an automaton's ergodicity")
    if exact[0]["components"] == 1:
        proofs: Iterable[Any] = [sink_witness(rounding_of(model))]
        reason = "its states hang together only by probabilities that rounding could make 0"
    else:
        from exactid.search.witnesses.margins import mixture_witnesses

        proofs = mixture_witnesses(real_rounding(model), model.field)
        reason = "no two components were found that are reached, and differ, by more than rounding"
    return made_robust(model, exact, proofs, reason)

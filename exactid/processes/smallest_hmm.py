"""How few hidden states can produce a process?"""

from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import Any

from exactid.display.document import Document, Formula, Heading, Line, Part, Table, Word
from exactid.display.prose import say
from exactid.fields.errors import InputError
from exactid.fields.field import Field, join_all
from exactid.inputs.containers import describe
from exactid.inputs.names import counted
from exactid.kernel.processes.process import difference
from exactid.kernel.reading import map_matrices
from exactid.models.classical import HMM, MarkovModel, MealyHMM
from exactid.models.process import ProcessModel, require_process
from exactid.processes.minimization import MAX_SHOWN_STATES
from exactid.processes.probabilities import fault_of
from exactid.processes.rounding import errors_of, rank_proof
from exactid.processes.wording import spelled
from exactid.results.attempts import surely_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.proposal import OutOfReach
from exactid.search.realisation.bounds import Bounds, Realisation
from exactid.search.witnesses.reduction import reduce_to_minimal
from exactid.search.witnesses.separation import zero_proposals

TITLES = {"hmm": "hidden Markov model", "mealy": "Mealy model"}
NOT_DIAGONAL = {
    "null-vector": "Then $Mx = 0$ would give $T(s)·x = 0$. But some $x$ and $s$ break that.",
    "commutator": "$M$ is invertible, so the $T(s)·M⁻¹$ would be diagonal, and would commute. They do not.",
    "negative-path": "$M$ is invertible, so the $T(s)·M⁻¹$ would be diagonal, and the square of a "
    "polynomial in them would have no negative entry. Putting such squares between the steps of a word "
    "could not make its probability negative. The certificate has squares that do.",
}


class SmallestHMM(Result):
    """What `smallest_hmm` returns."""

    def __init__(
        self, source: ProcessModel, model: MarkovModel | None, certificate: Certificate, as_read: bool
    ) -> None:
        super().__init__([source], certificate)
        self._source, self._as_read = source, as_read
        self.model = model
        """An equivalent model whose number of states is the upper bound, or None if none was found."""
        self.kind: str = certificate.claim["type"]
        """Either "hmm" or "mealy"."""
        self._lower: int | None = certificate.claim["lower"]
        if "errors" in certificate.claim:
            self._lower = certificate.values["lower"]
        self._upper = len(model.states) if model else None

    @property
    def bounds(self) -> tuple[Any, Any]:
        """Proven `(lower, upper)` for the least number of states. Either may be `sympy.oo`."""
        from sympy import oo

        return oo if self._lower is None else self._lower, oo if self._upper is None else self._upper

    @property
    def exact(self) -> bool:
        """Whether the bounds meet."""
        return self._lower == self._upper

    @cached_property
    def lifted(self) -> "SmallestHMM":
        """The answer for the numbers as read."""
        return self if self._as_read else solve(self._source, self.kind, as_read=True)

    def _summary(self) -> Document:
        title, lower, upper = TITLES[self.kind], self._lower, self._upper
        if lower is None:
            return [Heading(f"no {title} with finitely many states generates this process")]
        if self.model is None or upper is None:
            return [Heading(f"a {title} needs at least {counted(lower, 'state')}; none was found")]
        size = counted(upper, "state") if self.exact else f"from {lower:,} to {upper:,} states"
        shown = self.model._document() if upper <= MAX_SHOWN_STATES else []
        return [Heading(f"the smallest {title} has {size}"), *shown]

    def _proof(self) -> Document:
        reason = self.proof.witness["reason"]
        dimension = self.proof.values["dimension"]
        lines: Document = [
            say(
                "The dimension of a process is the rank of the table of the probabilities of $uv$, with a "
                "row for each word $u$ and a column for each word $v$. A model with $n$ states makes that "
                "table a product through $n$ dimensions, so $n$ is at least the dimension, which here is "
                f"{dimension:,}."
            )
        ]
        if "errors" in self.proof.claim:
            lines.append(Line(f"A block of that table keeps rank {self._lower:,} under any rounding."))
        elif reason["rule"] != "dimension":
            reasons = {"period": self._period, "fooling-set": self._fooling_set}
            lines += reasons.get(reason["rule"], self._diagonal)(reason)
        if self.model is not None:
            lines.append(Line("The checker has shown the model that was found to be equivalent to yours."))
        return lines

    def _word(self, letters: Any) -> Word:
        return Word(spelled(self._source.alphabet, letters))

    def _diagonal(self, reason: dict[str, Any]) -> Document:
        return [
            say(
                "Suppose that a model had exactly so many states. Write $T(s)$ for the matrix of the "
                "symbol $s$ in a minimal representation, which has as many states as the dimension, and "
                "$M$ for their sum. All minimal representations differ only by a change of basis, so in "
                "some basis $T(s) = D(s)·M$, where the diagonal matrix $D(s)$ holds the probabilities of "
                "emitting $s$."
            ),
            say(NOT_DIAGONAL[reason["rule"]] + " So one more state is needed."),
        ]

    def _fooling_set(self, reason: dict[str, Any]) -> Document:
        pairs = zip(reason["prefixes"], reason["suffixes"], strict=True)
        rows: list[list[Part]] = [[self._word(u), self._word(v)] for u, v in pairs]
        return [
            say(
                "In each row of this table the word $uv$ can occur, so some state can both follow $u$ and "
                "lead to $v$. For any two rows, one's $u$ followed by the other's $v$ cannot occur. So no "
                "two rows share a state."
            ),
            Table(["u", "v"], rows),
        ]

    def _period(self, reason: dict[str, Any]) -> Document:
        before, repeated, after = map(self._word, reason["words"])
        end = (
            "No multiple of this $φ$ is a whole number of turns, so no finite model exists."
            if self._lower is None
            else f"The least such multiple of this $φ$ is {self._lower:,} times it."
        )
        swing, cosine = Formula("cos kφ", r"\cos k\varphi"), Formula("cos φ", r"\cos\varphi")
        return [
            say("Take the probability of ", before, ", then $k$ copies of ", repeated, ", then ", after, "."),
            say("As $k$ grows, it is a sum of geometric terms. One of those that shrink most slowly swings."),
            Line(
                "It goes as ", swing, ", with ", cosine, " = ", self.proof.field.scalar(reason["cosine"]), "."
            ),
            say(
                "In a model with $n$ states, those terms come from the largest eigenvalues of a matrix "
                "with no negative entry. By the theorem of Perron and Frobenius, each such eigenvalue "
                f"turns by an angle of which some multiple, up to $n$, is a whole number of turns. {end}"
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        bounds = ["oo" if end is None else end for end in (self._lower, self._upper)]
        return {"kind": self.kind, "bounds": bounds, "model": self.model and self.model.to_json()}


def smallest_hmm(model: ProcessModel, kind: str = "hmm") -> SmallestHMM:
    """Proven `.bounds` on the number of states of an equivalent `HMM`, and a `.model` that has the upper one.

    `kind="mealy"` asks for a `MealyHMM`. The lower bound is `sympy.oo` if no finite model exists, and the
    upper one is if none was found.

    >>> import exactid as ex
    >>> even = ex.examples.even_process()
    >>> ex.smallest_hmm(even).bounds, ex.smallest_hmm(even, kind="mealy").bounds
    ((3, 3), (2, 2))
    """
    if not isinstance(kind, str) or kind not in TITLES:
        raise InputError(f'kind is {describe(kind)}; give "hmm" or "mealy"')
    if require_process(model).field.parameters:
        raise InputError("the number of states depends on the values of the parameters; give some with subs")
    return solve(model, kind, as_read=not model.lifting.rounded)


def solve(source: ProcessModel, kind: str, as_read: bool) -> SmallestHMM:
    own = source.field
    search = Bounds(source.process(own), own, emitting=kind == "hmm")
    if fault_of(search.process, search.reduced, assumed=True):
        raise InputError("the automaton is no process: the weights of the words of each length must sum to 1")
    search.narrow(raise_lower=as_read)
    lower, best = search.lower, search.best
    field = join_all([own, lower.field, best.field if best else own])
    model = best and as_model(best, source, kind)

    def moved(data: Any, home: Field) -> Any:
        return map_matrices(data, lambda matrix: field.embed(matrix, home))

    models = [each.claim(field) for each in filter(None, [source, model])]
    claim: dict[str, Any] = {
        "kind": "smallest-hmm",
        "models": models,
        "type": kind,
        "lower": None if lower.states == inf else lower.states,
    }
    minimal = search.minimal if field == own else reduce_to_minimal(source.process(field), field)[1]
    witness = {**minimal, "reason": moved(lower.witness, lower.field)}
    if not as_read:
        # With no bound on the errors, the one state that any model has is all that survives them.
        claim["lower"] = 1
        with suppress(OutOfReach):
            witness["robust"] = moved(rank_proof(source), own)
            claim.update(lower=lower.states, errors=[errors_of(source, field), None][: len(models)])
    subspaces: Any = [None]
    if model:
        proposals = zero_proposals(difference(source.process(field), model.process(field)), field)
        subspaces = (proposal.witness for proposal in takewhile(lambda p: p.word is None, proposals))
    certificate = surely_accepted(field, ((claim, {**witness, "subspace": each}) for each in subspaces))
    return SmallestHMM(source, model, certificate, as_read)


def as_model(found: Realisation, source: ProcessModel, kind: str) -> MarkovModel:
    process, field = found
    is_as_small = process.size == source.process(source.field).size
    if isinstance(source, MarkovModel) and source.type == kind and is_as_small:
        return source
    data: dict[str, Any] = {"alphabet": process.alphabet, "startprob": process.initial.reduced()}
    if process.emission:
        data.update(transmat=process.moves[0].reduced(), emissionprob=process.emission.reduced())
    else:
        data.update(transitions=tuple(move.reduced() for move in process.moves))
    cls = HMM if kind == "hmm" else MealyHMM
    return cls.assemble(field, data, {"states": tuple(range(process.size))}, source.lifting.derived())

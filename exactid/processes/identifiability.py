"""Is a model the only one of its class and size, up to relabelling, that generates its process?"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from exactid.display.document import Document, Heading, Line, Name, Part, Table, Word, joined
from exactid.display.prose import say
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.inputs.names import counted
from exactid.kernel.processes.identifiability import told_apart
from exactid.kernel.processes.process import Process, difference
from exactid.models.catalogue import choices
from exactid.models.classical import MarkovModel
from exactid.models.process import ProcessModel, require_process
from exactid.processes.minimization import MAX_SHOWN_STATES, MAX_SHOWN_WORDS
from exactid.processes.rounding import errors_of, made_robust, real_rounding, rounding_of
from exactid.processes.wording import NOTHING_PROVED, spelled
from exactid.results.attempts import Attempt, first_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.proposal import OutOfReach, Witness
from exactid.search.witnesses.anchors import exact_anchor_witness
from exactid.search.witnesses.reduction import MAX_DIMENSION, Reducer, reduce_to_minimal
from exactid.search.witnesses.separation import zero_proposals
from exactid.search.witnesses.twins import Candidate, TwinSearch
from exactid.search.witnesses.uniqueness import anchors, compound, kruskal, state_blocks

MAX_ROUNDED_TWINS = 20
# For each rule of the kernel: what it checked, and why that suffices.
RULES = {
    "single-state": (
        "The model has one state.",
        "Its parameters are the probabilities of the words of one symbol, which the process fixes.",
    ),
    "components": (
        "Each state has a component of its own, and can be reached.",
        "A model of this type and size with the same law must use all of these components, and so has one "
        "state for each. The sequence of components is then that of its states, which fixes the start and "
        "the transitions.",
    ),
    "similarity": (
        "The model is minimal, and no mixture of its states emits independently of its next move.",
        "Each state of the other model "
        "must emit independently of its next move. No two states here emit alike, and the transition "
        "matrix is invertible, or its one dependence among rows involves states whose emissions are not on "
        "a line. Then only single states qualify, so the change of basis is a permutation.",
    ),
    "blocks": (
        "The model is minimal, and each state that a twin could mix with others is singled out by words.",
        "The states fall into blocks, and $S$ can mix only states of one block. The law of the "
        "state after a word has no negative entry in either basis, and nor has its part in a block, or a "
        "limit of those. Each state is such a vector, so $S$ has no negative entry. The same argument, "
        "backwards in time, holds for the inverse of $S$. Only a permutation has none in either.",
    ),
    "compound": (
        "The past, the present symbol and the future meet a condition on compound matrices.",
        "The probability of a past, a symbol and a future is a sum of one product for each of the $n$ "
        "states. One of the three factors has rank $r$ and no two proportional columns. The products of "
        "the other two factors' minors of order $n − r + 2$ are independent, one for each set of so many "
        "states. Then the $n$ products are unique, and they give the start, the emissions and the "
        "transitions.",
    ),
    "anchors": (
        "For each state, some word can end nowhere else, and some word can start nowhere else.",
        "The words in the table make this model minimal. In the other model, the law of the state after a "
        "word of the first kind, and the probabilities of a word of the second kind from each state, are "
        "multiples of the rows of $S$ and of the columns of its inverse. They are not negative, and only a "
        "permutation has no negative entry in either.",
    ),
    "kruskal": (
        "The past, the present symbol and the future meet Kruskal's condition.",
        "The probability of a past, a symbol and a future is a sum of one product for each of the $n$ "
        "states. Each of the three factors is a matrix with a column for each state. Its Kruskal rank is "
        "the largest $k$ such that any $k$ columns are independent. By Kruskal's theorem, if these ranks "
        "sum to at least $2n + 2$, the products are unique. They give the start, the emissions and the "
        "transitions.",
    ),
}
DEFINITIONS = (
    "Two models are equivalent if they give every word, or string of symbols, the same probability. A twin "
    "is an equivalent model of the same type, with as many states, that is no mere relabelling of the "
    "states. A model is identifiable if it has no twin."
)
MINIMAL = (
    "Minimal means that no model with fewer states has this process, even with negative entries. Equivalent "
    "minimal models differ only by a change of basis, which is a matrix $S$ that writes each state of the "
    "one as a combination of states of the other. We show that $S$ is a permutation. "
)
CONSTRUCTIONS = {
    "basis": "The twin is the model in a nearby basis, which changes the states ",
    "exchange": "The twin divides their joint work differently between the states ",
    "memoryless": "The symbols are independent, so the twin's states all emit alike and never move",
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
        local_certificate: Certificate | None = None,
    ) -> None:
        super().__init__(answer, [model], certificate, reason)
        self.twin = twin
        """For a no, another model of the same class and size with the same process."""
        self.rule: str | None = self.proof.witness["rule"] if answer else None
        """For a yes, the name of the rule that proves it."""
        self.local_certificate = local_certificate
        """For an undecided model, the proof that no twin lies near it, if one was found."""
        self.locally_identifiable = True if answer or local_certificate else None
        """True if it is proved that no twin lies near the model, and otherwise None."""
        self._construction = construction
        self._model, self._states = model, [model.names["states"][state] for state in states]

    def _summary(self) -> Document:
        if self.rule:
            return [Heading("identifiable, up to relabelling"), Line(RULES[self.rule][0])]
        if self.twin is None:
            local = [Line("It is locally identifiable: no other model near it has the same process.")]
            return [Heading(f"undecided: {self.reason}"), *(local if self.local_certificate else [])]
        how = Line(CONSTRUCTIONS[self._construction], *joined(map(Name, self._states), " and "), ".")
        small = len(self.twin.names["states"]) <= MAX_SHOWN_STATES
        return [Heading("not identifiable"), how, *(self.twin._document()[1:] if small else [])]

    def _proof(self) -> Document:
        return [Line(DEFINITIONS), *self._argument()]

    def _argument(self) -> Document:
        if self.rule:
            idea = MINIMAL if self.rule in ("similarity", "blocks", "anchors") else ""
            lines = [say(idea, RULES[self.rule][1]), *self._evidence(self.proof.witness)]
            if robust := self.proof.witness.get("robust"):
                lines.append(
                    Line("For every model within the rounding, this holds: ", RULES[robust["rule"]][0])
                )
            return lines
        if self.local_certificate:
            words = counted(len(self.local_certificate.witness["words"]), "word")
            return [
                Line(
                    "Twins that came ever nearer would give a direction in which no word's probability "
                    f"changes and no zero of the model falls. The checker took the derivatives for {words}. "
                    "A combination of them rises with every zero and ignores the other entries, so the zeros "
                    "would stay. The derivatives by the other entries are independent, so those stay too."
                ),
                Line("Nothing was proved about distant models."),
            ]
        if self.twin is None:
            return [NOTHING_PROVED]
        return [
            Line("1. The twin is a valid model with as many states."),
            Line(
                f"2. The certificate has {counted(self.proof.witness['basis'].width, 'vector')}, whose span "
                "holds, for every word, the list of its probabilities from each state of both models. "
                "The two starts give the same value to every vector in that span, and so to every word."
            ),
            Line(
                f"3. The squares of the {self.proof.values['part']} have different sums in the two models. A "
                "relabelling only moves entries, so it would keep that sum."
            ),
        ]

    def _evidence(self, witness: dict[str, Any]) -> Document:
        if self.rule == "kruskal":
            past, present, future = (factor["rank"] for factor in witness["factors"])
            return [Line(f"Here the Kruskal ranks are at least {past}, {present} and {future}.")]
        if self.rule == "blocks":
            blocks: dict[int, list[Part]] = {}
            for state, block in zip(self._model.names["states"], witness["blocks"], strict=True):
                blocks.setdefault(block, []).append(Name(state))
            shared = [names for names in blocks.values() if len(names) > 1][:MAX_SHOWN_WORDS]
            return [Line("One block holds the states ", *joined(names), ".") for names in shared]
        if self.rule != "anchors":
            return []
        alphabet = self._model.alphabet
        states = zip(self._model.names["states"], witness["prefixes"], witness["suffixes"], strict=True)
        rows: list[list[Part]] = [
            [Name(state), *(Word(spelled(alphabet, word)) for word in words)] for state, *words in states
        ]
        return [Table(["state", "ends only there", "starts only there"], rows[:MAX_SHOWN_WORDS])]

    def _facts(self) -> dict[str, Any]:
        twin = self.twin and self.twin.to_json()
        return {"rule": self.rule, "twin": twin, "locally_identifiable": self.locally_identifiable}


def identifiable(hmm: ProcessModel) -> Verdict:
    """Whether every equivalent model of the same class and size is a relabelling of this one.

    It takes an HMM, with symbols or densities, or a Mealy model. A no has a `.twin`. The answer may be
    undecided, and `.reason` then says what is known. For any model over symbols that has parameters, the
    question is whether they are identifiable, locally and for generic values.

    >>> import exactid as ex
    >>> model = ex.HMM(["0.8", "0.2"], [["0.3", "0.7"], ["0.5", "0.5"]], [["0.5", "0.5"], ["0.3", "0.7"]])
    >>> bool(ex.identifiable(model))
    True
    >>> ex.identifiable(model.as_mealy()).twin.startprob
    Matrix([[16/25, 9/25]])
    """
    if require_process(hmm, densities=True).field.parameters:
        from exactid.processes.families import family_identifiability

        return family_identifiability(hmm)
    if not isinstance(hmm, MarkovModel):
        raise InputError(
            f"a {type(hmm).__name__} keeps its process under changes of scale or phase, so it is never "
            f"identifiable up to relabelling; give {choices(MarkovModel)}, or compare two models with "
            "equivalent"
        )
    lifted = as_read(hmm)
    if not (lifted.rounded and lifted.decided):
        return lifted
    try:
        result = within_rounding(hmm, lifted) if lifted else twin_beyond_rounding(hmm)
    except OutOfReach as limit:
        result = Identifiability(None, hmm, None, str(limit))
    result.lifted = lifted
    return result


def within_rounding(model: MarkovModel, lifted: Identifiability) -> Identifiability:
    """A proof for every model within the rounding."""
    if lifted.rule == "components":
        if certificate := by_components(model, errors=[errors_of(model, model.field)]):
            return Identifiability(True, model, certificate)
        raise OutOfReach("rounding could make two states emit alike, or put a state out of reach")
    from exactid.search.witnesses.margins import uniqueness_witnesses
    from exactid.search.witnesses.rounded_blocks import block_witnesses

    rounding, exact = real_rounding(model), (lifted.proof.claim, lifted.proof.witness)
    proofs = chain(block_witnesses(rounding, model.field), uniqueness_witnesses(rounding, model.field))
    reason = "no proof of identifiability was found that holds for every model within the rounding"
    return Identifiability(True, model, made_robust(model, exact, proofs, reason))


def twin_beyond_rounding(model: MarkovModel) -> Identifiability:
    """The first twin may lie too near the model, so the others are tried too."""
    process, field = rounding_of(model).process, model.field
    search = TwinSearch(process, field)
    candidates: Iterable[Candidate] = search.quick()
    if process.size <= MAX_DIMENSION:
        candidates = chain(candidates, search.hidden(Reducer(process, field)), near_twins(process, field))
    reason = "no twin was found that differs from a relabelling by more than rounding"
    for candidate in islice(candidates, MAX_ROUNDED_TWINS):
        if (found := first_twin(model, [candidate])) is not None:
            with suppress(OutOfReach):
                certificate = made_robust(model, (found.proof.claim, found.proof.witness), [None], reason)
                return Identifiability(False, model, certificate, "", found.twin, *candidate[1:])
    raise OutOfReach(reason)


def as_read(hmm: MarkovModel) -> Identifiability:
    process = hmm.process(hmm.field)
    if process.size == 1:
        return proved(hmm, {"rule": "single-state"})
    if not hmm.emits_symbols and (certificate := by_components(hmm)):
        return Identifiability(True, hmm, certificate)
    twins = TwinSearch(process, hmm.field)
    if (result := first_twin(hmm, twins.quick())) is not None:
        return result
    if process.size > MAX_DIMENSION:
        reason = f"no simple twin was found, and the other tests take {MAX_DIMENSION:,} states"
        return Identifiability(None, hmm, None, reason)
    return by_linear_algebra(hmm, process, twins)


def by_components(model: MarkovModel, **errors: Any) -> Certificate | None:
    claim = {"kind": "identifiable", "models": [model.claim(model.field)], **errors}
    return first_accepted(model.field, [(claim, {"rule": "components"})])


def by_linear_algebra(model: MarkovModel, process: Process, twins: TwinSearch) -> Identifiability:
    field, size = model.field, process.size
    reduced, witness = reduce_to_minimal(process, field)
    reducer = Reducer(process, field)
    if reduced.size == size:
        known, proof = "the model is minimal", minimal_proof(process, field, witness["minor"])
    else:
        if (result := first_twin(model, twins.hidden(reducer))) is not None:
            return result
        known, proof = f"the model has {size:,} states but dimension {reduced.size:,}", None
    if proof := proof or kruskal(reducer) or compound(reducer):
        return proved(model, proof)
    if (result := first_twin(model, near_twins(process, field))) is not None:
        return result
    reason = f"no proof and no twin was found; {known}"
    return Identifiability(None, model, None, reason, local_certificate=local_proof(model, process))


def local_proof(model: MarkovModel, process: Process) -> Certificate | None:
    from exactid.search.witnesses.isolation import isolation_witness

    claim = {"kind": "locally-identifiable", "models": [model.claim(model.field)]}
    witness = isolation_witness(process, model.field)
    return first_accepted(model.field, [(claim, witness)] if witness else [])


def minimal_proof(process: Process, field: Field, minor: Witness) -> Witness | None:
    blocks, apart = state_blocks(process, field)
    if len(set(blocks)) == process.size:
        return {"rule": "similarity", "minor": minor, **apart}
    if proof := anchors(process):
        return proof
    anchored = exact_anchor_witness(field, blocks, process)
    return anchored and {"rule": "blocks", "minor": minor, **apart, **anchored}


def near_twins(process: Process, field: Field) -> Iterator[Candidate]:
    from exactid.search.witnesses.near_twins import NearTwins

    yield from NearTwins(process, field).candidates()


def proved(model: ProcessModel, witness: dict[str, Any]) -> Identifiability:
    claim = {"kind": "identifiable", "models": [model.claim(model.field)]}
    return Identifiability(True, model, Certificate(model.field, claim, witness))


def first_twin(model: MarkovModel, candidates: Iterable[Candidate]) -> Identifiability | None:
    for other, construction, states in candidates:
        if model.can_have(other) and told_apart(model.process(model.field), other):
            twin = model.with_process(other)
            if certificate := first_accepted(model.field, twin_attempts(model, twin)):
                return Identifiability(False, model, certificate, "", twin, construction, states)
    return None


def twin_attempts(model: ProcessModel, twin: ProcessModel) -> Iterator[Attempt]:
    field = model.field
    claim = {"kind": "twin", "models": [model.claim(field), twin.claim(field)]}
    with suppress(OutOfReach):
        for word, witness, _ in zero_proposals(difference(model.process(field), twin.process(field)), field):
            if word is not None:
                raise RuntimeError("a construction of twins changed the process")
            yield claim, witness

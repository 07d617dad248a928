"""How many of the last symbols does the future of a process depend on?"""

from contextlib import suppress
from itertools import islice
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table, Word
from exactid.display.prose import say
from exactid.fields.errors import InputError
from exactid.inputs.names import counted
from exactid.models.process import ProcessModel, require_process
from exactid.processes.generic import interior_witness
from exactid.processes.rounding import made_robust, rank_proof
from exactid.processes.wording import NOTHING_PROVED, spelled
from exactid.results.attempts import surely_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.proposal import OutOfReach
from exactid.search.witnesses.reduction import reduce_to_minimal, with_words
from exactid.search.witnesses.row_spaces import BLOCKS_TRIED, blocks_of_rank_two, row_spaces


class MarkovOrder(Result):
    """What `markov_order` returns."""

    def __init__(self, model: ProcessModel, certificate: Certificate | None, reason: str = "") -> None:
        super().__init__([model], certificate)
        self._model = model
        self.decided = certificate is not None
        """Whether an order was proved. Only rounding can leave it open."""
        self.reason = reason
        """Why no order was proved."""

    @property
    def order(self) -> Any:
        """An integer, or `sympy.oo` if there is no finite order, or None if rounding could change it."""
        if not self.decided:
            return None
        if (order := self.proof.claim["order"]) is not None:
            return order
        from sympy import oo

        return oo

    @property
    def word(self) -> tuple[Any, ...] | None:
        """A word after which the past still matters: of length `order` − 1, or else in every repetition."""
        if not self.decided or self.proof.claim["order"] == 0:
            return None
        return spelled(self._model.alphabet, self.proof.witness.get("block", self.proof.witness)["word"])

    def _title(self) -> str:
        order = self.proof.claim["order"]
        return "no finite Markov order" if order is None else f"Markov order {order:,}"

    def _summary(self) -> Document:
        if not self.decided:
            return [Heading(f"undecided: {self.reason}"), Line(f"As read: {self.lifted._title()}.")]
        return [Heading(self._title() + (", for generic values" if self.proof.field.parameters else ""))]

    def _proof(self) -> Document:
        if not self.decided:
            return [NOTHING_PROVED]
        idea = say(
            "The Markov order is the number of last symbols that fix the law of the future. Write the "
            "process with one matrix for each symbol, and as few states as possible. That gives each word "
            "$w$ a matrix $T(w)$, the product of the matrices of its symbols, which carries the state "
            "forward while $w$ is seen. If that matrix has rank 1, the state after $w$ is the same up to "
            "scale whatever came before, so $w$ erases the past. So the order is the least length at which "
            "every word does that."
        )
        order = self.proof.claim["order"]
        if order is None:
            traces = (
                " we have $tr(T(w))² ≠ tr(T(w)²)$. The difference is twice the sum of the products of two "
                "eigenvalues, so two eigenvalues are not 0. Every power of the matrix then has rank 2 or "
                "more: no repetition of $w$ erases the past."
            )
            return [idea, say("For the word $w = $", Word(self.word or ()), traces)]
        spaces = counted(len(self.proof.witness["spaces"]), "row space")
        enough = Line(f"The certificate follows {spaces}. After {counted(order, 'symbol')}, each is a line.")
        return [idea, enough, *(self._block() if order else [])]

    def _block(self) -> Document:
        block, field = self.proof.witness["block"], self.proof.field
        process, word, suffixes = self._model.process(field), block["word"], block["suffixes"]
        rows: list[list[Part]] = [
            [
                Word(spelled(process.alphabet, u)),
                *(field.scalar(process.weight([*u, *word, *v])) for v in suffixes),
            ]
            for u in block["prefixes"]
        ]
        return [
            say(
                "One symbol fewer is not enough. This table has the probability of $u$, then $w = $",
                Word(self.word or ()),
                ", then $v$. Its rows are not proportional, so after $w$ the past $u$ still matters.",
            ),
            Table(["u \\ v", *(Word(spelled(process.alphabet, v)) for v in suffixes)], rows),
        ]

    def _facts(self) -> dict[str, Any]:
        if not self.decided:
            return {"verdict": "undecided", "reason": self.reason, "order": None}
        order = self.proof.claim["order"]
        return {"order": "oo" if order is None else order, "word": self.word}


def markov_order(model: ProcessModel) -> MarkovOrder:
    """The least k such that the future depends on the past only through its last k symbols.

    `.order` is an integer, or `sympy.oo` if there is no such k. With parameters it is the generic order.

    >>> import exactid as ex
    >>> ex.markov_order(ex.examples.golden_mean()).order, ex.markov_order(ex.examples.even_process()).order
    (1, oo)
    """
    field = require_process(model).field
    interior = interior_witness(model)
    reduced, minimal = reduce_to_minimal(model.process(field), field)
    try:
        found = row_spaces(reduced, field)
    except OutOfReach as limit:
        raise InputError(f"the Markov order is out of reach: {limit}") from None
    claim: dict[str, Any] = {"kind": "markov-order", "models": [model.claim(field)], "order": None}
    if isinstance(found, tuple):
        witnesses: Any = [{**minimal, "word": found}]
    else:
        longest = max((space.word for space in found if space.basis.height > 1), key=len, default=None)
        claim["order"] = 0 if longest is None else len(longest) + 1
        spaces = [{"basis": s.basis, "pivots": s.pivots, "next": s.next} for s in found]

        def blocks() -> Any:
            if longest is None:
                return [None]
            return blocks_of_rank_two(reduced, with_words(reduced, minimal["minor"]), longest)

        witnesses = ({"reductions": minimal["reductions"], "spaces": spaces, "block": b} for b in blocks())
    certificate = surely_accepted(field, ((claim, {**witness, **interior}) for witness in witnesses))
    lifted = MarkovOrder(model, certificate)
    if not model.lifting.rounded or claim["order"] == 0:
        return lifted
    reason = "rounding could make the order smaller"
    result = MarkovOrder(model, None, reason)
    with suppress(OutOfReach):
        if isinstance(found, tuple):
            proofs = [{"rank": rank_proof(model), "word": found}]
        else:
            proofs = list(islice(blocks(), BLOCKS_TRIED))
        result = MarkovOrder(model, made_robust(model, (claim, certificate.witness), proofs, reason))
    result.lifted = lifted
    return result

"""Do two models generate the same process?"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from exactid.fields.field import Field
from exactid.fields.memory import without_collection
from exactid.kernel.processes.process import Process, aligned, difference
from exactid.kernel.theorem import Rejected
from exactid.models.process import ProcessModel, comparison_field
from exactid.processes.comparison import Equivalence
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach, Proposal
from exactid.search.structure.relabelling import find_relabelling
from exactid.search.witnesses.separation import zero_proposals

Attempt = tuple[dict[str, Any], Any]  # a claim without its models, and the witness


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
    lifted = compare_exactly(a, b)
    if lifted.rounded and lifted.verdict == "no":
        from exactid.processes.rounding import beyond_rounding

        return beyond_rounding(lifted)
    return lifted


@without_collection
def compare_exactly(a: ProcessModel, b: ProcessModel) -> Equivalence:
    """The answer for the models as they were lifted, whether or not they are rounded."""
    field = comparison_field(a, b)
    models = [a.claim(field), b.claim(field)]
    first, second = aligned(a.process(field), b.process(field))
    try:
        for claim, witness in attempts(first, second, field, a.type == b.type and a.has_states):
            if field.parameters and claim["kind"] == "different":
                from exactid.search.parametric.points import separating_point

                claim["point"] = separating_point([a, b], field, claim["word"])
                if claim["point"] is None:
                    reason = (
                        "they differ as functions, but no valid parameter values were found at which they do"
                    )
                    return Equivalence(None, [a, b], None, reason)
            with suppress(Rejected):
                certificate = Certificate(field, {**claim, "models": models}, witness)
                return Equivalence(claim["kind"] != "different", [a, b], certificate)
    except OutOfReach as limit:
        return Equivalence(None, [a, b], None, str(limit))
    raise RuntimeError("the kernel accepted none of the search's witnesses")


def attempts(first: Process, second: Process, field: Field, alike: bool) -> Iterator[Attempt]:
    if alike and (order := find_relabelling(first, second)) is not None:
        yield {"kind": "relabelled"}, order
    for word, witness, shortest in proposals(first, second, field):
        if word is None:
            yield {"kind": "equivalent"}, witness
        else:
            yield (
                {"kind": "different", "word": [first.alphabet[a] for a in word], "shortest": shortest},
                witness,
            )


def proposals(first: Process, second: Process, field: Field) -> Iterator[Proposal]:
    """The search writes the later states in terms of the earlier. With parameters that is far shorter if
    the model with the longer entries, which likely arose from the other, comes first.
    """
    if not field.parameters or term_count(first) >= term_count(second):
        yield from zero_proposals(difference(first, second), field)
        return
    order = [*range(second.size, second.size + first.size), *range(second.size)]
    for word, witness, shortest in zero_proposals(difference(second, first), field):
        if witness is not None:
            witness.update(basis=witness["basis"].take(order), dual=witness["dual"].columns(order))
        yield Proposal(word, witness, shortest)


def term_count(process: Process) -> int:
    return sum(len(row) for move in process.moves for row in move.rows)

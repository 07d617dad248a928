"""Rules about the fixed vectors of M = ΣT(a): the number of ergodic components, and the stationary laws."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.dimension import minimal_form, require_same_form
from exactid.kernel.processes.interior import valid_near
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import prove_independent, require_diagonal
from exactid.kernel.reading import read_flag, read_index, read_indices, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix
from exactid.kernel.terms import by_column
from exactid.kernel.theorem import Theorem, require

MARKOV_TYPES = ("hmm", "mealy")
IN_THAT_SET = " This holds in that set, outside the zeros of some non-zero polynomial in the parameters."


def process_signs(process: Process, kind: str) -> Sequence[Matrix]:
    """What must not be negative if the weights are to be probabilities."""
    return [process.initial, process.final, *process.moves] if kind == "automaton" else process.signs


def where_valid(signs: Sequence[Matrix], witness: dict[str, Any], ring: Ring) -> str:
    """The end of a statement that needs a valid model."""
    generically = (
        " With parameters, this holds where model 1 is valid, outside the zeros of some non-zero polynomial "
        "in them."
    )
    return (generically if ring.parameters else "") + valid_near(signs, witness, ring)


def total_step(process: Process) -> Matrix:
    """ΣT(a). Where states emit, each row of the emissions sums to 1."""
    nothing = Matrix.constant(process.ring, 0, process.size, process.size)
    return reduce(Matrix.__add__, process.moves or [nothing])


def change(process: Process) -> Matrix:
    """ΣT(a) − I."""
    return total_step(process) - Matrix.identity(process.ring, process.size)


def assumption(claim: dict[str, Any], ring: Ring) -> str:
    """The start of a statement whose claim has "assume_process". In general that is undecidable.

    A generic answer may be wrong at every value of a set that has no interior.
    """
    if not read_flag(claim.get("assume_process", False), "assume_process"):
        return ""
    where = ", on some open set of values of the parameters," if ring.parameters else ""
    return f"Assume that{where} model 1 gives each word a real weight that is not negative. "


def require_probabilities(automaton: Process, reduced: Process, assumed: bool = False) -> None:
    """The weights are the probabilities of a process: p(ε) = 1, Σₐ p(wa) = p(w), and none is negative."""
    require(reduced.weight([]).equals(Matrix.identity(reduced.ring, 1)), "the empty word's weight is not 1")
    require(
        (change(reduced) @ reduced.final).is_zero(),
        "the weights of a word's extensions by one symbol do not always sum to its own",
    )
    # An entry with parameters is passed over. The caller shows those to be positive on an open set.
    forms = [automaton] if automaton.ring.parameters else [automaton, reduced]
    require(
        assumed
        or any(all(m.negative_entry() is None for m in (f.initial, f.final, *f.moves)) for f in forms),
        "it has entries that are negative or not real, so some word might have such a weight",
    )


def prove_null_space(matrix: Matrix, vectors: Matrix, witness: dict[str, Any]) -> None:
    """The rows of `vectors` are a basis of the x with matrix·x = 0.

    Each has a coordinate to itself, so they are independent, and any x less a combination of them is 0 on all
    those coordinates. The matrix's other columns are independent, so that difference is 0.
    """
    require((matrix @ vectors.transposed()).is_zero(), "a vector is not fixed")
    private = set(read_private(witness["private"], vectors))
    others = matrix.columns([j for j in range(matrix.width) if j not in private])
    prove_independent(others, witness["others"], "the other columns")


def read_private(data: Any, vectors: Matrix) -> list[int]:
    private = read_indices(data, "the list of private states", vectors.width, vectors.height)
    require_diagonal(vectors.columns(private), "a fixed vector does not have its private state to itself")
    return private


def check_ergodic(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """Schönhuth's theorem (2009): a process is ergodic exactly when, in a minimal representation, the fixed
    space of ΣT(a) has dimension 1. A second model, if there is one, is that representation.
    """
    read_object(claim, "the claim", "kind models components", "assume_process")
    if isinstance(witness, dict) and "sink" in witness:
        return check_one_class(claim, witness, ring)
    read_object(witness, "the witness", "reductions minor fixed private others", "interior")
    process, *copies = read_processes(claim, ring, 2 if len(claim["models"]) > 1 else 1)
    reduced = minimal_form(process, witness)
    for automaton in copies:
        require_same_form(claim, reduced, automaton)
    kind, assumed = claim["models"][0]["type"], assumption(claim, ring)
    if kind == "automaton":
        require_probabilities(process, reduced, bool(assumed))
    components = read_index(claim["components"], "the number of components", reduced.size + 1)
    fixed = read_matrix(witness["fixed"], ring, "the fixed vectors", components, reduced.size)
    prove_null_space(change(reduced), fixed, witness)
    subject, verb = "models 1 and 2" if copies else "model 1", "is" if components == 1 else "is not"
    statement = (
        f"{assumed}The process of {subject} {verb} ergodic: "
        f"in a minimal representation, the fixed space of the sum of the matrices has dimension {components}."
    )
    values = {"components": components, "dimension": reduced.size}
    if kind == "automaton" and ring.parameters:
        if assumed:
            return Theorem(statement + IN_THAT_SET, values)
        statement += (
            " An automaton is valid where its vectors and each symbol's matrix have no entry below 0."
        )
    return Theorem(statement + where_valid(process_signs(process, kind), witness, ring), values)


def check_one_class(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """Every state of a Markov model leads to the sink, so it has one closed class, and 1 is a simple
    eigenvalue of ΣT(a). A minimal representation is a quotient of a restriction, so it is simple there too.
    """
    (process,) = read_processes(claim, ring, 1)
    require(claim["models"][0]["type"] in MARKOV_TYPES, "only an hmm or a mealy model has a sink")
    read_object(witness, "the witness", "sink", "interior")
    sink = read_index(witness["sink"], "the sink", process.size)
    leading = reached([sink], predecessors(total_step(process)), set())
    require(len(leading) == process.size, "a state does not lead to the sink")
    require(read_index(claim["components"], "the number of components", 2), "there is no component")
    statement = (
        assumption(claim, ring) + "The process of model 1 is ergodic: its states have only one closed class."
    )
    return Theorem(statement + where_valid(process.signs, witness, ring), {"components": 1})


def predecessors(step: Matrix) -> list[set[int]]:
    behind: list[set[int]] = [set() for _ in range(step.width)]
    for source, row in enumerate(step.rows):
        for target, entry in by_column(row).items():
            if step.ring.is_rational or step.ring.is_nonzero(entry):
                behind[target].add(source)
    return behind


def reached(starts: Iterable[int], neighbours: Sequence[set[int]], seen: set[int]) -> set[int]:
    """Add to `seen` all that can be reached from the starts by way of unseen states, and return it."""
    pending = list(starts)
    seen.update(pending)
    while pending:
        fresh = neighbours[pending.pop()] - seen
        seen |= fresh
        pending += fresh
    return seen


def check_stationary(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """The rows of `laws` are a basis of the x with x·M = x, in the model's own representation.

    The fixed rows of a stochastic matrix are spanned by one law for each closed class. If every state leads
    to one of k private states, there are at most k such classes. With k independent fixed rows there are
    exactly k, each with one private state. A fixed row that sums to 1, and is 0 on all the private states
    but one, is then that class's law.

    A `limit` is fixed and differs from the start by drift·(M − I). Averaged over t steps, that difference is
    drift·(Mᵗ − I)/t, which tends to 0 where the powers of M are bounded, as they are for a process.
    """
    read_object(claim, "the claim", "kind models laws", "limit assume_process")
    (process,) = read_processes(claim, ring, 1)
    markov = claim["models"][0]["type"] in MARKOV_TYPES
    keys = ("private" if markov else "private others") + (" drift" if "limit" in claim else "")
    read_object(witness, "the witness", keys, "interior")
    laws, moved = read_matrix(claim["laws"], ring, "the laws", None, process.size), change(process)
    statement = f"The rows that the sum of the matrices of model 1 fixes have the basis {spell_matrix(laws)}."
    if markov:
        require((laws @ moved).is_zero(), "a vector is not fixed")
        leading = reached(read_private(witness["private"], laws), predecessors(moved), set())
        require(len(leading) == process.size, "a state leads to no private state")
        statement += " These are its extreme stationary laws."
    else:
        prove_null_space(moved.transposed(), laws, witness)
    if markov or laws.height == 1:
        ones = Matrix.constant(ring, 1, laws.height)
        require((laws @ process.final).equals(ones), "a law's total is not 1")
    if "limit" in claim:
        limit = read_matrix(claim["limit"], ring, "the limit", 1, process.size)
        drift = read_matrix(witness["drift"], ring, "the drift", 1, process.size)
        require((limit @ moved).is_zero(), "the limit is not fixed")
        require((limit + drift @ moved).equals(process.initial), "the start does not drift to the limit")
        statement += (
            f" A fixed part of its initial vector is {spell_matrix(limit)}: the rest lies in the row space "
            "of that sum less the identity."
        )
    statement = assumption(claim, ring) + statement + where_valid(process.signs, witness, ring)
    return Theorem(statement, {"laws": laws})

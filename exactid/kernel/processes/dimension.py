"""The rule for the claim that an automaton is a minimal representation of a model."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.interior import valid_near
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import Residue, hankel_block, read_words
from exactid.kernel.processes.sequence import prove_minimal_by_sequence, sparsest
from exactid.kernel.processes.subspace import emission_classes
from exactid.kernel.reading import read_flag, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN
from exactid.kernel.theorem import Theorem, require


def restricted(process: Process, step: Any) -> Process:
    """The same weights on fewer states: the process in the coordinates of an invariant subspace.

    From the right, the checks say that final = B·final′ and T(a)·B = B·T′(a), so T(w)·final = B·T′(w)·final′
    for every word, and initial′ = initial·B gives it the same weight. From the left, every product is in
    the other order. If `graded`, each basis vector lives on states that emit alike, and the new state emits
    as they do. Then the emissions pass through B, and M stands in for all the T(a).
    """
    read_object(step, "a reduction", "left graded basis dual")
    left, graded = read_flag(step["left"], "left"), read_flag(step["graded"], "graded")
    shape = (None, process.size) if left else (process.size, None)
    basis = read_matrix(step["basis"], process.ring, "the basis", *shape)
    dual = read_matrix(step["dual"], process.ring, "the dual", basis.width, basis.height)
    require(max(basis.shape) == process.size, "a reduction adds states")

    def product(first: Matrix, second: Matrix) -> Matrix:
        return second @ first if left else first @ second

    def coordinates(vectors: Matrix, what: str) -> Matrix:
        found = product(dual, vectors)
        require(product(basis, found).equals(vectors), f"the subspace does not hold {what}")
        return found

    emission = graded_emission(process, basis if left else basis.transposed()) if graded else None
    moves = [
        coordinates(product(move, basis), "the image of a basis vector")
        for move in (process if graded else process.by_letters()).moves
    ]
    if left:
        initial, final = coordinates(process.initial, "the initial vector"), basis @ process.final
    else:
        initial, final = process.initial @ basis, coordinates(process.final, "the final vector")
    return Process(process.alphabet, initial, moves, final, emission)


def graded_emission(process: Process, vectors: Matrix) -> Matrix | None:
    """For each row, the emissions that all the states in its support share."""
    require(process.emission, "only models whose states emit have a graded reduction")
    classes = emission_classes(process)
    require(
        all(len({classes[key & COLUMN] for key in row}) == 1 for row in vectors.rows),
        "a basis vector is 0 or mixes states that emit differently",
    )
    return process.emission and process.emission.take(min(row) & COLUMN for row in vectors.rows)


def prove_minimal(process: Process, witness: Any, earlier: Sequence[Process] = ()) -> None:
    """No representation of the same weights has fewer states. The `earlier` forms have those weights too.

    With n states, every block of the Hankel matrix is a product of matrices with n columns and n rows, and
    so has rank at most n. This block is invertible, and as large as the process.
    """
    if isinstance(witness, dict) and "mixtures" in witness:
        return prove_minimal_by_sequence(sparsest([*earlier, process]), process.size, witness)
    read_object(witness, "the minor", "modulus point prefixes suffixes inverse")
    residue = Residue(witness, process.ring)
    prefixes = read_words(witness["prefixes"], "the list of prefixes", process, process.size)
    suffixes = read_words(witness["suffixes"], "the list of suffixes", process, process.size)
    read_matrix(witness["inverse"], process.ring, "the inverse of the minor", process.size, process.size)
    minor = hankel_block(residue.process(process), prefixes, suffixes, residue.of)
    residue.require_independent(minor, witness["inverse"], "the minor")


def minimal_form(process: Process, witness: dict[str, Any]) -> Process:
    """The minimal representation to which the witness's reductions lead."""
    earlier: list[Process] = []
    for step in read_list(witness["reductions"], "the list of reductions"):
        earlier, process = [sparsest([*earlier, process])], restricted(process, step)
    prove_minimal(process, witness["minor"], earlier)
    return process


def require_same_form(claim: dict[str, Any], reduced: Process, automaton: Process) -> None:
    reduced = reduced.by_letters()
    require(claim["models"][1]["type"] == "automaton", "model 2 is not an automaton")
    require(reduced.alphabet == automaton.alphabet, "the models have different alphabets")
    ours, theirs = ([each.initial, each.final, *each.moves] for each in (reduced, automaton))
    require(all(map(Matrix.equals, ours, theirs)), "the reductions do not lead to model 2")


def check_minimal(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models")
    process, automaton = read_processes(claim, ring, 2)
    reduced = minimal_form(process, read_object(witness, "the witness", "reductions minor", "interior"))
    require_same_form(claim, reduced, automaton)
    statement = (
        f"Model 1 has dimension {reduced.size}. Model 2 has that many states and gives every word the same "
        "weight, and no automaton with fewer does."
    )
    if ring.parameters:
        statement += " With parameters, this holds outside the zeros of some non-zero polynomial in them."
    if "interior" in witness:
        statement += valid_near(process.signs, witness, ring)
    return Theorem(statement, {"dimension": reduced.size})

"""Rules for the claims that a model has a twin, or has none.

A twin is a valid model of the same type and size that gives every word the same probability and is not a
relabelling. Below, D(a) is diag(emission[:, a]). Two minimal representations of one process are similar: for
some invertible S, the other has initial·S and S⁻¹·T(a)·S, and S·1 = 1 since both final vectors are 1.
"""

from collections.abc import Callable
from itertools import combinations
from math import comb
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.dimension import prove_minimal
from exactid.kernel.processes.ergodicity import MARKOV_TYPES
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.residues import prove_independent, read_words, require_diagonal, word_rows
from exactid.kernel.processes.subspace import emission_classes, prove_zero
from exactid.kernel.reading import read_index, read_list, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import Terms, by_column
from exactid.kernel.theorem import Rejected, Theorem, chosen, require


def read_markov(claim: dict[str, Any], ring: Ring, count: int) -> list[Process]:
    read_object(claim, "the claim", "kind models")
    require(not ring.parameters, "the field has parameters")
    processes = read_processes(claim, ring, count)
    types = {model["type"] for model in claim["models"]}
    require(len(types) == 1 and types <= set(MARKOV_TYPES), "the models are not all hmm or all mealy")
    return processes


def sum_of_squares(matrix: Matrix) -> Matrix:
    over: dict[int, list[Terms]] = {}
    for row, denominator in zip(matrix.rows, matrix.denominators, strict=True):
        over.setdefault(denominator, []).extend(by_column(row).values())
    total = Matrix.constant(matrix.ring, 0)
    for denominator, entries in over.items():
        column = Matrix(matrix.ring, 1, entries, [denominator] * len(entries))
        total += column.transposed() @ column
    return total


def told_apart(first: Process, second: Process) -> str | None:
    """Which parameters have squares with different sums. A relabelling only moves entries, and keeps them."""
    pairs = [("start probabilities", first.initial, second.initial)]
    if first.emission and second.emission:
        pairs.append(("emission probabilities", first.emission, second.emission))
    pairs += [("transition probabilities", *pair) for pair in zip(first.moves, second.moves, strict=True)]
    return next((name for name, a, b in pairs if (sum_of_squares(a) - sum_of_squares(b)).is_nonzero()), None)


def check_twin(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    first, second = read_markov(claim, ring, 2)
    require(first.size == second.size, "the models have different numbers of states")
    require(first.alphabet == second.alphabet, "the models have different alphabets")
    prove_zero(difference(first, second), witness)
    part = told_apart(first, second)
    require(part, "the sums of squares do not show that the twin is no relabelling")
    statement = (
        "Model 1 is not identifiable. Model 2 is of the same type and size and gives every word the same "
        "probability, but is not a relabelling of it."
    )
    return Theorem(statement, {"part": part})


def prove_single_state(process: Process, witness: Any) -> None:
    """With one state, the only free parameters are the probabilities p(a)."""
    read_object(witness, "the witness", "rule")
    require(process.size == 1, "the model has more than one state")


def emission_of(process: Process) -> Matrix:
    if process.emission is None:
        raise Rejected("this rule is for models whose states emit")
    return process.emission


def prove_by_similarity(process: Process, witness: Any) -> None:
    """The model is minimal, M is invertible, and no two states emit alike.

    An equivalent model of this size is minimal too, hence similar. Summing over a gives M′ = S⁻¹·M·S, and
    cancelling it gives D(a)·S = S·D′(a). So S(i, j) ≠ 0 only if state i emits as the other's state j does.
    Each column of S then has one non-zero entry, and with S invertible and S·1 = 1 it is a permutation.
    """
    read_object(witness, "the witness", "rule minor transmat")
    emission = emission_of(process)
    require(len(set(emission_classes(process))) == process.size, "two states emit alike")
    if not process.ring.is_rational:
        for i, j in combinations(range(process.size), 2):
            require((emission.take([i]) - emission.take([j])).is_nonzero(), "two states emit alike")
    prove_independent(process.moves[0], witness["transmat"], "transmat")
    prove_minimal(process, witness["minor"])


def exact_word_rows(process: Process, witness: Any, count: int | None = None) -> tuple[Matrix, Matrix]:
    prefixes, suffixes = (read_words(witness[key], key, process, count) for key in ("prefixes", "suffixes"))
    before = word_rows(process, prefixes, Matrix.reduced, suffixes=False)
    return before, word_rows(process, suffixes, Matrix.reduced, suffixes=True)


def prove_by_anchors(process: Process, witness: Any) -> None:
    """For each state, some prefix can end nowhere else, and some suffix can start nowhere else.

    Their Hankel block is diagonal, so the model is minimal and an equivalent one of this size is similar.
    In that model the prefixes' vectors are positive multiples of the rows of S, and the suffixes' vectors
    of the columns of S⁻¹. So neither matrix has a negative entry, and with S·1 = 1, S is a permutation.
    Where states emit, M = ΣT(a) and emission[:, a] = T(a)·1 are permuted along with the T(a).
    """
    read_object(witness, "the witness", "rule prefixes suffixes")
    before, after = exact_word_rows(process, witness, process.size)
    require_diagonal(before, "a prefix does not single out its state")
    require_diagonal(after, "a suffix does not single out its state")


def kruskal_factors(process: Process, before: Matrix, after: Matrix) -> list[Matrix]:
    """The past, the present and the future, each with a column a state."""
    return [before, emission_of(process).transposed(), after @ process.moves[0].transposed()]


def prove_by_kruskal(process: Process, witness: Any) -> None:
    """p(uav) is the sum over states i of A(u, i)·E(a, i)·C(v, i), with the rows initial·T(u) in A, the
    emissions in E, and the transposes of M·T(v)·1 in C. Any k₁ columns of A are independent, any k₂ of E and
    any k₃ of C, with k₁ + k₂ + k₃ ≥ 2n + 2. More words keep that true.

    By Kruskal's theorem, another model's n terms are the same, up to their order and scale. Columns of E sum
    to 1 and C(ε, i) = 1, so nothing is scaled; k₂ ≥ 2, so E fixes the order. The start is A's row ε. Lastly
    C(av, i) = Σⱼ M(i, j)·E(a, j)·C(v, j), where the n columns E(·, j) ⊗ C(·, j) are independent because
    k₂ + k₃ − 1 ≥ n. That fixes M.
    """
    read_object(witness, "the witness", "rule prefixes suffixes factors")
    size, total = process.size, 0
    factors = kruskal_factors(process, *exact_word_rows(process, witness))
    for factor, data in zip(factors, read_list(witness["factors"], "the list of factors", 3), strict=True):
        read_object(data, "a factor", "rank subsets")
        rank = read_index(data["rank"], "a Kruskal rank", size + 1)
        proofs = read_list(data["subsets"], "the list of subsets")
        require(len(proofs) == comb(size, rank), "there is not one proof for each subset of the states")
        for states, proof in zip(combinations(range(size), rank), proofs, strict=True):
            prove_independent(factor.columns(states), proof, "a subset of columns")
        total += rank
    require(total >= 2 * size + 2, "the Kruskal ranks sum to less than 2n + 2")


UNIQUENESS_PROOFS: dict[str, Callable[[Process, Any], None]] = {
    "single-state": prove_single_state,
    "similarity": prove_by_similarity,
    "anchors": prove_by_anchors,
    "kruskal": prove_by_kruskal,
}


def check_identifiable(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    (process,) = read_markov(claim, ring, 1)
    rule = witness.get("rule") if isinstance(witness, dict) else None
    chosen(UNIQUENESS_PROOFS, rule, "the witness's rule")(process, witness)
    return Theorem(
        "Model 1 is identifiable: every model of its type and size that gives every word the same "
        "probability is a relabelling of it."
    )

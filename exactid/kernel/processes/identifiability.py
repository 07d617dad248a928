"""Rules for the claims that a model has a twin, or has none.

A twin is a valid model of the same type and size that gives every word the same probability and is not a
relabelling. Below, D(a) is diag(emission[:, a]). Two minimal representations of one process are similar: for
some invertible S, the other has initial·S and S⁻¹·T(a)·S, and S·1 = 1 since both final vectors are 1.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from typing import Any

from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.anchors import prove_permutation
from exactid.kernel.processes.cases import minors
from exactid.kernel.processes.dimension import prove_minimal
from exactid.kernel.processes.ergodicity import MARKOV_TYPES
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.residues import prove_independent, read_words, require_diagonal, word_rows
from exactid.kernel.processes.rounding import Ball
from exactid.kernel.processes.subspace import emission_classes, prove_zero
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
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


def require_alike_together(process: Process, blocks: Sequence[int]) -> None:
    """States of different blocks emit differently."""
    emission, reason = emission_of(process), "two states of different blocks emit alike"
    classes = emission_classes(process)
    require(len(set(zip(classes, blocks, strict=True))) == len(set(classes)), reason)
    if not process.ring.is_rational:
        for i, j in combinations(range(process.size), 2):
            require(blocks[i] == blocks[j] or (emission.take([i]) - emission.take([j])).is_nonzero(), reason)


def on_the_line(emission: Matrix, null: Matrix) -> list[int]:
    """If the emissions of the states in the null vector's support lie on a line, all the states on it."""
    support = [i for i in range(null.width) if null.columns([i]).is_nonzero()]
    require(support, "the null vector is 0")
    gaps = emission - emission.take(support[:1] * emission.height)
    # Were all those gaps 0, the model would not be minimal.
    along = next((gaps.take([i]) for i in support if gaps.take([i]).is_nonzero()), gaps.take(support[:1]))
    across = gaps.times(along @ along.transposed()) - gaps @ along.transposed() @ along
    line = [i for i in range(emission.height) if not across.take([i]).is_nonzero()]
    return line if set(support) <= set(line) else []


def prove_by_blocks(process: Process, witness: Any) -> None:
    """The model is minimal, so a twin is similar to it. The rows u of S⁻¹ are the twin's states.

    If u emits by the row e, then u·(D(a) − e(a))·M = 0 for every a. Where M is invertible, that leaves u only
    on states that emit as e. Otherwise z·M = 0 for just one z up to scale, since the start and the rows of M
    span everything. So u(i)·(emission[i] − e) = z(i)·λ for some row λ. If λ = 0, u is as before. If not, the
    line through e along λ holds the emissions of all the states where z or u is not 0.

    So each u lies in one block, and as they are independent, S can be relabelled to be 0 between blocks.
    Anchors do the rest. With no `blocks`, each state is one, and S is already a permutation.
    """
    keys = "rule minor blocks forward backward" if "blocks" in witness else "rule minor"
    read_object(witness, "the witness", keys, "transmat null")
    size = process.size
    blocks = read_indices(witness.get("blocks", list(range(size))), "the blocks", size, size)
    if "transmat" in witness:
        require("null" not in witness, "an invertible matrix has no null vector")
        require_alike_together(process, blocks)
        prove_independent(process.moves[0], witness["transmat"], "transmat")
    elif "null" in witness:
        require_alike_together(process, blocks)
        null = read_matrix(witness["null"], process.ring, "the null vector", 1, size)
        require((null @ process.moves[0]).is_zero(), "transmat does not annihilate the null vector")
        line = on_the_line(emission_of(process), null)
        require(len({blocks[i] for i in line}) <= 1, "the states on the line are not in one block")
    else:
        require(len(set(blocks)) == 1, "nothing shows that the blocks stay apart")
    prove_minimal(process, witness["minor"])
    if "blocks" in witness:
        prove_permutation(blocks, Ball(process.initial), list(map(Ball, process.by_letters().moves)), witness)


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


def prove_kruskal_rank(factor: Matrix, data: Any) -> int:
    """So many columns are independent, whichever they are."""
    read_object(data, "a factor", "rank subsets")
    rank = read_index(data["rank"], "a Kruskal rank", factor.width + 1)
    proofs = read_list(data["subsets"], "the list of subsets")
    require(len(proofs) == comb(factor.width, rank), "there is not one proof for each subset of the states")
    for states, proof in zip(combinations(range(factor.width), rank), proofs, strict=True):
        prove_independent(factor.columns(states), proof, "a subset of columns")
    return rank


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
    factors = kruskal_factors(process, *exact_word_rows(process, witness))
    total = sum(map(prove_kruskal_rank, factors, read_list(witness["factors"], "the list of factors", 3)))
    require(total >= 2 * process.size + 2, "the Kruskal ranks sum to less than 2n + 2")


def compound_gram(first: Matrix, second: Matrix, order: int) -> Matrix:
    """Kᵀ·K, where K has a column for each set of `order` states: the product of its two exterior products.

    By the Cauchy–Binet formula each entry is the product of two minors of the factors' own Gram matrices.
    """
    ours, theirs = (minors((factor.transposed() @ factor).reduced(), order) for factor in (first, second))
    entries = [x.times(y) for (_, _, x), (_, _, y) in zip(ours, theirs, strict=True)]
    count = comb(first.width, order)
    return stack([beside(entries[i : i + count]) for i in range(0, count**2, count)])


def prove_by_compound(process: Process, witness: Any) -> None:
    """Of Kruskal's factors, X has rank at least r and no two proportional columns. For the other two, Y and
    Z, the K of order m = n − r + 2 has independent columns. The model need not be minimal.

    K makes the rank of Y·diag(d)·Zᵀ at least m, or else the size of d's support. So another model's X′ has
    at least X's rank, and where x·X′ has fewer than m non-zero entries, x·X has no more. By Kruskal's
    permutation lemma, X′ is X up to order and scale. On a minimal support of x·X, the columns of Y′ then
    span those of Y. For states i ≠ j, each such support that holds i has a second that holds i but not j,
    with at most m states in the two together. Any m columns of Y are independent, so column i of Y′ is a
    multiple of Y's, and likewise for Z. The terms are thus the same, and fix the model as in Kruskal's rule:
    the E(·, j) ⊗ C(·, j) are independent by Sylvester's inequality.
    """
    read_object(witness, "the witness", "rule prefixes suffixes factor states rank pairs gram")
    factors = kruskal_factors(process, *exact_word_rows(process, witness))
    factor = factors.pop(read_index(witness["factor"], "the factor", 3))
    states = sorted(set(read_indices(witness["states"], "the states", process.size)))
    require(min(len(states), prove_kruskal_rank(factor, witness["pairs"])) >= 2, "a rank is less than 2")
    prove_independent(factor.columns(states), witness["rank"], "the states' columns")
    gram = compound_gram(factors[0], factors[1], process.size - len(states) + 2)
    prove_independent(gram, witness["gram"], "the Gram matrix")


UNIQUENESS_PROOFS: dict[str, Callable[[Process, Any], None]] = {
    "single-state": prove_single_state,
    "similarity": prove_by_blocks,
    "blocks": prove_by_blocks,
    "anchors": prove_by_anchors,
    "kruskal": prove_by_kruskal,
    "compound": prove_by_compound,
}


def check_identifiable(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    (process,) = read_markov(claim, ring, 1)
    rule = witness.get("rule") if isinstance(witness, dict) else None
    chosen(UNIQUENESS_PROOFS, rule, "the witness's rule")(process, witness)
    return Theorem(
        "Model 1 is identifiable: every model of its type and size that gives every word the same "
        "probability is a relabelling of it."
    )

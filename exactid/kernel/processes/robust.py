"""What a claim with `errors` adds: that its inequalities hold for every model within the rounding.

The claim's own rule comes first, and is about the numbers as they stand.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import comb
from typing import Any

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.anchors import prove_permutation
from exactid.kernel.processes.ergodicity import MARKOV_TYPES, predecessors, reached, total_step
from exactid.kernel.processes.identifiability import emission_of, sum_of_squares
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.order import crossed_weights, eigenvalue_pairs, word_trace
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import read_words, require_diagonal, word_rows
from exactid.kernel.processes.rounding import Ball, Rounding, read_roundings, spell_errors
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import by_column
from exactid.kernel.theorem import Rule, Theorem, chosen, require


def every_model(rounding: Rounding) -> str:
    return f" Every model within the rounding of {rounding.named(1)} "


def word_ball(rounding: Rounding, data: Any, suffixes: bool) -> Ball:
    """A row for each word, and a column for each state."""
    words = read_words(data, "a list of words", rounding.process)
    return rounding.enclose(partial(word_rows, words=words, tidy=lambda rows: rows, suffixes=suffixes))


def combined(data: Any, rows: Ball, count: int | None = None) -> Ball:
    """The combinations of the rows that a witness gives."""
    return Ball(read_matrix(data, rows.middle.ring, "a combination", count, rows.middle.height)) @ rows


def prove_robustly_independent(columns: Ball, inverse: Any, what: str) -> None:
    """The columns of every matrix in the ball are independent, since some product with it is invertible."""
    product = combined(inverse, columns, columns.middle.width)
    product.require_near_identity(f"rounding could make {what} dependent")


def robust_rank(rounding: Rounding, witness: Any) -> int:
    """A lower bound on the rank of the Hankel block of these words, and so on the dimension.

    The block is P·Sᵀ, for the rows P of the prefixes and S of the suffixes, and L·P·(R·S)ᵀ is invertible.
    """
    read_object(witness, "the proof of the rank", "prefixes suffixes left right")
    before = combined(witness["left"], word_ball(rounding, witness["prefixes"], suffixes=False))
    rank = before.middle.height
    after = combined(witness["right"], word_ball(rounding, witness["suffixes"], suffixes=True), rank)
    product = before.shortened() @ after.shortened().arranged(Matrix.transposed)
    product.require_near_identity("rounding could lower the rank")
    return rank


def robust_dimension(claim: dict[str, Any], witness: Any, roundings: list[Rounding]) -> Theorem:
    lower = robust_rank(roundings[0], witness)
    return Theorem(f"{every_model(roundings[0])}has dimension at least {lower}.", {"lower": lower})


# Identifiability. Each proof checks the conditions of the rule of its name in identifiability.py.


def step_balls(rounding: Rounding) -> list[Ball]:
    """Each T(a)."""
    size, steps = rounding.process.size, rounding.enclose(lambda process: stack(process.by_letters().moves))
    starts = range(0, steps.middle.height, size)
    return [steps.arranged(partial(Matrix.take, rows=range(i, i + size))) for i in starts]


def robust_line(rounding: Rounding, witness: dict[str, Any], blocks: list[int]) -> None:
    """The rows of M but a pivot's are independent, so a null vector's line holds the pivots' emissions.

    No line holds three that are independent. With two pivots, it misses every state outside their block.
    """
    size, move, emission = len(blocks), rounding.enclose(total_step), rounding.enclose(emission_of)
    pivots = read_indices(witness.get("pivots"), "the pivots", size)
    require(len(pivots) in (2, 3), "there are not two or three pivots")
    outside = [[*pivots, k] for k in range(size) if blocks[k] != blocks[pivots[0]]]
    others = [[j for j in range(size) if j != i] for i in pivots]
    for table, subsets, key in (
        (move, others, "others"),
        (emission, outside if len(pivots) == 2 else [pivots], "triples"),
    ):
        for rows, inverse in zip(subsets, read_list(witness.get(key), key, len(subsets)), strict=True):
            columns = table.arranged(partial(Matrix.take, rows=rows)).arranged(Matrix.transposed)
            prove_robustly_independent(columns, inverse, "some rows")


def robust_blocks(rounding: Rounding, witness: Any) -> None:
    keys = "rule rank blocks forward backward" if "blocks" in witness else "rule rank"
    read_object(
        witness, "the robust proof", keys, "transmat" if "transmat" in witness else "pivots others triples"
    )
    size = rounding.process.size
    blocks = read_indices(witness.get("blocks", list(range(size))), "the blocks", size, size)
    if "transmat" in witness or "pivots" in witness:
        emission = rounding.enclose(emission_of)
        for i in range(1, size):
            apart = [j for j in range(i) if blocks[j] != blocks[i]]
            own = emission.arranged(partial(Matrix.take, rows=[i] * len(apart)))
            gaps = emission.arranged(partial(Matrix.take, rows=apart)) + -own
            require(all(gaps.nonzero()), "rounding could make states emit alike")
    if "transmat" in witness:
        prove_robustly_independent(
            rounding.enclose(total_step), witness["transmat"], "the columns of transmat"
        )
    elif "pivots" in witness:
        robust_line(rounding, witness, blocks)
    else:
        require(len(set(blocks)) == 1, "nothing shows that the blocks stay apart")
    require(robust_rank(rounding, witness["rank"]) == size, "rounding could make the model not minimal")
    if "blocks" in witness:
        prove_permutation(blocks, rounding.parts[0], step_balls(rounding), witness)


def robust_anchors(rounding: Rounding, witness: Any) -> None:
    read_object(witness, "the robust proof", "rule prefixes suffixes")
    for key in ("prefixes", "suffixes"):
        read_list(witness[key], key, rounding.process.size)
        rows = word_ball(rounding, witness[key], suffixes=key == "suffixes")
        require_diagonal(rows.largest(), "a word does not single out its state")
        require(all(rows.positive()), "rounding could make an anchor impossible")


def robust_kruskal(rounding: Rounding, witness: Any) -> None:
    read_object(witness, "the robust proof", "rule prefixes suffixes factors")
    size, total = rounding.process.size, 0
    moved = rounding.enclose(total_step).arranged(Matrix.transposed)
    factors = [
        word_ball(rounding, witness["prefixes"], suffixes=False),
        rounding.enclose(emission_of).arranged(Matrix.transposed),
        word_ball(rounding, witness["suffixes"], suffixes=True) @ moved,
    ]
    for factor, data in zip(factors, read_list(witness["factors"], "the list of factors", 3), strict=True):
        read_object(data, "a factor", "rank subsets")
        rank = read_index(data["rank"], "a Kruskal rank", size + 1)
        inverses = read_list(data["subsets"], "the list of subsets", comb(size, rank))
        for states, inverse in zip(combinations(range(size), rank), inverses, strict=True):
            columns = factor.arranged(partial(Matrix.columns, columns=states))
            prove_robustly_independent(columns, inverse, "a subset of columns")
        total += rank
    require(total >= 2 * size + 2, "the Kruskal ranks sum to less than 2n + 2")


def robust_single_state(rounding: Rounding, witness: Any) -> None:
    read_object(witness, "the robust proof", "rule")
    require(rounding.process.size == 1, "the model has more than one state")


ROBUST_UNIQUENESS: dict[str, Callable[[Rounding, Any], None]] = {
    "single-state": robust_single_state,
    "similarity": robust_blocks,
    "blocks": robust_blocks,
    "anchors": robust_anchors,
    "kruskal": robust_kruskal,
}


def markov_rounding(claim: dict[str, Any], roundings: list[Rounding]) -> Rounding:
    own = claim["models"][0]["type"] in MARKOV_TYPES and not roundings[0].source
    require(own, "model 1 is not an hmm or a mealy model with errors of its own")
    return roundings[0]


def robust_identifiable(claim: dict[str, Any], witness: Any, roundings: list[Rounding]) -> Theorem:
    rule = witness.get("rule") if isinstance(witness, dict) else None
    chosen(ROBUST_UNIQUENESS, rule, "the robust rule")(markov_rounding(claim, roundings), witness)
    return Theorem(f"{every_model(roundings[0])}is identifiable.")


def squares_ball(part: Ball) -> Ball:
    """The sum of the squares of the entries."""
    part = part.shortened()
    total = sum_of_squares(part.middle)
    return Ball(total, sum_of_squares(part.largest()) - total)


def robust_twin(claim: dict[str, Any], witness: Any, roundings: list[Rounding]) -> Theorem:
    """A relabelling keeps the sum of the squares of each matrix, and one of those sums surely differs."""
    require(witness is None, "a twin needs no robust proof")
    require(not roundings[1].source, "model 2 has no errors of its own")
    pairs = zip(markov_rounding(claim, roundings).parts, roundings[1].parts, strict=True)
    gaps = (squares_ball(first) + -squares_ball(second) for first, second in pairs)
    require(any(gap.nonzero()[0] for gap in gaps), "rounding could explain the twin")
    return Theorem(" No two models within the roundings of models 1 and 2 are relabellings of each other.")


# Ergodicity


def sure_entries(part: Ball) -> list[set[int]]:
    """For each row of probabilities, the columns that rounding cannot make 0."""
    if part.middle.ring.is_rational:
        return part.positive()
    entries, ring = list(map(by_column, part.middle.rows)), part.middle.ring
    exact = [
        {j for j in row.keys() - by_column(radii).keys() if ring.is_nonzero(row[j])}
        for row, radii in zip(entries, part.radius.rows, strict=True)
    ]
    return exact if part.radius.is_zero() else list(map(set.union, exact, part.positive()))


def sure_edges(rounding: Rounding) -> list[set[int]]:
    """For each state, those that it can move to in every model within the rounding."""
    moves = rounding.parts[1 : len(rounding.process.moves) + 1]
    return [set().union(*rows) for rows in zip(*map(sure_entries, moves), strict=True)]


def turned(edges: list[set[int]]) -> list[set[int]]:
    behind: list[set[int]] = [set() for _ in edges]
    for source, targets in enumerate(edges):
        for target in targets:
            behind[target].add(source)
    return behind


def possible_edges(process: Process) -> list[set[int]]:
    """Those of any model within the rounding are among these, since it keeps each 0."""
    return turned(predecessors(total_step(process)))


def robust_classes(rounding: Rounding, witness: Any) -> Theorem:
    """Every closed class that the start may reach holds a sink, and no class holds two."""
    process = rounding.process
    read_object(witness, "the robust proof", "sinks")
    sinks, ahead = set(read_indices(witness["sinks"], "the sinks", process.size)), possible_edges(process)
    reachable = reached(by_column(process.initial.rows[0]), ahead, set())
    leading = reached(sinks, turned(sure_edges(rounding)), set())
    require(sinks <= reachable <= leading, "rounding could cut a state off from the sinks")
    require(all(reached([s], ahead, set()) & sinks == {s} for s in sinks), "a sink leads to another")
    several = f"reaches at most {len(sinks)} closed classes, as many as model 1 does"
    scope = ", at the same values of the parameters" if process.ring.parameters else ""
    return Theorem(f"{every_model(rounding)}{'is ergodic' if len(sinks) == 1 else several}{scope}.")


def robust_mixture(rounding: Rounding, witness: Any) -> Theorem:
    """Two closed sets of states are reached, and a word has a different long-run frequency in each.

    Let f hold the word's probability from each state. A stationary law μ has μ·(M·g − g) = 0 for any g, so
    the frequency μ·f is below `level` if f + M·g − g is so on all of μ's states, and likewise above.
    """
    process, ring = rounding.process, rounding.process.ring
    read_object(witness, "the robust proof", "states word bias level")
    low, high = read_indices(witness["states"], "the two states", process.size, 2)
    surely = reached(sure_entries(rounding.parts[0])[0], sure_edges(rounding), set())
    require({low, high} <= surely, "rounding could make a state unreachable")
    bias = read_matrix(witness["bias"], ring, "the bias", process.size, 1)
    level = read_matrix(witness["level"], ring, "the level", 1, 1).take([0] * process.size)
    chances = word_ball(rounding, [witness["word"]], suffixes=True).arranged(Matrix.transposed)
    excess = chances + rounding.enclose(total_step) @ Ball(bias) + Ball(-bias - level)
    ahead = possible_edges(process)
    for state, signs in ((low, (-excess).positive()), (high, excess.positive())):
        require(
            all(signs[i] for i in reached([state], ahead, set())), "rounding could explain the frequencies"
        )
    return Theorem(f"{every_model(rounding)}is not ergodic.")


def robust_ergodic(claim: dict[str, Any], witness: Any, roundings: list[Rounding]) -> Theorem:
    proof = robust_classes if claim["components"] == 1 else robust_mixture
    return proof(markov_rounding(claim, roundings), witness)


def robust_order(claim: dict[str, Any], witness: Any, roundings: list[Rounding]) -> Theorem:
    """The lower bound of the rule in order.py. For an infinite order the model itself must stay minimal."""
    rounding, order = roundings[0], claim["order"]
    process = rounding.process
    if order is None:
        read_object(witness, "the robust proof", "rank word")
        require(robust_rank(rounding, witness["rank"]) == process.size, "rounding could lower the dimension")
        value = eigenvalue_pairs(
            process, witness["word"], lambda word: rounding.enclose(lambda p: word_trace(p, word))
        )
    else:
        require(order, "the order 0 needs no robust proof")
        value = crossed_weights(
            process, witness, order - 1, lambda w: rounding.enclose(lambda p: p.weight(w))
        )
    require(value.nonzero()[0], "rounding could make the order smaller")
    return Theorem(
        every_model(rounding) + ("has no finite order." if order is None else f"has order at least {order}.")
    )


ROBUST_RULES: dict[str, Callable[[dict[str, Any], Any, list[Rounding]], Theorem]] = {
    "minimal": robust_dimension,
    "identifiable": robust_identifiable,
    "twin": robust_twin,
    "ergodic": robust_ergodic,
    "markov-order": robust_order,
    "smallest-hmm": robust_dimension,
}


def robustly(rule: Rule) -> Rule:
    """The rule, followed by the robust proof if the witness has the key `robust`."""

    def check_both(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
        if not isinstance(witness, dict) or "robust" not in witness:
            return rule(claim, witness, ring)
        robust_rule = chosen(ROBUST_RULES, claim["kind"], "the kind of a claim with a robust proof")
        require("errors" in claim, "the witness has a robust proof, but the claim has no errors")
        plain = rule(without(claim, "errors"), without(witness, "robust"), ring)
        roundings = read_roundings(claim, read_processes(claim, ring, len(claim["models"])))
        robust = robust_rule(claim, witness["robust"], roundings)
        statement = plain.statement + robust.statement + spell_errors(roundings)
        return Theorem(statement, {**plain.values, **robust.values})

    return check_both


def without(data: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name != key}

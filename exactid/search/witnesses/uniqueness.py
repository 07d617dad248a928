"""Witnesses that a model has no twin. The kernel's rules say why each suffices."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import comb

from exactid.fields.field import Field
from exactid.fields.linear import nullspace, rref
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.identifiability import (
    compound_gram,
    exact_word_rows,
    kruskal_factors,
    on_the_line,
)
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.kernel.views import supports
from exactid.search.forms import states_emit
from exactid.search.modular.minors import independence
from exactid.search.proposal import Witness, Word
from exactid.search.witnesses.reduction import LEFT, RIGHT, Reducer

# Both searches are exponential at worst.
MAX_SUPPORT_WORK = 2_000_000
MAX_SUBSETS = 3000
MAX_KRUSKAL_STATES = 60
MAX_COMPOUND = 70  # sets of states; the Gram matrix has a minor for each two

Prover = Callable[[list[int]], object]  # the proof that a factor's columns for these states are independent


def state_blocks(process: Process, field: Field) -> tuple[list[int], Witness]:
    """For a minimal model: a label for each state, shared by those that a twin could mix, and the proof."""
    blocks = emission_classes(process)
    if process.emission is None:
        return blocks, {}
    if invertible := independence(field, process.moves[0], trials=1):
        return blocks, {"transmat": invertible}
    null = nullspace(field, process.moves[0].transposed())
    if not null.height:
        return blocks, {"transmat": independence(field, process.moves[0])}
    line = on_the_line(process.emission, null)
    return [blocks[line[0]] if i in line else block for i, block in enumerate(blocks)], {"null": null}


def anchors(process: Process) -> Witness | None:
    moves = process.by_letters().moves
    prefixes = singling_words(supports(process.initial)[0], list(map(supports, moves)))
    if prefixes is None:
        return None
    suffixes = singling_words(set(range(process.size)), [supports(move.transposed()) for move in moves])
    if suffixes is None:
        return None
    return {"rule": "anchors", "prefixes": prefixes, "suffixes": [word[::-1] for word in suffixes]}


def singling_words(start: set[int], graphs: list[list[set[int]]]) -> list[Word] | None:
    """For each state, a shortest word after which it is the only possible one."""
    size, work = len(graphs[0]), 0
    queue: deque[tuple[frozenset[int], Word]] = deque([(frozenset(start), ())])
    seen = {frozenset(start)}
    found: dict[int, Word] = {}
    while queue and len(found) < size and work < MAX_SUPPORT_WORK:
        states, word = queue.popleft()
        if len(states) == 1:
            found[min(states)] = word
        for letter, graph in enumerate(graphs):
            image = frozenset().union(*(graph[state] for state in states))
            work += len(states) + len(image) + len(word) + 1
            if image not in seen:
                seen.add(image)
                queue.append((image, (*word, letter)))
    return [found[state] for state in range(size)] if len(found) == size else None


def exact_factors(reducer: Reducer) -> tuple[Witness, list[Matrix], list[Prover]]:
    """The words of Kruskal's three factors, the factors, and a prover for each."""
    process, words = reducer.process, {"prefixes": reducer.words(LEFT), "suffixes": reducer.words(RIGHT)}
    factors = kruskal_factors(process, *exact_word_rows(process, words))

    def prove(factor: Matrix, states: list[int]) -> Witness | None:
        return independence(reducer.field, factor.columns(states))

    return words, factors, [partial(prove, factor) for factor in factors]


def kruskal(reducer: Reducer) -> Witness | None:
    if not states_emit(reducer.process) or reducer.process.size > MAX_KRUSKAL_STATES:
        return None
    words, factors, provers = exact_factors(reducer)
    return kruskal_witness(words, reducer.process.size, [factor.height for factor in factors], provers)


def kruskal_witness(
    words: Witness, size: int, heights: Sequence[int], provers: Sequence[Prover]
) -> Witness | None:
    """Each factor in turn gets the greatest Kruskal rank that is proved, while the sum can suffice."""
    ranks, found = [min(height, size) for height in heights], []  # upper bounds at first
    for place, prove in enumerate(provers):
        needed = 2 * size + 2 - sum(ranks) + ranks[place]
        proofs = (kruskal_rank(prove, size, rank) for rank in range(ranks[place], needed - 1, -1))
        if (proof := next(filter(None, proofs), None)) is None:
            return None
        ranks[place] = proof["rank"]
        found.append(proof)
    return {"rule": "kruskal", **words, "factors": found}


def compound(reducer: Reducer) -> Witness | None:
    process, field, size = reducer.process, reducer.field, reducer.process.size
    if not states_emit(process) or comb(size, 2) > MAX_COMPOUND:
        return None
    words, factors, provers = exact_factors(reducer)
    bases = [rref(field, factor)[1] for factor in factors]
    for place in sorted(range(3), key=lambda place: -len(bases[place])):
        first, second = (i for i in range(3) if i != place)
        states, order = bases[place], size - len(bases[place]) + 2
        if order > min(len(bases[first]), len(bases[second])) or comb(size, order) > MAX_COMPOUND:
            continue
        # The last two are far cheaper than the Gram matrix, and follow from its condition.
        ranks = [(place, 2), (first, order), (second, order)]
        if all(proofs := [kruskal_rank(provers[i], size, rank) for i, rank in ranks]) and (
            gram := independence(field, compound_gram(factors[first], factors[second], order), trials=1)
        ):
            chosen = {"factor": place, "states": states, "rank": provers[place](states)}
            return {"rule": "compound", **words, **chosen, "pairs": proofs[0], "gram": gram}
    return None


def kruskal_rank(prove: Prover, size: int, rank: int) -> Witness | None:
    """The proof that any `rank` columns are independent."""
    if comb(size, rank) > MAX_SUBSETS:
        return None
    proofs = []
    for states in combinations(range(size), rank):
        if (proof := prove(list(states))) is None:
            return None
        proofs.append(proof)
    return {"rank": rank, "subsets": proofs}

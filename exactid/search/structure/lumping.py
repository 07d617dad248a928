"""Merge bisimilar states: those that emit alike and send equal weight into each block of merged states."""

from bisect import bisect_left
from functools import cached_property

from exactid.display.progress import progress
from exactid.fields.sparse import primitive
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.search.forms import move_terms, states_emit
from exactid.search.proposal import Witness, Word, selector, subspace
from exactid.search.structure.partition import MODULUS, Edges, Partition, fingerprints, salt

# Lumping a dense process costs as much as the search that it would shorten, unless the process is tiny.
MAX_TERMS_A_STATE = 16
MAX_GUIDED_TERMS = 2_000_000


def is_worth_lumping(process: Process) -> bool:
    return move_terms(process) <= process.size * max(MAX_TERMS_A_STATE, process.size // 40)


class Lumping:
    """The blocks of round t carry the vectors of all words of length t, and of t + 1 if the states emit.

    That shows every word shorter than `agreed` to have weight 0, or every word at all if `agreed` is None.
    """

    def __init__(self, process: Process) -> None:
        self.process, self.graded = process, states_emit(process)
        self._lead = 1 if self.graded else 0  # how far the length of the words is ahead of the round
        edges: Edges = [{} for _ in range(process.size)]
        for letter, move in enumerate(process.moves):
            for source, row in enumerate(fingerprints(move, salt(letter))):
                for target, weight in row.items():
                    edges[target][source] = edges[target].get(source, 0) + weight
        finals = (row.get(0) for row in fingerprints(process.final))
        self.partition = Partition(list(zip(emission_classes(process), finals, strict=True)), edges)
        initial = next(fingerprints(process.initial))
        self.agreed: int | None = None
        self._levels: list[int] = []  # the round in which each block arose
        with progress("Lumping", process.size) as advance:
            for level, fresh in enumerate(self.partition.rounds()):
                advance(len(fresh))
                if self.agreed is None:
                    self._levels += [level] * len(fresh)
                    starts = (initial.keys() & self.partition.members[block] for block in fresh)
                    if any(sum(map(initial.__getitem__, states)) % MODULUS for states in starts if states):
                        self.agreed = level + self._lead

    @cached_property
    def representatives(self) -> list[int]:
        return [min(members) for members in self.partition.members]

    @cached_property
    def indicator(self) -> Matrix:
        """A row a state, with a 1 in the column of its block."""
        rows = [{block: 1} for block in range(len(self.partition.members))]
        return Matrix(self.process.ring, len(rows), [rows[block] for block in self.partition.block_of])

    @cached_property
    def quotient(self) -> Process:
        """The same process, with a state a block."""
        process, kept = self.process, self.representatives
        return Process(
            process.alphabet,
            process.initial @ self.indicator,
            [move.take(kept) @ self.indicator for move in process.moves],
            process.final.take(kept),
            process.emission and process.emission.take(kept),
        )

    def subspace(self) -> Witness:
        """The vectors that are constant on each block."""
        return subspace(self.indicator, self.representatives, self.graded)

    def lifted(self, witness: Witness) -> Witness:
        """A witness for the quotient, as one for the process."""
        dual = witness["dual"] @ selector(self.indicator, self.representatives)
        return {**witness, "basis": self.indicator @ witness["basis"], "dual": dual}

    def layers(self, length: int) -> Witness:
        """The witness that words shorter than a length, up to `agreed`, have weight 0.

        The basis has each block's indicator as it was when the block arose. A vector's coordinate there is
        its value on that block less its value on the block that it was split from.
        """
        levels = self._levels[: bisect_left(self._levels, length - self._lead)]
        lineages: list[dict[int, int]] = []  # the blocks so far that a block's states have been in
        duals = []
        for block, parent in enumerate(self.partition.parents):
            inherited = {} if parent is None else lineages[parent]
            if block >= len(levels):
                lineages.append(inherited)
                continue
            lineages.append({**inherited, block: 1})
            duals.append({self.representatives[block]: 1})
            if parent is not None:
                duals[-1][self.representatives[parent]] = -1
        ring, rows = self.process.ring, [lineages[block] for block in self.partition.block_of]
        return {
            "basis": Matrix(ring, len(levels), rows),
            "dual": Matrix(ring, self.process.size, duals),
            "graded": self.graded,
            "levels": levels,
        }

    def guided_word(self, length: int) -> Word | None:
        """Try for a word of length `agreed`, taking letters after which the blocks disagree ever sooner.

        It handles only the states that the word can reach, so it suits a long way through a sparse chain.
        """
        process, basis = self.process, self.layers(length + 1)["basis"]

        def disagrees(row: Matrix, within: int) -> bool:
            if not within:
                return not (row @ process.final).is_zero()
            return any(self._levels[block] + self._lead <= within for block in views.support(row @ basis))

        row, word, budget = process.initial, [], MAX_GUIDED_TERMS
        with progress("Looking for a word", length) as advance:
            for left in reversed(range(length)):
                options = ((letter, process.after(row, letter)) for letter in range(len(process.alphabet)))
                step = next((option for option in options if disagrees(option[1], left)), None)
                if step is None or (budget := budget - len(row.rows[0])) < 0:
                    return None
                word.append(step[0])
                # The scale of the row does not matter, and keeping it would make its entries grow.
                row = primitive(step[1])
                advance(1)
        return tuple(word)

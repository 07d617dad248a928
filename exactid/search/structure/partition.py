"""Partition refinement on a weighted graph, and the fingerprints that stand for exact weights in it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from random import Random

from flint import fmpz

from exactid.kernel.matrix import Matrix
from exactid.kernel.views import split_keys

getrandbits = Random().getrandbits  # a generator of our own, so that a user's seeded one is left alone
# Drawn afresh in each run, so that no input can be made to collide. No answer depends on which it is.
MODULUS = next(n for n in count(1 << 60 | getrandbits(59) | 1, 2) if fmpz(n).is_probable_prime())

Edges = list[dict[int, int]]


@lru_cache(maxsize=4096)
def salt(seed: int) -> int:
    return Random(seed).randrange(1, MODULUS)


@lru_cache(maxsize=4096)
def reciprocal(denominator: int) -> int:
    return pow(denominator, -1, MODULUS)


def fingerprints(matrix: Matrix, scale: int = 1) -> Iterator[dict[int, int]]:
    """For each row, a residue a column. It is linear in the entry, so equal sums have equal fingerprints."""
    for row, denominator in zip(matrix.rows, matrix.denominators, strict=True):
        factor = reciprocal(denominator) * scale
        if matrix.ring.is_rational:
            yield {column: value * factor % MODULUS for column, value in row.items()}
            continue
        sums: dict[int, int] = {}
        for key, value in row.items():
            column, monomial = split_keys(key)
            sums[column] = (sums.get(column, 0) + value * factor * salt(monomial)) % MODULUS
        yield sums


class Partition:
    """Blocks of states, split in rounds until the states of a block send equal weight into each block.

    `edges[j][i]` is the weight of the edge from i to j. When a block splits, its largest piece keeps
    its number, and only the other pieces split blocks in the next round. So a state's edges are gone over
    at most log n times.
    """

    def __init__(self, colours: Sequence[Hashable], edges: Edges) -> None:
        numbers: dict[Hashable, int] = {}
        self.block_of = [numbers.setdefault(colour, len(numbers)) for colour in colours]
        self.members: list[set[int]] = [set() for _ in numbers]
        for state, block in enumerate(self.block_of):
            self.members[block].add(state)
        self.parents: list[int | None] = [None] * len(numbers)
        self.edges = edges
        self._settled = 0

    def rounds(self) -> Iterator[range]:
        """Refine until stable. Yields the newest blocks before each round."""
        while fresh := range(self._settled, len(self.members)):
            yield fresh
            self._settled = len(self.members)
            self._split_by(fresh)

    def _split_by(self, splitters: range) -> None:
        block_of, members, edges = self.block_of, self.members, self.edges
        signatures: dict[int, int] = {}
        for block in splitters:
            factor = getrandbits(60)
            for state in members[block]:
                for source, weight in edges[state].items():
                    signatures[source] = signatures.get(source, 0) + weight * factor
        pieces: dict[int, dict[int, list[int]]] = {}
        for state, signature in signatures.items():
            if signature := signature % MODULUS:
                pieces.setdefault(block_of[state], {}).setdefault(signature, []).append(state)
        for block, by_signature in pieces.items():
            groups = list(by_signature.values())
            largest = max(groups, key=len)
            untouched = len(members[block]) - sum(map(len, groups))
            if untouched < len(largest):
                rest = [list(members[block].difference(*groups))] if untouched else []
                groups = [group for group in groups if group is not largest] + rest
            for group in groups:
                self.split_off(block, group)

    def split_off(self, block: int, states: Iterable[int]) -> None:
        piece = set(states)
        self.members[block] -= piece
        for state in piece:
            self.block_of[state] = len(self.members)
        self.members.append(piece)
        self.parents.append(block)

    def undo(self, blocks: int) -> None:
        """Go back to the stable partition that had this many blocks."""
        while len(self.members) > blocks and (parent := self.parents.pop()) is not None:
            piece = self.members.pop()
            self.members[parent] |= piece
            for state in piece:
                self.block_of[state] = parent
        self._settled = blocks

"""Follow the row spaces of the T(w) of a minimal process, until all are lines or one never will be."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from exactid.fields.field import Field
from exactid.fields.linear import rref
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.order import eigenvalue_pairs, word_matrix, word_trace
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import Residue, hankel_block
from exactid.search.proposal import OutOfReach, Witness, Word

MAX_SPACE_TERMS = 5_000_000
BLOCKS_TRIED = 20
FEW_SUFFIXES = 32


class Space(NamedTuple):
    """The row space of T(word). Its rank has been the same since the first `settled` letters."""

    basis: Matrix
    pivots: list[int]
    word: Word
    settled: int
    next: list[int]


def has_two_eigenvalues(process: Process, word: Word) -> bool:
    return bool(eigenvalue_pairs(process, word, lambda w: word_trace(process, w)).is_nonzero())


def lasting_words(space: Space) -> Iterator[Word]:
    """A word that is never forgotten keeps the rank, so it is sought where the rank has not dropped."""
    for start in range(space.settled, len(space.word)):
        yield from (space.word[start:] * power for power in (1, 2, 3))


def row_spaces(process: Process, field: Field) -> list[Space] | Word:
    """The spaces that words lead to, shortest first; or else a word whose powers all have rank 2 or more."""
    letters = range(len(process.alphabet))
    for letter in letters if process.size > 1 else ():
        if has_two_eigenvalues(process, (letter,)):
            return (letter,)
    spaces = [Space(word_matrix(process, []), list(range(process.size)), (), 0, [])]
    known: dict[object, int] = {}
    tried, terms = set[Word](), 0
    for space in spaces:
        for letter in letters if space.basis.height > 1 else ():
            basis, pivots = rref(field, process.after(space.basis, letter))
            word = (*space.word, letter)
            key = (len(word), frozenset(basis.divisor.items()), *(frozenset(r.items()) for r in basis.rows))
            space.next.append(known.setdefault(key, len(spaces)))
            if space.next[-1] < len(spaces):
                continue
            settled = space.settled if basis.height == space.basis.height else len(word)
            spaces.append(Space(basis, pivots, word, settled, []))
            for candidate in set(lasting_words(spaces[-1])) - tried:
                tried.add(candidate)
                terms += len(candidate) * process.size
                if has_two_eigenvalues(process, candidate):
                    return candidate
            if (terms := terms + views.term_count(basis) + 100) > MAX_SPACE_TERMS:
                raise OutOfReach(
                    f"the order is above {len(space.word):,}, and the words to follow are too many"
                )
    return spaces


def blocks_of_rank_two(process: Process, minor: Witness, word: Word) -> Iterator[Witness]:
    """Two of the minor's prefixes and suffixes around the word, first by their residues and then exactly."""
    residue = Residue(minor, process.ring)
    prefixes, suffixes = minor["prefixes"], minor["suffixes"]
    residues = residue.process(process)
    # The minor's words are in the order of their length, and short suffixes mostly tell two pasts apart.
    counts = [FEW_SUFFIXES, None] if len(suffixes) > FEW_SUFFIXES else [None]
    for image, tidy, count in [*((residues, residue.of, n) for n in counts), (process, Matrix.reduced, None)]:
        block = hankel_block(image, [(*u, *word) for u in prefixes], suffixes[:count], tidy)
        if block.is_zero():
            continue
        i, j = next(places(block))
        rest = tidy(block.times(block.entry(i, j)) - block.columns([j]) @ block.take([i]))
        for k, m in islice(places(rest), BLOCKS_TRIED):
            before, after = [prefixes[i], prefixes[k]], [suffixes[j], suffixes[m]]
            yield {"prefixes": before, "word": word, "suffixes": after}


def places(matrix: Matrix) -> Iterator[tuple[int, int]]:
    """Of the entries that are not 0, row by row."""
    return ((i, j) for i, columns in enumerate(views.supports(matrix)) for j in sorted(columns))

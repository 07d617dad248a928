"""The span of the vectors T(w)·final modulo a prime, found breadth first, a level at a time.

Invariant: after level t, the kept words span the vectors of all words up to length t. Only a kept word
needs extending, since the extensions of a combination are combinations of extensions.
"""

from collections.abc import Iterator

import numpy as np

from exactid.display.progress import progress
from exactid.search.modular.echelon import Echelon, Floats, Indices
from exactid.search.modular.images import ProcessImage, apply
from exactid.search.proposal import Word

BLOCK = 256


class Span:
    """A graded span has the classes of states that emit alike for its letters: T(c) = P(c)·M, with P(c)
    the projection onto a class. It splits into one small echelon form a class, and holds the plain span.
    """

    def __init__(self, image: ProcessImage, graded: bool = False, left: bool = False) -> None:
        """On the `left`, which is never graded, the vectors are initial·T(w) and the words are backwards."""
        self.image, self.graded, self.left = image, graded, left
        start, self._end = (image.initial.T, image.final.T) if left else (image.final, image.initial)
        self.size = len(start)
        self.parts = image.modular.classes if graded else [np.arange(self.size)]
        self.echelons = [Echelon(len(states), image.prime) for states in self.parts]
        self.words: list[list[Word]] = [[] for _ in self.parts]
        self._columns: list[Floats] = []
        self.length = 0
        self.nonzero: Word | None = None  # the first word with a weight
        self._frontier: tuple[list[Word], Floats] = [()], start
        if not graded:
            self._advance(iter([(0, [()], start)]))

    def grow(self, length: int | None = None, stop_at_nonzero: bool = False) -> "Span":
        """Go on until the span is closed, or up to words of the given length."""
        with progress("Basis search", self.size) as advance:
            while self._frontier[0] and self.length != length:
                if stop_at_nonzero and self.nonzero is not None:
                    break
                self._advance(self._candidates())
                self.length += 1
                advance(len(self._frontier[0]))
        return self

    def _candidates(self) -> Iterator[tuple[int, list[Word], Floats]]:
        image, (words, columns) = self.image, self._frontier
        if not self.graded:
            # Each block costs a pass over the echelon form, so the thin ones of many letters go together.
            longer: list[Word] = []
            blocks = []
            for letter, live, moved in image.extensions(columns, self.left):
                longer += [(letter, *words[j]) for j in live.tolist()]
                blocks.append(moved)
                if len(longer) >= min(self.size, BLOCK):
                    yield 0, longer, np.hstack(blocks)
                    longer, blocks = [], []
            if longer:
                yield 0, longer, np.hstack(blocks)
            return
        moved = apply(image.moves[0], columns, image.prime)
        for part in np.unique(image.modular.class_of[moved.any(axis=1)]).tolist():
            block = moved[self.parts[part]]
            live = block.any(axis=0).nonzero()[0]
            yield part, [(part, *words[j]) for j in live.tolist()], block[:, live]

    def _advance(self, candidates: Iterator[tuple[int, list[Word], Floats]]) -> None:
        found: list[Word] = []
        blocks = []
        for part, words, block in candidates:
            if kept := self.echelons[part].extend(block.T):
                blocks.append((part, len(found), block[:, kept]))
                found += [words[j] for j in kept]
                self.words[part] += found[-len(kept) :]
        columns = np.zeros((self.size, len(found)))
        for part, start, block in blocks:
            columns[self.parts[part], start : start + block.shape[1]] = block
        self._frontier = found, columns
        if not self.graded:
            self._columns.append(columns)
        if self.nonzero is None and len(hits := apply(self._end, columns, self.image.prime).nonzero()[1]):
            self.nonzero = found[hits[0]]

    @property
    def pivots(self) -> list[list[int]]:
        """For each part, the states on which its words' vectors are independent, in ascending order."""
        return [part[sorted(e.pivots)].tolist() for part, e in zip(self.parts, self.echelons, strict=True)]

    def vectors(self) -> Floats:
        """The vectors of the words of a span that is not graded, as columns."""
        return np.hstack(self._columns)

    def entries(self) -> Floats:
        """The echelon rows of each part, in the order of their pivots, end to end."""
        return np.concatenate([e.sorted_rows().ravel() for e in self.echelons])

    def positions(self) -> tuple[Indices, Indices]:
        """For each of `entries`, the number of its basis vector and its state."""
        widths = np.repeat(list(map(len, self.parts)), [len(e.pivots) for e in self.echelons])
        states = [np.tile(states, len(e.pivots)) for states, e in zip(self.parts, self.echelons, strict=True)]
        return np.repeat(np.arange(len(widths)), widths), np.concatenate(states)

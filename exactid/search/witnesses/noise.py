"""The vectors of words in floats, with the noise that rounding puts on them, to guide a search."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.processes.process import difference
from exactid.kernel.processes.rounding import Rounding
from exactid.kernel.reading import Symbol
from exactid.search.floats import floats
from exactid.search.forms import move_terms
from exactid.search.modular.echelon import MAX_INNER, Floats
from exactid.search.modular.images import ModularProcess
from exactid.search.modular.span import Span
from exactid.search.proposal import OutOfReach, Word

# Floats misjudge a ratio near 1, so words from this ratio up are worth an exact look.
PROMISING = 0.7
CLEAR = 4
MAX_CANDIDATES = 6
FEW_STATES = 12  # short words reach them all
PATHS = 4
STEP_WORK = 10_000  # what NumPy's calls for one letter cost, in entries of a matrix
MAX_DRAWING_WORK = 100_000_000
MAX_DENSE = 300
MANY_LETTERS = 100  # as a large chain has, whose basis words have too many extensions to try
MAX_STRONG_WORDS = 500
MAX_WORK = 300_000_000  # in entries of candidates that are looked at
MAX_EMISSIONS = 4_000_000
TINY = float(np.finfo(float).tiny)
FLOAT_NOISE = 2.0**-51  # of the search's own arithmetic


class Vectors(NamedTuple):
    """A column for each word: its vector, the same under absolute values, and how far rounding moves it."""

    values: Floats
    sizes: Floats
    noise: Floats

    def times(self, matrix: Any, size: Any, radius: Any) -> "Vectors":
        noise = size @ self.noise + radius @ (self.sizes + self.noise)
        return Vectors(matrix @ self.values, size @ self.sizes, noise)

    def columns(self, chosen: Sequence[int], scale: Any = 1.0) -> "Vectors":
        return Vectors(*(part[:, chosen] / scale for part in self))

    def rows(self, chosen: Any) -> "Vectors":
        return Vectors(*(part[chosen] for part in self))

    @staticmethod
    def beside(parts: Sequence["Vectors"]) -> "Vectors":
        return Vectors(*map(np.hstack, zip(*parts, strict=True)))


class NoisyProcess:
    """One side of a rounded process. Prefixes grow at their end, and suffixes at their start."""

    def __init__(self, rounding: Rounding, field: Field, suffixes: bool) -> None:
        process = rounding.process
        if process.size * len(process.alphabet) > MAX_EMISSIONS:
            raise OutOfReach(f"a margin for rounding is sought up to {MAX_EMISSIONS:,} states times symbols")
        self.suffixes, self.letters = suffixes, range(len(process.alphabet))
        pairs = ((floats(part.middle, field), floats(part.radius, field)) for part in rounding.parts)
        parts = [(middle, abs(middle), radius) for middle, radius in pairs]
        initial, *moves, final = parts[: len(process.moves) + 2]
        row, column = Vectors(*(m.T.toarray() for m in initial)), Vectors(*(m.toarray() for m in final))
        self.start, self.end = (column, row) if suffixes else (row, column)
        self.emission = [m.toarray() for m in parts[-1]] if process.emission else None
        self.moves = [[m if suffixes else m.T for m in move] for move in moves]
        if process.size <= MAX_DENSE:
            self.moves = [[m.toarray() for m in move] for move in self.moves]

    def after(self, vectors: Vectors, letter: int) -> Vectors:
        if self.emission is None:
            return vectors.times(*self.moves[letter])
        value, size, radius = (m[:, [letter]] for m in self.emission)
        values, sizes, noise = vectors.times(*self.moves[0]) if self.suffixes else vectors
        emitted = Vectors(value * values, size * sizes, size * noise + radius * (sizes + noise))
        return emitted if self.suffixes else emitted.times(*self.moves[0])

    def _extended(self, word: Word, vectors: Vectors, letter: int) -> tuple[Word, Vectors]:
        return (letter, *word) if self.suffixes else (*word, letter), self.after(vectors, letter)

    def weights(self, vectors: Vectors) -> Vectors:
        return vectors.times(*(part.T for part in self.end))

    def vectors(self, word: Word) -> Vectors:
        found = self.start
        for letter in reversed(word) if self.suffixes else word:
            found = self.after(found, letter)
        return found

    @np.errstate(all="ignore")
    def strong_words(
        self, among: Sequence[Word] | None = None, states: Any = slice(None)
    ) -> tuple[list[Word], Vectors]:
        """Words whose vectors are independent by more than their noise, each the best of those left.

        The candidates are the given words, or else the extensions of those that were chosen. Only the
        entries of the given states count.
        """

        def signals(found: Sequence[tuple[Word, Vectors]]) -> Floats:
            return signal(Vectors.beside([vectors.rows(states) for _, vectors in found]))

        pool = [(word, self.vectors(word)) for word in among or [()]]
        rest = signals(pool)
        most = min(len(rest), MAX_STRONG_WORDS)
        basis, chosen, work = rest[:, :0], list[tuple[Word, Vectors]](), 0
        while pool and len(chosen) < most and (work := work + rest.size) < MAX_WORK:
            lengths = np.linalg.norm(rest, axis=0)
            if not lengths[best := int(lengths.argmax())] > 1:
                break
            chosen.append(pool[best])
            direction = rest[:, [best]] - basis @ (basis.T @ rest[:, [best]])
            direction /= np.linalg.norm(direction)
            alive = [j for j in np.flatnonzero(lengths > 1) if j != best]
            pool, rest = [pool[j] for j in alive], rest[:, alive]
            basis, rest = np.hstack([basis, direction]), rest - direction @ (direction.T @ rest)
            if among is None and self.letters:
                new = [self._extended(*chosen[-1], letter) for letter in self.letters]
                added = signals(new)
                pool, rest = pool + new, np.hstack([rest, added - basis @ (basis.T @ added)])
        return [word for word, _ in chosen], Vectors.beside([self.start.columns([]), *(v for _, v in chosen)])


def noise_levels(vectors: Vectors) -> Floats:
    return (vectors.noise + FLOAT_NOISE * vectors.sizes).sum(axis=0) + TINY  # type: ignore[no-any-return]


def signal(vectors: Vectors) -> Floats:
    """Each vector in units of its noise, or 0 if floats cannot hold it."""
    return np.nan_to_num(vectors.values / noise_levels(vectors), posinf=0, neginf=0)


@np.errstate(all="ignore")
def promising_words(roundings: Sequence[Rounding], field: Field) -> list[list[Symbol]]:
    """The basis words of a difference and their extensions whose gap seems to pass its bound, best first."""
    gap = difference(*(rounding.process for rounding in roundings))
    if gap.size > MAX_INNER:
        return []
    kept: set[Word] = {()}
    if len(gap.alphabet) <= MANY_LETTERS or len(gap.alphabet) * gap.size**2 <= MAX_WORK // 10:
        kept = set(Span(ModularProcess(gap).first_image()).grow().words[0])
    ratios = dict(gap_ratios(roundings, field, gap.alphabet, kept))
    clear = sorted((word for word, ratio in ratios.items() if ratio > CLEAR), key=len)
    best = sorted((word for word, ratio in ratios.items() if ratio > PROMISING), key=lambda w: -ratios[w])
    return [[gap.alphabet[a] for a in word] for word in dict.fromkeys(clear[:1] + best[:MAX_CANDIDATES])]


@np.errstate(all="ignore")
def is_promising(roundings: Sequence[Rounding], field: Field, symbols: Sequence[Symbol]) -> bool:
    alphabet = list(dict.fromkeys(symbols))
    word = tuple(map(alphabet.index, symbols))
    suffixes = {word[start + 1 :] for start in range(len(word))}
    return bool(dict(gap_ratios(roundings, field, alphabet, suffixes))[word] > PROMISING)


@np.errstate(all="ignore")
def drawn_words(roundings: Sequence[Rounding], field: Field) -> list[list[Symbol]]:
    """The first word whose gap is clear, along a few paths that the models draw in turn.

    Short words reach a distant state only by luck, and weigh it by less than the noise. A drawn path gets
    there as surely as the model does.
    """
    alphabet = [s for s in roundings[0].process.alphabet if s in roundings[1].process.alphabet]
    size = max(rounding.process.size for rounding in roundings)
    terms = sum(move_terms(r.process) // len(r.process.moves) for r in roundings)
    if size <= FEW_STATES or not alphabet:
        return []
    steps = min(4 * size, MAX_DRAWING_WORK // ((terms + 10 * size + STEP_WORK) * len(alphabet)))
    sides = [NoisyProcess(rounding, field, suffixes=False) for rounding in roundings]
    letters = [list(map(r.process.alphabet.index, alphabet)) for r in roundings]
    pair, paths = [side.start.columns([0] * PATHS) for side in sides], np.arange(PATHS)
    draw, drawn = np.random.default_rng(0), list[Any]()
    for _ in range(steps):
        # Column a·PATHS + p is path p with the letter a.
        pair = [
            Vectors.beside([side.after(vectors, a) for a in own])
            for side, vectors, own in zip(sides, pair, letters, strict=True)
        ]
        first, second = map(NoisyProcess.weights, sides, pair)
        ratios = np.nan_to_num(gap_ratio(first, second))
        if ratios.max() > CLEAR:
            last, path = divmod(int(ratios.argmax()), PATHS)
            return [[*(alphabet[chosen[path]] for chosen in drawn), alphabet[last]]]
        chances = np.where(paths % 2, first.sizes.reshape(-1, PATHS), second.sizes.reshape(-1, PATHS))
        drawn.append((chances / draw.exponential(size=chances.shape)).argmax(axis=0))
        columns = (drawn[-1] * PATHS + paths).tolist()
        scale = np.maximum(first.sizes, second.sizes)[0, columns] + TINY  # against underflow
        pair = [vectors.columns(columns, scale) for vectors in pair]
    return []


def gap_ratio(first: Vectors, second: Vectors) -> Any:
    """For the weights of some words in two models: each gap in units of its noise."""
    return (abs(first.values - second.values) / (first.noise + second.noise + TINY))[0]


def gap_ratios(
    roundings: Sequence[Rounding], field: Field, alphabet: Sequence[Symbol], kept: set[Word]
) -> Iterator[tuple[Word, float]]:
    sides = [NoisyProcess(rounding, field, suffixes=True) for rounding in roundings]
    letters = [{symbol: a for a, symbol in enumerate(r.process.alphabet)} for r in roundings]
    words: list[Word] = [()]
    pair = [side.start for side in sides]
    while words:
        first, second = map(NoisyProcess.weights, sides, pair)
        yield from zip(words, gap_ratio(first, second), strict=True)
        live = [j for j, word in enumerate(words) if word in kept]
        words = [(letter, *words[j]) for letter in range(len(alphabet)) for j in live]
        scale = np.vstack([v.sizes[:, live] for v in pair]).max(axis=0, initial=TINY)  # against underflow
        for place, (side, own) in enumerate(zip(sides, letters, strict=True)):
            parents, nothing = pair[place].columns(live, scale), pair[place].columns(live, np.inf)
            pair[place] = Vectors.beside(
                [side.after(parents, own[s]) if s in own else nothing for s in alphabet] or [nothing]
            )

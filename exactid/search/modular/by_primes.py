"""Look for a word with a weight, or for a closed span without one, modulo one prime after another."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from math import lcm

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import MAX_ENUMERATED_TERMS, Process
from exactid.kernel.terms import ONE
from exactid.search.modular.closure import Closure, exact_layers
from exactid.search.modular.echelon import MAX_INNER
from exactid.search.modular.images import Shadow, Shadows
from exactid.search.modular.places import MAX_PRIMES_TRIED
from exactid.search.modular.probe import probe
from exactid.search.modular.span import Span
from exactid.search.proposal import OutOfReach, Proposal, Witness, Word
from exactid.search.structure.lumping import Lumping, is_worth_lumping

SHORT_PROBE = 8
MAX_COMMON_BITS = 512
# The probe keeps a vector for each letter of the word.
QUICK_PROBE_ENTRIES = 10_000_000
MAX_PROBE_ENTRIES = 200_000_000
# In products of machine words: what proving a word shortest by exact elimination may take.
MAX_LAYER_COST = 2e10
# A word that cannot be proved shortest is the best of this many primes.
UNPROVED_TRIALS = 3


class ModularSearch:
    def __init__(self, process: Process, field: Field, lumping: Lumping | None = None) -> None:
        self.process, self.field, self.lumping = process, field, lumping
        self.shadows = Shadows(process)

    def __iter__(self) -> Iterator[Proposal]:
        shadow = Shadow(self.shadows, next(iter(self.shadows))[0])
        word = probe(shadow, SHORT_PROBE)
        if word is not None and is_enumerable(self.process, len(word)):
            yield Proposal(word, None)
        if self.lumping is None and is_worth_lumping(self.process):
            self.lumping = Lumping(self.process)
        if self.lumping and self.lumping.agreed is None:
            yield Proposal(None, self.lumping.subspace())
        elif self.lumping and self.lumping.agreed is not None:
            # Where states first stop being bisimilar, a word nearly always tells them apart.
            length = self.lumping.agreed
            if word is None and length * self.process.size > QUICK_PROBE_ENTRIES:
                word = self.lumping.guided_word(length)
            elif word is None:
                word = probe(shadow, length)
            if word is not None:
                yield from self._cheap_proofs(word)
        yield from self._prime_by_prime()

    @cached_property
    def lumped(self) -> Shadows:
        """The images of the process with its bisimilar states merged, where that is worth doing."""
        if self.lumping and len(self.lumping.representatives) < self.process.size:
            return Shadows(self.lumping.quotient)
        return self.shadows

    def _lifted(self, witness: Witness) -> Witness:
        return self.lumping.lifted(witness) if self.lumping and self.lumped is not self.shadows else witness

    def _cheap_proofs(self, word: Word) -> Iterator[Proposal]:
        if is_enumerable(self.process, len(word)):
            yield Proposal(word, None)
        if self.lumping and len(word) <= (self.lumping.agreed or 0):
            yield Proposal(word, self.lumping.layers(len(word)))

    def _prime_by_prime(self) -> Iterator[Proposal]:
        closure = Closure(self.lumped, self.field)
        unproved: list[Word] = []
        for group in islice(self.lumped, MAX_PRIMES_TRIED):
            shadow = Shadow(self.lumped, group[0])
            found = word_or_span(shadow)
            if isinstance(found, Span):
                if witness := closure.witness(group, found):
                    yield Proposal(None, self._lifted(integral(witness)))
                continue
            yield from self._cheap_proofs(found)
            if span := affordable_span(shadow, len(found) - 1):
                # This proof is complete: if it is rejected, the prime has missed a shorter word.
                yield Proposal(found, self._lifted(exact_layers(self.field, span)))
                continue
            unproved.append(found)
            if len(unproved) >= UNPROVED_TRIALS:
                yield Proposal(min(unproved, key=len), None, shortest=False)


def integral(witness: Witness) -> Witness:
    """The same subspace with each basis vector scaled to integers, by which the kernel multiplies faster."""
    basis, dual = witness["basis"], witness["dual"]
    if lcm(*set(basis.denominators)).bit_length() > MAX_COMMON_BITS:
        return witness
    vectors = basis.transposed().reduced()
    return {
        **witness,
        "basis": Matrix(basis.ring, vectors.width, vectors.rows, None, basis.divisor).transposed(),
        "dual": dual.scale_rows(Matrix(basis.ring, 1, [ONE] * vectors.height, vectors.denominators)),
    }


def probe_reach(process: Process) -> int:
    return min(process.size, MAX_PROBE_ENTRIES // max(process.size, 1))


def word_or_span(shadow: Shadow) -> Word | Span:
    """A word with a weight, or else a closed span that the initial vector annihilates."""
    process = shadow.shadows.process
    if process.size > MAX_INNER:
        if (word := probe(shadow, probe_reach(process))) is None:
            raise OutOfReach(
                f"no word of up to {probe_reach(process):,} symbols was found to separate the models, and "
                f"their {process.size:,} distinct states are more than the basis search's {MAX_INNER:,}"
            )
        return word
    if process.emission:
        span = Span(shadow, graded=True).grow(stop_at_nonzero=True)
        if span.nonzero is None:
            return span
        # Where the sequences of emission classes differ, the symbols nearly always do too.
        if (word := probe(shadow, span.length + SHORT_PROBE)) is not None:
            return word
    span = Span(shadow).grow(stop_at_nonzero=True)
    return span if span.nonzero is None else span.nonzero


def is_enumerable(process: Process, length: int) -> bool:
    """Whether the kernel can likely try each shorter word: it holds a term a path, or a word and state."""
    steps, size = max(length - 2, 0), max(process.size, 1)
    branching = sum(len(row) for move in process.moves for row in move.rows) / size
    if process.emission:
        branching *= sum(map(len, process.emission.rows)) / size
    if steps**2 > MAX_ENUMERATED_TERMS:
        return False
    paths = len(process.initial.rows[0]) * round(100 * branching + 1) ** steps // 100**steps
    cells = len(process.alphabet) ** steps * size * process.ring.degree
    return bool((min(paths, cells) + steps) * (steps + 1) * len(process.alphabet) <= 4 * MAX_ENUMERATED_TERMS)


def affordable_span(shadow: Shadow, length: int) -> Span | None:
    """The span of the words up to a length, all of weight 0, if exact elimination on it is within reach."""
    process = shadow.shadows.process
    if process.size > MAX_INNER or length < 1:
        return None
    span = Span(shadow, graded=process.emission is not None).grow(length)
    if span.nonzero is not None:
        span = Span(shadow).grow(length)
    matrices = [*process.moves, *filter(None, [process.emission])]
    step = max(lcm(*matrix.denominators).bit_length() for matrix in matrices) + 2
    limbs = 1 + length * step / 64
    ranks = [len(words) * process.ring.degree for words in span.words]
    cost = sum(len(states) * rank**3 * limbs**2 for states, rank in zip(span.parts, ranks, strict=True))
    return span if cost <= MAX_LAYER_COST else None

"""Look for a word with a weight, or for a closed span without one, modulo one prime after another."""

from collections.abc import Iterator
from functools import cached_property
from math import lcm

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.search.forms import states_emit, step_matrices
from exactid.search.modular.echelon import MAX_INNER
from exactid.search.modular.images import ModularProcess, ProcessImage
from exactid.search.modular.shortest_word import probe
from exactid.search.modular.span import Span
from exactid.search.proposal import OutOfReach, Proposal, Witness, Word
from exactid.search.reach import is_enumerable
from exactid.search.structure.lumping import Lumping, is_worth_lumping
from exactid.search.witnesses.subspaces import SubspaceRecovery, exact_layers

SHORT_PROBE = 8
MAX_COMMON_BITS = 512
# The probe keeps a vector for each letter of the word.
QUICK_PROBE_ENTRIES = 10_000_000
MAX_PROBE_ENTRIES = 200_000_000
# In products of machine words: what proving a word shortest by exact elimination may take.
MAX_LAYER_COST = 2e10
# A word that cannot be proved shortest is the best of this many primes.
UNPROVED_TRIALS = 3


class SeparationByPrimes:
    def __init__(self, process: Process, field: Field, lumping: Lumping | None = None) -> None:
        self.process, self.field, self.lumping = process, field, lumping
        self.modular = ModularProcess(process)

    def __iter__(self) -> Iterator[Proposal]:
        image = self.modular.first_image()
        word = probe(image, SHORT_PROBE)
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
                word = probe(image, length)
            if word is not None:
                yield from self._cheap_proofs(word)
        yield from self._prime_by_prime()

    @cached_property
    def lumped(self) -> ModularProcess:
        """The images of the process with its bisimilar states merged, where that is worth doing."""
        if self.lumping and len(self.lumping.representatives) < self.process.size:
            return ModularProcess(self.lumping.quotient)
        return self.modular

    def _lifted(self, witness: Witness) -> Witness:
        return self.lumping.lifted(witness) if self.lumping and self.lumped is not self.modular else witness

    def _cheap_proofs(self, word: Word) -> Iterator[Proposal]:
        if is_enumerable(self.process, len(word)):
            yield Proposal(word, None)
        if self.lumping and len(word) <= (self.lumping.agreed or 0):
            yield Proposal(word, self.lumping.layers(len(word)))

    def _prime_by_prime(self) -> Iterator[Proposal]:
        recovery = SubspaceRecovery(self.lumped, self.field)
        unproved: list[Word] = []
        for group in self.lumped:
            image = self.lumped.at(group[0])
            found = word_or_span(image)
            if isinstance(found, Span):
                if witness := recovery.witness(group, found):
                    yield Proposal(None, self._lifted(integral(witness)))
                continue
            yield from self._cheap_proofs(found)
            if span := affordable_span(image, len(found) - 1):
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
    scales = views.from_integers(basis.ring, 1, [[1]] * vectors.height, vectors.denominators)
    whole = Matrix(basis.ring, vectors.width, vectors.rows, None, basis.divisor).transposed()
    return {**witness, "basis": whole, "dual": dual.scale_rows(scales)}


def word_or_span(image: ProcessImage) -> Word | Span:
    """A word with a weight, or else a closed span that the initial vector annihilates."""
    process = image.process
    if process.size > MAX_INNER:
        reach = min(process.size, MAX_PROBE_ENTRIES // process.size)
        if (word := probe(image, reach)) is None:
            raise OutOfReach(
                f"no word of up to {reach:,} symbols was found to separate the models, and "
                f"their {process.size:,} distinct states are more than the basis search's {MAX_INNER:,}"
            )
        return word
    if states_emit(process):
        span = Span(image, graded=True).grow(stop_at_nonzero=True)
        if span.nonzero is None:
            return span
        # Where the sequences of emission classes differ, the symbols nearly always do too.
        if (word := probe(image, span.length + SHORT_PROBE)) is not None:
            return word
    span = Span(image).grow(stop_at_nonzero=True)
    return span if span.nonzero is None else span.nonzero


def affordable_span(image: ProcessImage, length: int) -> Span | None:
    """The span of the words up to a length, all of weight 0, if exact elimination on it is within reach."""
    process = image.process
    if process.size > MAX_INNER or length < 1:
        return None
    span = Span(image, graded=states_emit(process)).grow(length)
    if span.nonzero is not None:
        span = Span(image).grow(length)
    step = max(lcm(*matrix.denominators).bit_length() for matrix in step_matrices(process)) + 2
    limbs = 1 + length * step / 64
    ranks = [len(words) * process.ring.degree for words in span.words]
    cost = sum(len(states) * rank**3 * limbs**2 for states, rank in zip(span.parts, ranks, strict=True))
    return span if cost <= MAX_LAYER_COST else None

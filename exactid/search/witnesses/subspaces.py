"""From spans modulo primes to exact subspaces, spelled as the kernel's witnesses."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from exactid.fields.field import Field
from exactid.fields.linear import rref
from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import word_rows
from exactid.search.modular.images import ModularProcess
from exactid.search.modular.places import MAX_PRIMES_TRIED, Place
from exactid.search.modular.reconstruction import Residues
from exactid.search.modular.span import Span
from exactid.search.proposal import Witness, selector, subspace

# After this many primes, exact elimination is the cheaper way to entries that long.
MAX_PRIMES = 48
PRIMES_A_GUESS = 16  # past those, where a guess costs more than a prime
# Without all conjugates, or with parameters, residues can give only entries that are plain fractions.
MAX_PRIMES_FOR_A_GUESS = 5


class SubspaceRecovery:
    """Collects closed spans of one process until their common echelon basis can be read off."""

    def __init__(self, modular: ModularProcess, field: Field) -> None:
        self.modular, self.field = modular, field
        # An unlucky prime has other pivots, so it never spoils the residues of the lucky ones.
        self._residues: dict[object, Residues] = {}

    @cached_property
    def _patience(self) -> int:
        """A change of basis may be as long as the entries that it made, and elimination is far longer."""
        rows = (row for move in self.modular.process.moves for row in move.rows)
        bits = max((abs(x).bit_length() for row in rows for x in row.values()), default=0)
        return min(MAX_PRIMES + bits // 10, MAX_PRIMES_TRIED // 2)

    def witness(self, group: Sequence[Place], span: Span) -> Witness | None:
        """Take in the closed span at the first place of a prime. Returns a subspace once one is likely."""
        complete = len(group) == len(self.modular.monomials)
        others = group[1:] if complete else []
        spans = [span, *(Span(self.modular.at(place), span.graded).grow() for place in others)]
        if any(other.pivots != span.pivots for other in spans[1:]):
            return None
        pivots = [pivot for part in span.pivots for pivot in part]
        key = complete, span.graded, tuple(pivots)
        if key not in self._residues:
            vectors, states = span.positions()
            monomials = self.modular.monomials[: len(spans)]
            self._residues[key] = Residues((span.size, len(pivots)), states, vectors, monomials)
        residues = self._residues[key]
        residues.add(group[: len(spans)], np.array([each.entries() for each in spans]))
        used, patience = len(residues.primes), MAX_PRIMES_FOR_A_GUESS
        if complete and not self.field.parameters:
            patience = MAX_PRIMES if used <= MAX_PRIMES else self._patience
        elif used == patience:
            from exactid.search.parametric.interpolation import interpolated_subspace

            if interpolated := interpolated_subspace(span):
                return interpolated
        if used > patience:
            return exact_subspace(self.field, span)
        if used > MAX_PRIMES and used % PRIMES_A_GUESS:
            return None
        basis = residues.guess(self.field.ring)
        return subspace(basis, pivots, span.graded) if basis else None


def span_vectors(span: Span) -> list[Matrix]:
    """The exact vectors of a span's words, part by part. A vector's scale does not matter to a span."""
    modular = span.image.modular
    process = modular.process
    if span.graded:
        indicator = Matrix(process.ring, len(span.parts), [{kind: 1} for kind in modular.class_of.tolist()])
        process = Process(range(len(span.parts)), process.initial, process.moves, process.final, indicator)
    kept = [word for words in span.words for word in words]
    rows = iter(word_rows(process, kept, Matrix.reduced, suffixes=True).rows)
    return [Matrix(process.ring, process.size, [next(rows) for _ in words]) for words in span.words]


def exact_subspace(field: Field, span: Span) -> Witness:
    """By exact elimination on the words that the span kept."""
    echelons = [rref(field, vectors) for vectors in span_vectors(span)]
    basis = stack([rows for rows, _ in echelons]).transposed().reduced()
    return subspace(basis, [pivot for _, part in echelons for pivot in part], span.graded)


def exact_layers(field: Field, span: Span) -> Witness:
    """The vectors of the words that an unfinished span kept, each on the level of its length."""
    parts = span_vectors(span)
    basis = stack(parts).transposed()
    # The vectors are independent on the pivots, so elimination leaves the dual basis to their right.
    duals = [
        rref(field, beside([vectors.columns(pivots).transposed(), selector(basis, pivots)]))[0]
        for vectors, pivots in zip(parts, span.pivots, strict=True)
    ]
    duals = [dual.columns(range(dual.height, dual.width)) for dual in duals]
    levels = [len(word) - int(span.graded) for words in span.words for word in words]
    order = sorted(range(len(levels)), key=levels.__getitem__)
    basis, dual = basis.columns(order), stack(duals).take(order)
    return {"basis": basis, "dual": dual, "graded": span.graded, "levels": sorted(levels)}

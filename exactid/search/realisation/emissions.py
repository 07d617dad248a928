"""Is a minimal process a hidden Markov model of its own size? Then the T(a)·M⁻¹ are diagonal together."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations, product
from random import Random
from typing import Any

import numpy as np

from exactid.fields.coefficients import divided, product_of, value_of
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.linear import inverse, nullspace, solve
from exactid.fields.rationals import exact_midpoint
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import total_step
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.realisation import emission_operators
from exactid.kernel.processes.residues import word_rows
from exactid.search.floats import dense
from exactid.search.forms import in_basis
from exactid.search.modular.minors import independence
from exactid.search.proposal import Witness
from exactid.search.realisation import spectra
from exactid.search.semidefinite.definite import prove_semidefinite

MAX_REFUTED_STATES = 12
MIXTURES_TRIED = 4
FLOAT_ERROR = 1e-13


def embedded(process: Process, source: Field, target: Field) -> Process:
    initial, final = target.embed(process.initial, source), target.embed(process.final, source)
    moves = [target.embed(move, source) for move in process.moves]
    emission = process.emission and target.embed(process.emission, source)
    return Process(process.alphabet, initial, moves, final, emission)


@np.errstate(all="ignore")
def is_clearly_negative(process: Process, field: Field, matrix: Matrix) -> bool:
    """Whether floats show a negative move in the basis of eigenvectors. The exact basis can take minutes."""
    operator, final = dense(matrix, field), dense(process.final, field)
    with suppress(np.linalg.LinAlgError):
        values, basis = np.linalg.eig(operator)
        gap = np.diff(np.sort(values.real)).min(initial=np.inf)
        error = FLOAT_ERROR * np.linalg.cond(basis) ** 5 * (1 + abs(operator).max(initial=0) / gap)
        # The eigenvectors are to sum to the final vector, so each takes the sign of its share in that.
        shares = np.linalg.solve(basis, final / np.linalg.norm(final))
        for move in (dense(move, field) for move in process.moves):
            signed = shares * np.linalg.solve(basis, move @ basis) * shares.T
            if (signed.real < -error * np.linalg.norm(move)).any():
                return True
    return False


class EmissionOperators:
    def __init__(self, process: Process, field: Field) -> None:
        self.process, self.field = process.by_letters(), field
        self.total = total_step(self.process)
        self.is_regular = independence(field, self.total, trials=2) is not None

    def _operator(self, weights: Sequence[int]) -> Matrix:
        """The combination of the T(a)·M⁻¹, whose entries are far shorter than those of M⁻¹."""
        combined = reduce(Matrix.__add__, map(Matrix.times, self.process.moves, weights))
        found = solve(self.field, self.total.transposed(), combined.transposed())
        return (found or combined).transposed().reduced()

    @cached_property
    def mixture(self) -> tuple[Matrix, Matrix, list[Number]]:
        """Weights, their combination of the operators, and its minimal polynomial, of high degree."""
        draw, tried = Random(0), []
        for _ in range(MIXTURES_TRIED):
            weights = [draw.randrange(1000) for _ in self.process.moves[1:]]
            weights = [1, *weights[1:], 0] if weights else [1]  # The operators sum to the identity.
            matrix = self._operator(weights)
            polynomial = spectra.minimal_polynomial_of(self.field, matrix)
            tried.append((self.field.matrix([weights]), matrix, polynomial))
            if len(polynomial) > self.process.size or len(weights) <= 2:
                break
        return max(tried, key=lambda found: len(found[2]))

    def diagonalised(self) -> tuple[Process, Field] | None:
        """The only candidate, if no two of its states would emit alike. Its entries may be negative."""
        if not self.is_regular or len(self.mixture[2]) <= self.process.size:
            return None
        _, matrix, polynomial = self.mixture
        if is_clearly_negative(self.process, self.field, matrix):
            return None
        with suppress(InputError):  # A root, or the field of all of them, is too large.
            roots = spectra.exact_real_roots(self.field, polynomial)
            if len(roots) == self.process.size:
                field = join_all([self.field, *(root.field for root in roots)])
                process = embedded(self.process, self.field, field)
                basis = self._eigenvectors(field, field.embed(matrix, self.field), process.final, roots)
                if dual := inverse(field, basis):
                    return in_basis(process, dual, basis), field
        return None

    def _eigenvectors(self, field: Field, matrix: Matrix, final: Matrix, roots: list[Number]) -> Matrix:
        """Columns that sum to the final vector, by Lagrange's interpolation."""
        polynomial, rows = [field.number(c) for c in self.mixture[2]], []
        for root in map(field.number, roots):
            others = divided(polynomial, [-root, field.one])[0]
            scale = 1 / value_of(others, root)
            rows.append([c * scale for c in others])
        powers = spectra.krylov(final.transposed(), matrix.transposed(), len(roots))
        return (field.matrix(rows) @ powers).reduced().transposed().reduced()

    def refutations(self, minor: Witness) -> Iterator[Witness]:
        """Reasons why no hidden Markov model of this size has these weights."""
        if not self.is_regular:
            vectors = nullspace(self.field, self.total)
            for i in range(vectors.height):
                vector = vectors.take([i]).transposed()
                if any(image.is_nonzero() for image in self.process.images(vector)):
                    yield {"rule": "null-vector", "vector": vector}
            return
        undo = inverse(self.field, self.total)
        if any(not (a @ b).equals(b @ a) for a, b in combinations(emission_operators(self.process, undo), 2)):
            yield {"rule": "commutator", "inverse": undo}
        elif self.process.size <= MAX_REFUTED_STATES:
            shared = {"rule": "negative-path", "inverse": undo, "weights": self.mixture[0]}
            yield from ({**shared, "factors": factors} for factors in self._negative_paths(minor))

    def _negative_paths(self, minor: Witness) -> Iterator[list[object]]:
        """With all else fixed, row·X²·column is a quadratic form in the coefficients of X."""
        process, field, (_, matrix, polynomial) = self.process, self.field, self.mixture
        size, letters = len(polynomial) - 1, range(len(process.alphabet))
        endings = [([*v], word_rows(process, [tuple(v)], Matrix.reduced, True)) for v in minor["suffixes"]]
        endings += [([a], process.endings.columns([a]).transposed()) for a in letters]
        powers = spectra.krylov(process.final.transposed(), matrix.transposed(), 2 * size - 1)
        for near_one_state in self._selectors():
            square = field.matrix([product_of(near_one_state, near_one_state)]) @ powers
            selected = field.matrix([near_one_state])
            endings += [([a, selected], square @ process.moves[a].transposed()) for a in letters]
        starts = [
            (u, spectra.krylov(word_rows(process, [tuple(u)], Matrix.reduced, False), matrix, 2 * size - 1))
            for u in minor["prefixes"]
        ]
        for (after, column), (before, rows) in product(endings, starts):
            moments = field.numbers(column @ rows.transposed())[0]
            form = field.real.matrix([moments[i : i + size] for i in range(size)])
            if isinstance(vector := prove_semidefinite(field.real, form), list):
                yield [*before, field.matrix([vector]), *after]

    def _selectors(self) -> Iterator[list[Number]]:
        """For each real root, a polynomial that is about 0 at all the others."""
        field, polynomial = self.field, self.mixture[2]
        roots: Any = spectra.rational_multiple(field, polynomial).complex_roots()
        for root, _ in roots:
            if root.imag.is_zero():
                near: Fraction = exact_midpoint(root.real).limit_denominator(10**12)
                yield divided(polynomial, [field.number(-near), field.one])[0]

"""The objects of Schönhuth (2009), for any result that has chosen a basis of the Hankel matrix."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from exactid.fields.field import Field
from exactid.fields.linear import solve
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import hankel_block
from exactid.kernel.reading import Symbol
from exactid.processes.wording import rank_words, spelled

Letters = tuple[int, ...]


class BasisWords(NamedTuple):
    prefixes: Sequence[Letters]
    suffixes: Sequence[Letters]


def hankel_matrix(
    field: Field, process: Process, suffixes: Sequence[Letters], prefixes: Sequence[Letters]
) -> Matrix:
    """[p(wⱼvᵢ)], with a row for each suffix vᵢ and a column for each prefix wⱼ, as in Schönhuth (2009)."""
    return field.lowest_terms(hankel_block(process, prefixes, suffixes, field.lowest_terms).transposed())


class HankelBasis:
    """With T(a) = W[a]·V⁻¹, a word a₁…aₖ has the weight yᵀ·T(aₖ)⋯T(a₁)·x."""

    _field: Field
    _process: Process
    dimension_bounds: tuple[int, int]
    """A dimension that no rounding can lower, and that of the numbers as read."""

    @cached_property
    def _words(self) -> BasisWords:
        """A result sets them or works them out."""
        raise NotImplementedError

    def _block(self, prefixes: Sequence[Letters]) -> Matrix:
        return hankel_matrix(self._field, self._process, self._words.suffixes, prefixes)

    @property
    def _dimension_in_words(self) -> str:
        noun = "generic dimension" if self._field.parameters else "dimension"
        return f"{noun} {rank_words(*self.dimension_bounds)}"

    @cached_property
    def _minor(self) -> Matrix:
        return self._block(self._words.prefixes)

    @property
    def suffixes(self) -> tuple[tuple[Symbol, ...], ...]:
        """The words vᵢ."""
        return tuple(spelled(self._process.alphabet, word) for word in self._words.suffixes)

    @property
    def prefixes(self) -> tuple[tuple[Symbol, ...], ...]:
        """The words wⱼ."""
        return tuple(spelled(self._process.alphabet, word) for word in self._words.prefixes)

    @cached_property
    def V(self) -> Any:
        """The invertible matrix [p(wⱼvᵢ)]."""
        return self._field.sympy(self._minor)

    @cached_property
    def W(self) -> dict[Symbol, Any]:
        """For each symbol a, the matrix [p(wⱼavᵢ)]."""
        return {
            symbol: self._field.sympy(self._block([(*word, letter) for word in self._words.prefixes]))
            for letter, symbol in enumerate(self._process.alphabet)
        }

    @cached_property
    def x(self) -> Any:
        """The column (p(vᵢ))."""
        return self._field.sympy(self._block([()]))

    @cached_property
    def y(self) -> Any:
        """The column V⁻ᵀ·(p(wⱼ))."""
        weights = hankel_matrix(self._field, self._process, [()], self._words.prefixes).transposed()
        solution = solve(self._field, self._minor.transposed(), weights)
        return solution and self._field.sympy(solution)

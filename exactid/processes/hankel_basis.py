"""The objects of Schönhuth (2009), for any result that has chosen a basis of the Hankel matrix."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from exactid.fields.field import Field
from exactid.fields.linear import solve
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import hankel_block
from exactid.kernel.reading import Symbol

Letters = tuple[int, ...]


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
    def _words(self) -> tuple[Sequence[Letters], Sequence[Letters]]:
        """The prefixes and the suffixes, which a result sets or works out."""
        raise NotImplementedError

    @property
    def _prefixes(self) -> Sequence[Letters]:
        return self._words[0]

    @property
    def _suffixes(self) -> Sequence[Letters]:
        return self._words[1]

    def _spelled(self, word: Letters) -> tuple[Symbol, ...]:
        return tuple(self._process.alphabet[letter] for letter in word)

    def _block(self, prefixes: Sequence[Letters]) -> Matrix:
        return hankel_matrix(self._field, self._process, self._suffixes, prefixes)

    @property
    def _dimension_in_words(self) -> str:
        lower, upper = self.dimension_bounds
        noun = "generic dimension" if self._field.parameters else "dimension"
        if lower == upper:
            return f"{noun} {upper:,}"
        return f"{noun} from {lower:,} to {upper:,}: all above {lower:,} may be due to rounding"

    @cached_property
    def _minor(self) -> Matrix:
        return self._block(self._prefixes)

    @property
    def suffixes(self) -> tuple[tuple[Symbol, ...], ...]:
        """The words vᵢ."""
        return tuple(map(self._spelled, self._suffixes))

    @property
    def prefixes(self) -> tuple[tuple[Symbol, ...], ...]:
        """The words wⱼ."""
        return tuple(map(self._spelled, self._prefixes))

    @cached_property
    def V(self) -> Any:
        """The invertible matrix [p(wⱼvᵢ)]."""
        return self._field.sympy(self._minor)

    @cached_property
    def W(self) -> dict[Symbol, Any]:
        """For each symbol a, the matrix [p(wⱼavᵢ)]."""
        return {
            symbol: self._field.sympy(self._block([(*word, letter) for word in self._prefixes]))
            for letter, symbol in enumerate(self._process.alphabet)
        }

    @cached_property
    def x(self) -> Any:
        """The column (p(vᵢ))."""
        return self._field.sympy(self._block([()]))

    @cached_property
    def y(self) -> Any:
        """The column V⁻ᵀ·(p(wⱼ))."""
        weights = hankel_matrix(self._field, self._process, [()], self._prefixes).transposed()
        solution = solve(self._field, self._minor.transposed(), weights)
        return solution and self._field.sympy(solution)

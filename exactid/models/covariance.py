"""Covariance matrices, and the base of all models that have one."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from exactid.display.document import Document, Grid, Line
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.inputs.floats import DOUBLE, ERROR_ULPS
from exactid.inputs.lift import Block, Lifted, Lifting, lift_tables, spell
from exactid.inputs.names import as_names, as_sequence, counted
from exactid.inputs.squares import mirrored, read_square, require_few_variables, upper_triangle
from exactid.kernel.factor.gaussian import Gaussian, plain_gaussian, read_gaussian
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol
from exactid.models.base import Model
from exactid.models.catalogue import loading_advice

if TYPE_CHECKING:
    from exactid.models.scores.choice import Choice
    from exactid.models.scores.sample import Sample


@dataclasses.dataclass(frozen=True)
class Reading:
    """How the input was read. Models that differ only in this are equal."""

    notes: tuple[str, ...] = dataclasses.field(default=(), compare=False)


class CovarianceModel(Model):
    """A model with a covariance matrix Σ. `sigma` and `gaussian` are its forms for the library's own use."""

    @property
    def variables(self) -> tuple[Symbol, ...]:
        """The names of the observed variables, in the order of the rows of Σ."""
        return tuple(self.names["variables"])

    @property
    def size(self) -> int:
        """The number of observed variables."""
        return len(self.variables)

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences that say how the input was read, and what was mended or left out."""
        return tuple(self.names.get("reading", Reading()).notes)

    @cached_property
    def covariance(self) -> Any:
        """Σ, as a SymPy matrix."""
        return self.field.sympy(self.sigma)

    @property
    def sigma(self) -> Matrix:
        require_few_variables("the covariance matrix, which has to be written out,", self.size)
        return self.gaussian.dense

    @cached_property
    def gaussian(self) -> Gaussian:
        return read_gaussian(self.claim(self.field), self.field.ring)

    def gaussian_over(self, field: Field) -> Gaussian:
        return self.gaussian if field == self.field else read_gaussian(self.claim(field), field.ring)

    def _check(self) -> None:
        if self.field.charts:
            raise InputError(
                "a covariance model takes no symbolic angle or root; make the whole entry a parameter"
            )
        if self.field.imaginary:
            raise InputError("an entry is not real; give real numbers")
        self.gaussian_over(self.field)

    def _spelled_names(self) -> dict[str, Any]:
        return {} if self.variables == tuple(range(self.size)) else {"names": self.variables}


class Covariance(CovarianceModel):
    """A symmetric matrix of covariances or correlations. `cmtfa` refuses one that is not semidefinite.

    Floats that differ from their mirror image in the last digit are mended, and `notes` says so.

    >>> import exactid as ex
    >>> ex.Covariance([[4, ".5"], [0.5, 1]], names=["height", "weight"]).matrix
    Matrix([
    [  4, 1/2],
    [1/2,   1]])
    """

    type = "covariance"

    def __init__(
        self, matrix: Any, names: Any = None, notes: Sequence[str] = (), parameters: Iterable[Any] = ()
    ) -> None:
        block, names = Block("matrix", matrix), None if names is None else as_sequence(names, "names")
        half, mended = upper_triangle(block, read_square(block, names), parameters)
        lifted = lift_tables([block], [half], parameters, False)
        self._fill(lifted, mirrored(lifted.matrices[0]), names, [*as_notes(notes), *mended])

    @classmethod
    def from_scores(
        cls,
        rows: Any,
        names: Any = None,
        notes: Sequence[str] = (),
        *,
        items: Any = None,
        drop: Any = None,
        reverse: Any = None,
        missing: Any = None,
    ) -> Self:
        """The exact sample covariance of a table with a row for each case and a column for each item.

        A row with a missing score (None, NaN, "NA" or "") is left out, and `notes` gives the count. `items`,
        `drop` and `reverse` name columns to keep, leave out or reverse, and `missing` lists codes for a
        missing score. What looks like such a code, or like a column that is no item, raises `InputError`.

        >>> import exactid as ex
        >>> sample = ex.Covariance.from_scores([[1, 2], [2, 2], [4, 5], [3, None]])
        >>> sample.matrix.tolist()
        [[7/3, 5/2], [5/2, 3]]
        >>> sample.notes[0]
        'The sample covariance of 3 cases, with the divisor 2. Listwise deletion left out 1 of 4 rows, ...'
        """
        # Imported here, so that a command on a model file starts quickly.
        from exactid.models.scores.choice import Choice
        from exactid.models.scores.sample import sample_of

        choice = Choice.of(items, drop, reverse, missing)
        return cls.of_sample(sample_of(rows, names, choice), choice, as_notes(notes))

    @classmethod
    def of_sample(cls, sample: Sample, choice: Choice, notes: list[str]) -> Self:
        """For the library's own use."""
        from exactid.models.scores.sample import sample_covariance

        lifted, remarks = sample_covariance(sample, choice)
        model, selection = object.__new__(cls), sample.selection
        model._fill(lifted, lifted.matrices[0], selection.names, [*notes, *remarks])
        return model.with_reversed(selection.reversed) if selection.reversed else model

    def _fill(self, lifted: Lifted, matrix: Matrix, names: Any, notes: list[str]) -> None:
        variables = as_names(lifted.labels[0][1] if names is None else names, "names", matrix.width)
        described = {"variables": variables, "reading": Reading(tuple(notes))}
        self._hold(lifted.field, {"matrix": matrix}, described, lifted.lifting)
        self.validated()

    def with_reversed(self, items: Collection[Symbol]) -> Self:
        """The covariance once the scores on these variables are reversed. For the library's own use."""
        signs = self.field.matrix([[-1 if name in items else 1] for name in self.variables])
        matrix = self.sigma.scale_rows(signs) @ signs.as_diagonal()
        return self.replaced(self.lifting, matrix=matrix)

    @property
    def matrix(self) -> Any:
        """The matrix Σ, which is also `covariance`."""
        return self.covariance

    @cached_property
    def gaussian(self) -> Gaussian:
        """The matrix is symmetric by construction, and the kernel checks that in every certificate."""
        return plain_gaussian(self.data["matrix"])

    def _arguments(self) -> dict[str, Any]:
        notes = {"notes": self.notes} if self.notes else {}
        return {**self._spelled_names(), "matrix": spell(self.field, self.sigma), **notes}

    def _document(self) -> Document:
        grid = Grid(self.field, self.sigma, self.variables, self.variables)
        return [
            self._heading(f"Covariance matrix of {counted(self.size, 'variable')}"),
            Line(grid),
            *map(Line, self.notes),
        ]


def relative_error(lifting: Lifting) -> Fraction:
    """A model that was computed from rounded numbers has no bounds of its own."""
    return max(lifting.worst, Fraction(ERROR_ULPS, 1 << DOUBLE.bits - 1) * lifting.rounded)


def as_notes(notes: Any) -> list[str]:
    if not isinstance(notes, list | tuple) or not all(isinstance(x, str) and x.isprintable() for x in notes):
        raise InputError("notes is not a list of lines of text; give one, or leave it out")
    return list(notes)


def as_covariance_model(model_or_matrix: Any) -> CovarianceModel:
    if isinstance(model_or_matrix, CovarianceModel):
        return model_or_matrix
    if isinstance(model_or_matrix, Model | str | os.PathLike):
        raise InputError(
            f"the model is a {type(model_or_matrix).__name__}; give a matrix, Covariance, Star or LatentTree"
            + loading_advice()
        )
    return Covariance(model_or_matrix)

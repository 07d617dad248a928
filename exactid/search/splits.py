"""A split Σ = Σt + diag(d) as the searches for a least trace propose it, whatever their method."""

from fractions import Fraction
from typing import Any, NamedTuple

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix


class Structure(NamedTuple):
    """An optimal Σt has the rank of `latent` plus `added_rank`. That rests on how the `loadings` compare."""

    latent: Matrix
    added_rank: int
    loadings: Matrix


class Proposal(NamedTuple):
    """The column d and its witness: for `bounds` on the least trace, or without them for the optimum."""

    field: Field
    d: Matrix
    witness: dict[str, Any]
    bounds: tuple[Fraction, Fraction] | None = None
    structure: Structure | None = None

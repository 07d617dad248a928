"""The rank of an optimal Σt, a bound on it, and whether the rounding of the input could change it."""

from collections.abc import Sequence
from fractions import Fraction

from exactid.fields import linear
from exactid.fields.field import Field, Number
from exactid.kernel.factor.gaussian import Gaussian
from exactid.kernel.factor.gershgorin import require_dominant_form
from exactid.kernel.matrix import Matrix
from exactid.models.covariance import CovarianceModel, relative_error
from exactid.models.radii import model_radii, radii_of
from exactid.models.star import dominance
from exactid.results.certificate import Certificate
from exactid.search.splits import Structure
from exactid.search.stars.closed_form import dominant_form


def rank_as_read(certificate: Certificate, common: Gaussian, formula: Structure | None) -> int:
    if formula:
        return len(linear.rref(certificate.field, formula.latent)[1]) + formula.added_rank
    # The kernel has shown that Σt is definite on the basis, and that the other rows depend on it.
    return len(certificate.witness["semidefinite"]["dominant"].get("basis", range(common.size)))


def least_rank(field: Field, lowered: Gaussian) -> int:
    """The dimension of a space on which a matrix is definite. No semidefinite one above it has less rank."""
    from exactid.search.semidefinite.nearby import definite_blocks

    count, small = (0, lowered) if lowered.plain else without_spare_leaves(field, lowered)
    for block in definite_blocks(field, small.dense):
        matrix = small.dense.take(block).columns(block)
        if (form := dominant_form(field, matrix)) is not None:
            require_dominant_form(matrix, form)
            return count + len(form.get("basis", block))
    return count


def without_spare_leaves(field: Field, form: Gaussian) -> tuple[int, Gaussian]:
    """A count of dimensions on which FᵀΨF + diag(e) is definite, and a small matrix that bounds the rest.

    In a cluster, take the leaves with eᵢ > 0, and let λ be the least eᵢ/|αᵢ|. They are definite where
    Σαᵢxᵢ = 0, and orthogonal to that they are at least one leaf of loading 1 with e = λ/Σ|αᵢ|. Of the
    other leaves, the one with the greatest eᵢ/αᵢ² is kept.
    """
    (extra,), count = field.numbers(form.extra.transposed()), 0
    leaves: list[tuple[int, Number]] = []
    for k, cluster in enumerate(field.entries(form.loadings)):
        spare = {i: abs(a) for i, a in cluster.items() if extra[i] > 0}
        if spare:
            count += len(spare) - 1
            leaves.append((k, min(extra[i] / a for i, a in spare.items()) / sum(spare.values())))
        if others := [extra[i] / (a * a) for i, a in cluster.items() if i not in spare]:
            leaves.append((k, max(others)))
    loadings = Matrix.identity(field.ring, form.core.height).take(k for k, _ in leaves).transposed()
    return count, Gaussian(form.core, loadings, field.matrix([[e] for _, e in leaves], 1))


def rounding_cushions(model: CovarianceModel) -> Sequence[Fraction]:
    """About how far the rounding can move each dᵢ.

    The least trace moves by about g = n·Σrᵢ². As ΣtT = 0 and no row of T is shorter than 1, that moves dᵢ
    by about √(g·Σᵢᵢ).
    """
    gap = model.size * sum((r**2 for r in model_radii(model)), Fraction())
    (variances,) = model.field.numbers(model.gaussian.variances.transposed())
    return radii_of(variances, gap)


def survives_rounding(
    model: CovarianceModel, field: Field, common: Gaussian, rank: int, formula: Structure | None
) -> bool:
    """A formula's rank rests on which clusters are dominant, and on the rank of the latent correlations.

    In general Σt must be able to lose as much as the rounding can move d.
    """
    error, by_clusters = relative_error(model.lifting), formula and not common.plain
    if formula and by_clusters:
        if any(dominance(field, row.values(), error) is None for row in field.entries(formula.loadings)):
            return False
        if common.core.height == 1:
            return True
    from exactid.search.semidefinite.nearby import keeps_rank

    if formula and by_clusters:
        size = formula.latent.height
        return keeps_rank(field, formula.latent, rank - formula.added_rank, [size * error] * size)
    return keeps_rank(field, common.dense, rank, rounding_cushions(model))

"""The rank of an optimal Σt, and whether the rounding of the input could change it."""

from fractions import Fraction

from exactid.fields import linear
from exactid.fields.field import Field
from exactid.kernel.factor.gaussian import Gaussian
from exactid.models.covariance import CovarianceModel, relative_error
from exactid.models.radii import model_radii, radii_of
from exactid.models.star import dominance
from exactid.results.certificate import Certificate
from exactid.search.stars.closed_form import ClosedForm


def rank_as_read(certificate: Certificate, common: Gaussian, formula: ClosedForm | None) -> int:
    if formula:
        return len(linear.rref(certificate.field, formula.latent)[1]) + formula.added_rank
    # The kernel has shown that Σt is definite on the basis, and that the other rows depend on it.
    return len(certificate.witness["semidefinite"]["dominant"].get("basis", range(common.size)))


def survives_rounding(
    model: CovarianceModel, field: Field, common: Gaussian, rank: int, formula: ClosedForm | None
) -> bool:
    """A formula's rank rests on which clusters are dominant, and on the rank of the latent correlations.

    In general the least trace moves by about g = n·Σrᵢ². As ΣtT = 0 and no row of T is shorter than 1, that
    moves dᵢ by about √(g·Σᵢᵢ), which Σt must be able to lose.
    """
    error, by_clusters = relative_error(model.lifting), formula and not common.plain
    if by_clusters:
        if any(dominance(field, row.values(), error) is None for row in field.entries(common.loadings)):
            return False
        if common.core.height == 1:
            return True
    from exactid.search.semidefinite.nearby import keeps_rank

    if formula and by_clusters:
        size = formula.latent.height
        return keeps_rank(field, formula.latent, rank - formula.added_rank, [size * error] * size)
    gap = model.size * sum((r**2 for r in model_radii(model)), Fraction())
    (variances,) = model.field.numbers(model.gaussian.variances.transposed())
    return keeps_rank(field, common.dense, rank, radii_of(variances, gap))

"""Certificates for an exact optimum, and for a matrix that has none."""

from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.limits import shorten
from exactid.kernel.factor.gaussian import row_products
from exactid.kernel.matrix import Matrix
from exactid.kernel.theorem import Rejected
from exactid.models.covariance import CovarianceModel, relative_error
from exactid.results.certificate import Certificate


class IndefiniteError(InputError):
    """Σ is no covariance matrix. `vector` is an x with xᵀΣx < 0, which `certificate` proves."""

    vector: tuple[int, ...]
    certificate: Certificate


def indefinite(model: CovarianceModel, vector: list[int]) -> IndefiniteError:
    """The error to raise, once the kernel has accepted the vector."""
    field = model.field
    row = field.matrix([vector])
    certificate = Certificate(field, {"kind": "indefinite", "models": [model.claim(field)]}, {"vector": row})
    entries = ", ".join(map(str, field.numbers(row)[0]))
    value = field.scalar(certificate.values["value"])
    scale = field.scalar(row_products(row @ model.gaussian.variances.as_diagonal(), row))
    if -value <= scale * model.size * relative_error(model.lifting):
        mend = (
            "rounding can do that to a singular matrix, so give exact entries, or use Covariance.from_scores"
        )
    else:
        mend = "look for a misprint, give more digits, or compute it from complete rows of scores"
    error = IndefiniteError(
        f"the matrix is not positive semidefinite, so it is not a covariance matrix: x = ({entries}) gives "
        f"x'Σx = {shorten(str(value))}; {mend}"
    )
    error.vector, error.certificate = tuple(vector), certificate
    return error


def semidefinite_witness(field: Field, matrix: Matrix) -> dict[str, Any] | list[int]:
    """The kernel's proof that a symmetric matrix is semidefinite, or a vector on which it is negative."""
    # Closed forms need no floats, and so do not wait for NumPy to load.
    from exactid.search.semidefinite import prove_semidefinite

    found = prove_semidefinite(field, matrix)
    return found if isinstance(found, list) else {"dominant": found}


def optimum_certificate(
    model: CovarianceModel, field: Field, d: Matrix, constrained: bool, witness: dict[str, Any]
) -> Certificate:
    claim = {"kind": "minimum-trace", "models": [model.claim(field)], "constrained": constrained, "d": d}
    return Certificate(field, claim, witness)


def certify_optimum(
    model: CovarianceModel, field: Field, d: Matrix, weights: Matrix, vectors: Matrix, constrained: bool
) -> Certificate:
    """The certificate that d is optimal by the dual Y = Σ wₖvₖᵀvₖ. Raises `Rejected` if that is not so."""
    semidefinite = semidefinite_witness(field, field.embed(model.sigma, model.field) - d.as_diagonal())
    if isinstance(semidefinite, list):
        raise Rejected("the common part is not semidefinite")
    witness = {"semidefinite": semidefinite, "dual": {"weights": weights, "vectors": vectors}}
    return optimum_certificate(model, field, d, constrained, witness)

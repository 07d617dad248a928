"""Certificates for the optimum of a covariance matrix, for bounds on it, and for a matrix that has none."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.limits import shorten
from exactid.kernel.factor.gaussian import Gaussian, column_total, plain_gaussian
from exactid.kernel.factor.perturbation import is_within_errors
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import map_matrices
from exactid.models.covariance import CovarianceModel
from exactid.models.radii import model_radii
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.search.stars.closed_form import semidefinite_witness

SCORES_ADVICE = "or compute it from complete rows of scores"


class IndefiniteError(InputError):
    """Σ is no covariance matrix. `vector` is an x with xᵀΣx < 0, which `certificate` proves."""

    vector: tuple[int, ...]
    certificate: Certificate


class Problem(NamedTuple):
    """The least trace for a model, or for a matrix `nearby` that is within its rounding."""

    model: CovarianceModel
    constrained: bool
    nearby: Matrix | None = None

    @property
    def sigma(self) -> Gaussian:
        return self.model.gaussian if self.nearby is None else plain_gaussian(self.nearby)

    def claim(self, field: Field, kind: str, d: Matrix, **bounds: Fraction) -> dict[str, Any]:
        own, sigma = self.model.field, self.sigma
        claim = {"kind": kind, "models": [self.model.claim(field)], "constrained": self.constrained, "d": d}
        if self.nearby is not None:
            near = {"nearby": self.nearby, **errors_claim(own, model_radii(self.model))}
            claim |= map_matrices(near, lambda matrix: field.embed(matrix, own))
        if total := own.scalar(sigma.total()):
            unique = [own.scalar(sigma.trace()) - end for end in bounds.values()]
            glb = [1 - x / total for x in unique or [field.scalar(column_total(d))]]
            claim["glb"] = field.matrix([glb])
        return claim | bounds

    def certify(self, field: Field, d: Matrix, weights: Matrix, vectors: Matrix) -> Certificate | None:
        """The certificate that d is optimal by the dual Y = Σ wₖvₖᵀvₖ, if that is so."""
        common = field.embed(self.sigma.dense, self.model.field) - d.as_diagonal()
        if isinstance(semidefinite := semidefinite_witness(field, common), list):
            return None
        witness = {"semidefinite": semidefinite, "dual": {"weights": weights, "vectors": vectors}}
        return first_accepted(field, [(self.claim(field, "minimum-trace", d), witness)])

    def solve(self, digits: int) -> Certificate | None:
        """The exact optimum if it is found, else bounds to `digits` digits. None if Σ is indefinite."""
        # Closed forms need no floats, and so do not wait for NumPy to load.
        from exactid.search.semidefinite import Optimum, Reduction, answers, examine

        field, sigma = self.model.field, self.model.sigma if self.nearby is None else self.nearby
        if isinstance(split := examine(field, sigma), list):
            return None
        for answer in answers(Reduction(field, sigma, split, self.constrained), digits):
            if isinstance(answer, Optimum):
                certificate = self.certify(*answer)
            else:
                claim = self.claim(field, "trace-bounds", answer.d, lower=answer.lower, upper=answer.upper)
                certificate = first_accepted(field, [(claim, answer.witness)])
            if certificate:
                return certificate
        raise RuntimeError("the kernel rejected every witness that the semidefinite solver found")


def errors_claim(field: Field, radii: list[Fraction]) -> dict[str, Matrix]:
    return {"errors": field.matrix([[r] for r in radii])} if any(radii) else {}


def negative_vectors(field: Field, matrix: Matrix, radii: list[Fraction]) -> Iterator[list[int]]:
    """Vectors on which a symmetric matrix is negative: a simple one, then ones with room for the errors."""
    for share in (0, len(radii), 1) if any(radii) else (0,):
        raised = matrix + field.matrix([[share * r**2] for r in radii]).as_diagonal() if share else matrix
        if isinstance(vector := semidefinite_witness(field, raised), list):
            yield vector
        elif not share:
            return


def nearby_problems(model: CovarianceModel, constrained: bool) -> Iterator[Problem]:
    """For a matrix that is indefinite as read. Raises `IndefiniteError` if all within its rounding are."""
    from exactid.search.semidefinite.nearby import semidefinite_guesses

    field, radii = model.field, model_radii(model)
    claim = {"kind": "indefinite", "models": [model.claim(field)], **errors_claim(field, radii)}
    vectors = negative_vectors(field, model.sigma, radii)
    if certificate := first_accepted(field, ((claim, {"vector": field.matrix([x])}) for x in vectors)):
        raise indefinite_error(certificate)
    for nearby in semidefinite_guesses(field, model.sigma, radii):
        if is_within_errors(nearby - model.sigma, radii):
            yield Problem(model, constrained, nearby)
    raise InputError(
        "it is undecided whether the matrix is a covariance matrix: it misses being semidefinite by about "
        f"as much as its entries were rounded; give more digits, {SCORES_ADVICE}"
    )


def indefinite_error(certificate: Certificate) -> IndefiniteError:
    field = certificate.field
    (vector,), value = field.numbers(certificate.witness["vector"]), field.scalar(certificate.values["value"])
    error = IndefiniteError(
        "the matrix is not positive semidefinite, so it is not a covariance matrix: "
        f"x = ({', '.join(map(str, vector))}) gives x'Σx = {shorten(str(value))}; "
        f"look for a misprint, give more digits, {SCORES_ADVICE}"
    )
    error.vector, error.certificate = tuple(int(x.fraction() or 0) for x in vector), certificate
    return error

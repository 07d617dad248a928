"""Certificates for the optimum of a covariance matrix, for bounds on it, and for a matrix that has none."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt, log10
from typing import Any, NamedTuple

from exactid.display.numbers import enclosure
from exactid.factor.proposals import Method, Task
from exactid.factor.weights import Weights, weighted_proposals, weights_claim
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.limits import shorten
from exactid.kernel.factor.gaussian import Gaussian, column_total, plain_gaussian
from exactid.kernel.factor.perturbation import is_within_errors
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import map_matrices
from exactid.kernel.views import from_integers
from exactid.models.covariance import CovarianceModel
from exactid.models.radii import model_radii
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.search.splits import Proposal

SCORES_ADVICE = "or compute it from complete rows of scores"


class IndefiniteError(InputError):
    """Σ is no covariance matrix. `vector` is an x with xᵀΣx < 0, which `certificate` proves."""

    vector: tuple[int, ...]
    certificate: Certificate


class Problem(NamedTuple):
    """The least trace for a model, or for a matrix `nearby` that is within its rounding."""

    model: CovarianceModel
    constrained: bool
    weights: Weights | None = None
    nearby: Matrix | None = None

    @property
    def sigma(self) -> Gaussian:
        return self.model.gaussian if self.nearby is None else plain_gaussian(self.nearby)

    def posed(self, field: Field, kind: str) -> dict[str, Any]:
        """The keys that every claim about this problem has."""
        claim = {"kind": kind, "models": [self.model.claim(field)], "constrained": self.constrained}
        return claim | weights_claim(field, self.weights)

    def claim(self, proposal: Proposal) -> dict[str, Any]:
        own, sigma, (field, d, _, bounds, _) = self.model.field, self.sigma, proposal
        claim = self.posed(field, "trace-bounds" if bounds else "minimum-trace") | {"d": d}
        if self.nearby is not None:
            near = {"nearby": self.nearby, **errors_claim(own, model_radii(self.model))}
            claim |= map_matrices(near, lambda matrix: field.embed(matrix, own))
        if self.weights is None and (total := own.scalar(sigma.total())):
            unique = [own.scalar(sigma.trace()) - end for end in bounds or ()]
            glb = [1 - x / total for x in unique or [field.scalar(column_total(d))]]
            claim["glb"] = field.matrix([glb])
        if bounds:
            room = (field.embed(sigma.variances, own) - d).times(bounds[1] - bounds[0])
            if self.weights:
                room = room.scale_rows(field.matrix([[1 / w] for w in self.weights]))
            claim |= {"lower": bounds[0], "upper": bounds[1], "d_radii": roots_above(field, room)}
        return claim

    def proposals(self, method: Method, digits: int) -> Iterator[Proposal]:
        """Those of a method that knows no weights."""
        task = Task(self.model.field, self.sigma, self.constrained, digits)
        return method(task) if self.weights is None else weighted_proposals(method, task, self.weights)

    def certify(self, proposal: Proposal) -> Certificate | None:
        return first_accepted(proposal.field, [(self.claim(proposal), proposal.witness)])


def roots_above(field: Field, column: Matrix) -> Matrix:
    """Decimals of three or four digits that are at least the square roots of the entries."""
    if not field.is_rational:
        column = field.matrix([[enclosure(x, 64)[1]] for (x,) in field.numbers(column)])
    roots, units = [], []
    for row, below in zip(column.rows, column.denominators, strict=True):
        above = max(row.get(0, 0), 0)
        unit = (
            10 ** max(round((below.bit_length() - above.bit_length()) * log10(2) / 2) + 3, 0) if above else 1
        )
        roots.append([isqrt(above * unit * unit // below) + 1 if above else 0])
        units.append(unit)
    return from_integers(field.ring, 1, roots, units)


def errors_claim(field: Field, radii: list[Fraction]) -> dict[str, Matrix]:
    return {"errors": field.matrix([[r] for r in radii])} if any(radii) else {}


def negative_vectors(field: Field, matrix: Matrix, radii: list[Fraction]) -> Iterator[list[int]]:
    """Vectors on which a symmetric matrix is negative: a simple one, then ones with room for the errors."""
    from exactid.search.semidefinite.definite import prove_semidefinite

    for share in (0, len(radii), 1) if any(radii) else (0,):
        raised = matrix + field.matrix([[share * r**2] for r in radii]).as_diagonal() if share else matrix
        if isinstance(vector := prove_semidefinite(field, raised), list):
            yield vector
        elif not share:
            return


def nearby_problems(problem: Problem) -> Iterator[Problem]:
    """For a matrix that is indefinite as read. Raises `IndefiniteError` if all within its rounding are."""
    from exactid.search.semidefinite.nearby import semidefinite_guesses

    model = problem.model
    field, radii = model.field, model_radii(model)
    claim = {"kind": "indefinite", "models": [model.claim(field)], **errors_claim(field, radii)}
    vectors = negative_vectors(field, model.sigma, radii)
    if certificate := first_accepted(field, ((claim, {"vector": field.matrix([x])}) for x in vectors)):
        raise indefinite_error(certificate)
    for nearby in semidefinite_guesses(field, model.sigma, radii):
        if is_within_errors(nearby - model.sigma, radii):
            yield problem._replace(nearby=nearby)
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

"""A covariance model with parameters, in the form Σ = FᵀΨF + diag(x), with the values that it may take."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, combinations
from operator import mul
from typing import Any

import sympy

from exactid.factor.symbolic.hypotheses import Hypotheses, Inequality
from exactid.factor.symbolic.question import names_in
from exactid.factor.weights import LOW_DEGREE, Weights, exact_roots
from exactid.fields import linear
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.lift import lift_number
from exactid.kernel import views
from exactid.kernel.reading import matrices_in
from exactid.models.covariance import Covariance, CovarianceModel
from exactid.models.star import Star
from exactid.search.stars.prover import factorization
from exactid.search.stars.recognition import Clusters, find_clusters
from exactid.search.stars.shapes import Form, Rows


def roots_of(model: CovarianceModel, weights: Weights | None) -> list[Number]:
    """The roots of the weights, which the formulas hold exactly."""
    if weights is None:
        return [model.field.one] * model.size
    if (found := exact_roots(model.field.constants, weights, LOW_DEGREE)) is None:
        raise InputError(
            "with parameters, the square roots of the weights may hold at most three independent surds; "
            "give weights that are squares, or give the parameters values"
        )
    return found[1]


def clusters_of(model: CovarianceModel) -> Clusters | None:
    """Those that the model is given by, or that its matrix shows."""
    field = model.field
    if isinstance(model, Covariance):
        return find_clusters(field, field.numbers(model.sigma)) if model.size > 3 else None
    is_star = isinstance(model, Star)
    rows = [field.numbers(row)[0] for row in ([model.data["alpha"]] if is_star else model.data["clusters"])]
    starts = accumulate(map(len, rows), initial=0)
    groups = [list(range(start, start + len(row))) for start, row in zip(starts, rows, strict=False)]
    core = [[field.one]] if is_star else field.numbers(model.data["correlations"])
    return Clusters(groups, [x for row in rows for x in row], core)


def principal_minors(field: Field, matrix: Rows) -> Iterator[Number]:
    """Some numbers that no semidefinite matrix makes negative. Up to three rows, they say that it is one."""
    size = len(matrix)
    for count in range(1, 4 if size <= 4 else 3 if size <= 10 else 2):
        for chosen in combinations(range(size), count):
            yield linear.determinant(field, field.matrix([[matrix[i][j] for j in chosen] for i in chosen]))
    if size > 3:
        yield sum((x for row in matrix for x in row), field.zero)


class Family:
    """With `clusters` of None, each variable is a group.

    It is `bounded` if it is a star or a tree with loadings from −1 to 1. A model of those types always is,
    and a matrix that has their form is taken as one only with `as_tree`. Except near a point, an unbounded
    family assumes some of what holds for every covariance matrix.
    """

    def __init__(self, hypotheses: Hypotheses, clusters: Clusters | None, as_tree: bool = False) -> None:
        self.hypotheses, self.question, self.model = hypotheses, hypotheses.question, hypotheses.model
        self.clusters, self.constrained = clusters, self.question.constrained
        roots = roots_of(self.model, self.question.weights)
        self.signs: dict[Any, Any] = {}  # each symbol for a sign, with its magnitude
        own = self.model.field
        variances = [x for (x,) in own.numbers(self.model.gaussian.variances)]
        if clusters is None:
            self.bounded, field = False, hypotheses.field(roots)
            self.form = Form.plain(field, field.numbers(field.embed(self.model.sigma, own)), roots)
            return
        is_unit = all(x == 1 for x in (*variances, *(row[k] for k, row in enumerate(clusters.core))))
        self.bounded = is_unit and (as_tree or not isinstance(self.model, Covariance))
        sizes = [self.size(x) for x in clusters.loadings]
        core = [list(row) for row in clusters.core]
        self.strength = self.sign = own.one  # |ρ| and the sign of ρ, for two clusters
        if self.bounded and len(core) == 2:
            self.strength = self.size(core[0][1])
            self.sign = self._sign(core[0][1])
            core[0][1] = core[1][0] = self.sign * self.strength
        field = hypotheses.field([self.sign, *roots])
        alpha, sizes, variances, *core = (
            list(map(field.number, row)) for row in (clusters.loadings, sizes, variances, *core)
        )
        self.strength, self.sign = field.number(self.strength), field.number(self.sign)
        signs = [field.parameter(x.name) for x in self.signs]
        self.plain_sizes = sizes  # the |αᵢ|, without their weights
        sizes, weights = list(map(mul, sizes, roots)), [field.number(x * x) for x in roots]
        self.form = Form(field, clusters.groups, alpha, sizes, core, variances, weights, signs)

    @property
    def has_theorem(self) -> bool:
        """Whether it is a star or a tree of two clusters, whose cases are known."""
        return self.bounded and len(self.form.groups) <= 2 and self.question.weights is None

    def size(self, number: Number) -> Number:
        return self.hypotheses.number(self.hypotheses.size(number), "a loading")

    def _sign(self, number: Number) -> Number:
        """A product s of signs, with s·|number| = number."""
        if not number:
            return number.field.one
        hypotheses, size = self.hypotheses, self.hypotheses.size(number)
        signed = {}
        for magnitude in sorted(size.free_symbols & hypotheses.magnitudes.keys(), key=str):
            name = f"sign_{len(self.signs)}"
            while name in names_in(hypotheses.symbols):
                name += "_"
            self.signs[sympy.Symbol(name)] = magnitude
            signed[magnitude] = sympy.Symbol(name) * hypotheses.magnitudes[magnitude].sympy()
        ratio = lift_number(size.xreplace(signed), "a correlation") / number
        return ratio * ratio.denominator() ** 2

    @cached_property
    def bounds(self) -> list[Inequality]:
        """Loadings, and the correlation of two clusters, are at most 1 in size."""
        if not self.bounded:
            return []
        return [Inequality(1 - x, False) for x in (*self.plain_sizes, self.strength) if x != 1]

    @cached_property
    def minors(self) -> list[Number]:
        """Not negative, since Σ or Ψ is semidefinite."""
        own = self.model.field
        if self.bounded:
            return (
                [] if len(self.form.groups) <= 2 else list(principal_minors(self.form.field, self.form.core))
            )
        return [] if self.question.near else list(principal_minors(own, own.numbers(self.model.sigma)))

    @cached_property
    def poles(self) -> list[Number]:
        """The irreducible polynomials that are not 0 wherever the model and the assumptions are defined."""
        own = self.model.field
        divisors = [own.scalar(views.divisor(matrix)) for matrix in matrices_in(self.model.data)]
        divisors += self.hypotheses.denominators
        if self.clusters:
            divisors += [x.denominator() for x in (*self.form.sizes, self.strength)]
        factors = (x for divisor in divisors if divisor.parameters() for x, _ in factorization(divisor)[1])
        return list({str(x): x for x in factors}.values())

"""Cronbach's alpha and Guttman's λ₂, the classical lower bounds to reliability that the glb improves on."""

from fractions import Fraction
from functools import cached_property
from math import isqrt
from typing import Any

from exactid.display.numbers import enclosure
from exactid.factor.proven import decimal_text
from exactid.fields.field import Field, Number
from exactid.kernel.factor.gaussian import Gaussian, column_total, row_products


class Reliability:
    """With k = n/(n − 1) and sums over i ≠ j, alpha is kΣσᵢⱼ/1ᵀΣ1, and λ₂ is (Σσᵢⱼ + √(kΣσᵢⱼ²))/1ᵀΣ1."""

    def __init__(self, field: Field, sigma: Gaussian) -> None:
        self.field, self.sigma = field, sigma
        self.total = field.scalar(sigma.total())
        self.covariance = self.total - field.scalar(sigma.trace())
        self.is_defined = sigma.size > 1 and bool(self.total)
        self.ratio = Fraction(sigma.size, max(sigma.size - 1, 1))

    @property
    def alpha(self) -> Number:
        return self.covariance * self.ratio / self.total

    @cached_property
    def radicand(self) -> Number:
        """For FᵀΨF the squares of all entries add up to ΣΨₖₗ²qₖqₗ, where qₖ is that sum for row k of F."""
        sigma, core = self.sigma, self.sigma.core
        if sigma.plain:
            whole = column_total(row_products(core, core))
        else:
            q = row_products(sigma.loadings, sigma.loadings)
            whole = column_total(row_products(core @ q.as_diagonal(), core.scale_rows(q)))
        diagonal = sigma.variances - sigma.extra
        return self.field.scalar(whole - column_total(diagonal.scale_rows(diagonal))) * self.ratio

    def lambda_2(self) -> Any:
        from sympy import sqrt

        return (self.covariance / self.total).sympy() + sqrt(self.radicand.sympy()) / self.total.sympy()

    def decimals(self, digits: int) -> tuple[str, str]:
        """The proven digits of both."""
        bits, roots = 8 * digits + 64, []
        for end, up in zip(enclosure(self.radicand, bits), (False, True), strict=True):
            square = max(end.numerator, 0) * end.denominator << 2 * bits
            root = isqrt(square)
            roots.append(Fraction(root + (up and root * root < square), end.denominator << bits))
        lower, upper = ((self.covariance + root) / self.total for root in roots)
        return decimal_text((self.alpha, self.alpha), digits), decimal_text((lower, upper), digits)

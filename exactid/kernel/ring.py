"""The ring in which a certificate's numerators lie."""

from __future__ import annotations

from collections.abc import Sequence

from exactid.kernel.root import RealRoot
from exactid.kernel.terms import Product, Terms, plain_product, scaled_row


class Ring:
    """The integers, whose only monomial is 1. An `Extension` has others."""

    root: RealRoot | None = None
    parameters: tuple[str, ...] = ()
    degree, imaginary, is_rational = 1, False, True

    def __init__(self, product: Product = plain_product) -> None:
        self.product = product

    def constants(self) -> Ring:
        """The same ring without its parameters."""
        return self

    def monomial(self, exponents: Sequence[int]) -> int:
        """The key of the monomial with these exponents of θ, i and each parameter."""
        return 0

    def factors(self, monomial: int) -> list[str]:
        """The monomial in words."""
        return []

    def shift(self, row: Terms, monomial: int) -> Terms:
        """The row times a monomial."""
        return row

    def multiply(self, row: Terms, polynomial: Terms) -> Terms:
        return scaled_row(row, polynomial[0]) if polynomial else {}

    def sign(self, polynomial: Terms) -> int:
        """The sign of a real number: −1, 0 or 1."""
        value = polynomial.get(0, 0)
        return (value > 0) - (value < 0)

    def is_nonzero(self, polynomial: Terms) -> bool:
        return self.sign(polynomial) != 0

"""The ring ℤ[θ, i, parameters] for certificates whose numbers are not all rational."""

import json
from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_

from exactid.kernel.ring import Ring
from exactid.kernel.root import RealRoot
from exactid.kernel.terms import (
    EXPONENT_BITS,
    IMAGINARY,
    ONE,
    ROOT,
    Product,
    Terms,
    combination,
    pack,
    plain_product,
    root_exponent,
    unpack,
    without_zeros,
)
from exactid.kernel.theorem import require


class Extension(Ring):
    """Arithmetic modulo f(θ) = 0 and i² = −1. The root θ and the parameters are real."""

    def __init__(
        self,
        root: RealRoot | None = None,
        imaginary: bool = False,
        parameters: Sequence[str] = (),
        product: Product = plain_product,
    ) -> None:
        super().__init__(product)
        self.root, self.imaginary, self.parameters = root, imaginary, tuple(parameters)
        self.degree = root.degree if root else 1
        self.is_rational = self.degree == 1 and not imaginary and not parameters
        # θʲ modulo f, for each j that the product of two monomials can reach.
        self._powers: list[Terms] = [{power * ROOT: 1} for power in range(self.degree)]
        if root:
            overflow = {power * ROOT: -c for power, c in enumerate(root.polynomial[:-1]) if c}
            next_power = {j * ROOT: row for j, row in enumerate([*self._powers[1:], overflow])}
            for _ in range(self.degree - 1):
                self._powers.append(combination(self._powers[-1], next_power))
        # The top bit of each parameter's exponent. It is kept clear, so a sum of two keys never carries.
        self._top_bits = pack([0, 0, *[1 << EXPONENT_BITS - 1] * len(parameters)])

    def constants(self) -> Ring:
        return Extension(self.root, self.imaginary, (), self.product)

    def monomial(self, exponents: Sequence[int]) -> int:
        return pack(exponents)

    @cached_property
    def _names(self) -> list[str]:
        """A parameter's name is quoted if it could pass for anything else."""
        names = [
            name
            if name.isascii() and name.isidentifier() and name not in ("theta", "I")
            else json.dumps(name)
            for name in self.parameters
        ]
        return [f"t[{k}]" if "`" in name else name for k, name in enumerate(names, 1)]  # see charts.py

    def factors(self, monomial: int) -> list[str]:
        powers = zip(["theta", "I", *self._names], unpack(monomial, len(self.parameters)), strict=True)
        return [name if power == 1 else f"{name}^{power}" for name, power in powers if power]

    def shift(self, row: Terms, monomial: int) -> Terms:
        if not monomial:
            return row
        total = {key + monomial: value for key, value in row.items()}
        if self.parameters:
            require(not reduce(or_, total, 0) & self._top_bits, "an exponent is too large")
        return self._reduced(total) if monomial % (2 * IMAGINARY) else total

    def _reduced(self, row: Terms) -> Terms:
        """The row without i² and the high powers of θ."""
        total: Terms = {}
        for key, value in row.items():
            if key & 2 * IMAGINARY:
                key, value = key - 2 * IMAGINARY, -value
            power = root_exponent(key)
            key -= power * ROOT
            for lower, coefficient in self._powers[power].items():
                total[key + lower] = total.get(key + lower, 0) + value * coefficient
        return without_zeros(total)

    def multiply(self, row: Terms, polynomial: Terms) -> Terms:
        if polynomial == ONE:
            return row
        return combination(polynomial, {monomial: self.shift(row, monomial) for monomial in polynomial})

    def sign(self, polynomial: Terms) -> int:
        highest = max(polynomial, default=0)
        require(highest < IMAGINARY, "a number whose sign matters is not a real constant")
        if highest and self.root:
            return self.root.sign({root_exponent(key): value for key, value in polynomial.items()})
        return super().sign(polynomial)

    def is_nonzero(self, polynomial: Terms) -> bool:
        """Whether a polynomial in the parameters has a coefficient that is not 0 at θ itself."""
        if not polynomial:
            return False
        leading = max(polynomial) // IMAGINARY * IMAGINARY
        return self.sign({key - leading: value for key, value in polynomial.items() if key >= leading}) != 0

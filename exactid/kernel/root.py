"""The real algebraic number θ of a certificate, and the sign of a polynomial in it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from exactid.kernel.theorem import Rejected, require

MAX_DEGREE = 128  # so that the exponent of θ in a product of two monomials fits its 8 bits
PRECISIONS = [128 << doubling for doubling in range(11)]


class RealRoot:
    """The only root in an interval of a monic integer polynomial f, constant coefficient first.

    f changes sign on the interval, so it has a root there. f′ stays away from 0, so it has only one.
    f need not be irreducible: what is 0 modulo f is 0 at θ, and "not 0" is always proved at θ itself.
    """

    def __init__(self, polynomial: Sequence[int], low: Fraction, high: Fraction) -> None:
        require(
            2 <= len(polynomial) - 1 <= MAX_DEGREE,
            f"the field's polynomial does not have a degree from 2 to {MAX_DEGREE}",
        )
        require(polynomial[-1] == 1, "the field's polynomial is not monic")
        self.polynomial, self.low, self.high = tuple(polynomial), low, high
        self.degree = len(polynomial) - 1
        require(
            low < high and horner(polynomial, low) * horner(polynomial, high) < 0,
            "the field's polynomial does not change sign on its interval",
        )
        self._reach = max(1, ceil(abs(low)), ceil(abs(high)))
        self._derivative = derivative(polynomial)
        bend = horner([abs(c) for c in derivative(self._derivative)], max(abs(low), abs(high)))
        self._guess = (low + high) / 2
        self._slope = abs(horner(self._derivative, self._guess)) - bend * (high - low) / 2
        require(self._slope > 0, "the field's interval is too wide to show that it holds only one root")
        self._enclosures: dict[int, tuple[list[int], int] | None] = {}

    def sign(self, coefficients: Mapping[int, int]) -> int:
        """The sign of the sum of coefficients[j]·θʲ, which must turn out not to be 0."""
        weight = sum(map(abs, coefficients.values()))
        for _, powers, error in self.enclosures():
            value = sum(c * powers[j] for j, c in coefficients.items())
            if abs(value) > weight * error:
                return 1 if value > 0 else -1
        raise Rejected("a number could not be told from 0 at the field's root")

    def enclosures(self) -> Iterator[tuple[int, list[int], int]]:
        """For ever more bits: that number, and integers that are each within an error of θʲ·2^bits."""
        for bits in PRECISIONS:
            if bits not in self._enclosures:
                self._enclosures[bits] = self._enclose(bits)
            if enclosure := self._enclosures[bits]:
                yield bits, *enclosure

    def _enclose(self, bits: int) -> tuple[list[int], int] | None:
        """Integers that are each within a returned error of θʲ·2^bits.

        Newton's method only proposes the point x. By the mean value theorem, any x in the interval is
        within |f(x)|/slope of θ. An error in x, or a rounding, grows at most `growth` times in a power.
        """
        least, most = ceil(self.low * (1 << bits)), floor(self.high * (1 << bits))
        if least > most:
            return None
        point = floor(self._guess * (1 << bits))
        for _ in range(4):
            used = point = min(max(point, least), most)
            powers = [1 << bits]
            for _ in range(self.degree):
                powers.append(powers[-1] * point >> bits)
            value = sum(c * power for c, power in zip(self.polynomial, powers, strict=True))
            slope = sum(c * power for c, power in zip(self._derivative, powers, strict=False))
            point -= (value << bits) // (slope or 1)
        self._guess = Fraction(used, 1 << bits)
        growth = self.degree * self._reach**self.degree
        distance = ceil((abs(value) + growth * sum(map(abs, self.polynomial))) / self._slope)
        return powers, growth * (1 + distance)


def horner(polynomial: Sequence[int], point: Fraction) -> Fraction:
    total, scale = 0, 1
    for coefficient in reversed(polynomial):
        scale *= point.denominator
        total = total * point.numerator + coefficient * scale
    return Fraction(total, scale)


def derivative(polynomial: Sequence[int]) -> list[int]:
    return [power * coefficient for power, coefficient in enumerate(polynomial)][1:]

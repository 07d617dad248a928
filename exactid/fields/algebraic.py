"""Make algebraic numbers: roots of unity, radicals and roots of polynomials, each in a small field."""

import cmath
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from itertools import groupby
from math import comb
from typing import Any

from flint import acb, arb, fmpq, fmpq_mpoly_ctx, fmpq_poly, fmpz_poly

from exactid.fields.coefficients import common_factor
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Field, Number, field_of, rational_root
from exactid.fields.limits import (
    MAX_ALGEBRA_DEGREE,
    MAX_COMPLEX_ROOT_BITS,
    MAX_FIELD_DEGREE,
    MAX_POLYNOMIAL_BITS,
    MAX_ROOT_BITS,
    field_too_large,
    polynomial_too_long,
)
from exactid.fields.precision import working_precision
from exactid.fields.rationals import rational
from exactid.fields.real import BASE, Atom, Cosine, PolynomialRoot, Radical, generated
from exactid.fields.roots import is_below, isolating_intervals, root_ball
from exactid.fields.univariate import (
    X,
    coordinates,
    integers,
    powers,
    precisions,
    vanishing_factor,
)
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring

IMAGINARY_UNIT = field_of(imaginary=True).i
# The real and imaginary parts of a root of degree n are found among n² sums and products.
MAX_COMPLEX_DEGREE = 16
RATIONAL_COSINES: dict[int, Fraction | int] = {1: 1, 2: -1, 3: Fraction(-1, 2), 4: 0, 6: Fraction(1, 2)}
Balls = Callable[[int], acb]


def _number(atom: Atom) -> Number:
    reals = generated(frozenset([atom, *atom.needs]))
    return Number(field_of(reals), reals.value(atom), fmpq_poly())


@lru_cache(maxsize=4096)
def cosine(turn: Fraction) -> Number:
    """cos(turn·π)."""
    multiple, order = (turn / 2 % 1).as_integer_ratio()
    if order in RATIONAL_COSINES:
        return RATIONALS.number(RATIONAL_COSINES[order])
    if order % 4 == 2:
        return -cosine(turn + 1)
    reals = generated(frozenset([Cosine(order)]))
    return Number(field_of(reals), reals.cosine(min(multiple, order - multiple), order) / 2, fmpq_poly())


def sine(turn: Fraction) -> Number:
    return cosine(Fraction(1, 2) - turn)


@lru_cache(maxsize=4096)
def phase(turn: Fraction) -> Number:
    """exp(i·turn·π)."""
    return cosine(turn) + sine(turn) * IMAGINARY_UNIT if turn.denominator > 1 else cosine(turn)


def principal_root(number: Number, index: int) -> Number:
    """The root with the least argument, as SymPy takes it: that of −8 is 1 + √3·i."""
    constant = number.constant()
    if constant is None:
        raise InputError("a parameter stands under a root; make the root itself a parameter")
    if index == 1 or not constant:
        return constant
    if index > MAX_ALGEBRA_DEGREE and constant != 1:
        raise field_too_large()
    if constant.imag:
        return _complex_radical(constant, index)
    if constant.sign() < 0:
        return principal_root(-constant, index) * phase(Fraction(1, index))
    if (fraction := constant.fraction()) is not None:
        return rational_root(fraction, index)
    real = constant.real
    return _number(Radical(constant.field.reals, integers(real.numer()), int(real.denom()), index))


def _complex_radical(number: Number, index: int) -> Number:
    if index % 2 == 0:
        size = principal_root(number * number.conjugate(), 2)
        real = principal_root((size + number.real_part()) / 2, 2)
        return principal_root(real + number.imaginary_part() / (2 * real) * IMAGINARY_UNIT, index // 2)

    def ball(bits: int) -> acb:
        with working_precision(bits):
            return acb(number.ball(bits)).root(index)

    polynomial = minimal_polynomial(number)
    if polynomial.degree() * index > MAX_ALGEBRA_DEGREE:
        raise field_too_large()
    if polynomial.height_bits() * polynomial.degree() * index > MAX_ROOT_BITS // 4:
        raise polynomial_too_long()
    return _complex_root(vanishing_factor(polynomial.inflate(index), ball), ball)


def minimal_polynomial(number: Number) -> fmpz_poly:
    """Of a constant. For a + b·i it divides the norm of (x − a)² + b²."""
    reals, context = number.field.reals, fmpq_mpoly_ctx.get(("x", 2))
    if not number.imag:
        multiples = [number.real * power % reals.modulus for power in powers(X, reals.degree, reals.modulus)]
        return coordinates(multiples, reals.degree).minpoly().numer()
    x, theta = context.gens()
    a, b, modulus = (
        sum((c * theta**k for k, c in enumerate(part.coeffs())), context.constant(0))
        for part in (number.real, number.imag, reals.modulus)
    )
    return vanishing_factor(_in_x((((x - a) ** 2 + b**2) % modulus).resultant(modulus, 1)), number.ball)


def _in_x(polynomial: Any) -> fmpz_poly:
    result = fmpq_poly()
    for (power, _), c in polynomial.terms():
        result[power] = c
    return result.numer()


def _checked(coefficients: Sequence[int]) -> fmpz_poly:
    polynomial = fmpz_poly(list(coefficients))
    if polynomial.degree() < 1:
        raise InputError("a constant polynomial has no root")
    if polynomial.degree() > 2 * MAX_FIELD_DEGREE:
        raise field_too_large()
    if polynomial.height_bits() * polynomial.degree() > MAX_POLYNOMIAL_BITS:
        raise polynomial_too_long()
    return polynomial


def _real_root(polynomial: fmpz_poly, position: int) -> Number:
    """A real root of an irreducible polynomial, counted from the lowest."""
    coefficients = integers(polynomial)
    if len(coefficients) == 2:
        return RATIONALS.number(Fraction(-coefficients[0], coefficients[1]))
    if len(coefficients) == 3:
        c, b, a = coefficients
        return ((2 * position - 1) * rational_root(Fraction(b * b - 4 * a * c)) - b) / (2 * a)
    if polynomial.degree() > MAX_FIELD_DEGREE:
        raise field_too_large()
    return _number(PolynomialRoot(coefficients, position))


def _real_roots(polynomial: fmpz_poly) -> list[tuple[fmpz_poly, int]]:
    """Each real root as an irreducible factor and a position, as often as it is repeated."""
    return [
        (factor, position)
        for factor, repeats in polynomial.factor()[1]
        for position in range(len(isolating_intervals(integers(factor))) if factor.degree() > 1 else 1)
        for _ in range(repeats)
    ]


def real_zeros(polynomial: fmpz_poly) -> list[Number]:
    """The distinct real roots."""
    return [_real_root(*root) for root, _ in groupby(_real_roots(polynomial))]


def _ball(factor: fmpz_poly, position: int, bits: int) -> arb:
    with working_precision(bits):
        return (
            root_ball(integers(factor), position, bits)
            if factor.degree() > 1
            else arb(-factor[0]) / factor[1]
        )


def _real_root_at(polynomial: fmpz_poly, ball: Callable[[int], arb]) -> Number:
    """The real root of any polynomial on which the balls close in."""
    near = _real_roots(vanishing_factor(polynomial, ball))
    for bits in precisions():
        if len(near) <= 1:
            break
        point = ball(bits)
        near = [root for root in near if _ball(*root, bits).overlaps(point)]
    return _real_root(*near[0])


def _complex_root(polynomial: fmpz_poly, ball: Balls) -> Number:
    """The root z, not real, of an irreducible polynomial on which the balls close in: from z + z̄ and z·z̄."""
    if order := int(polynomial.is_cyclotomic()):
        turn = cmath.phase(complex(ball(64))) / cmath.pi
        return phase(Fraction(2 * round(turn * order / 2), order))
    degree = polynomial.degree()
    if degree > MAX_COMPLEX_DEGREE:
        raise field_too_large()
    x, y = fmpq_mpoly_ctx.get(("x", 2)).gens()
    terms = list(enumerate(polynomial.coeffs()))
    own: Any = sum(c * y**k for k, c in terms)
    sums = _in_x(own.resultant(sum(c * (x - y) ** k for k, c in terms), 1))

    def part(function: Callable[[acb], arb]) -> Callable[[int], arb]:
        def at(bits: int) -> arb:
            with working_precision(bits):
                return function(ball(bits))

        return at

    real = _real_root_at(sums, part(lambda z: 2 * z.real)) / 2
    if 2 * real.field.degree > MAX_FIELD_DEGREE:
        raise field_too_large()
    # The roots x for which z + z̄ − x is a root too are z and z̄, unless other pairs have the same sum.
    shared = _mirrored_factor(integers(polynomial), 2 * real)
    if len(shared) == 3:
        norm = shared[0] / shared[2]
    else:
        products = _in_x(own.resultant(sum(c * x**k * y ** (degree - k) for k, c in terms), 1))
        norm = _real_root_at(products, part(lambda z: z.real * z.real + z.imag * z.imag))
    imaginary = principal_root(norm - real * real, 2) * IMAGINARY_UNIT
    height = next(height for bits in precisions() if not (height := ball(bits).imag).contains(0))
    return real + imaginary if height > 0 else real - imaginary


def _mirrored_factor(coefficients: Sequence[int], total: Number) -> list[Number]:
    """The coefficients of the greatest common divisor of g(x) and g(total − x)."""
    first = list(map(total.field.number, coefficients))
    second = [
        (-1) ** j * sum((c * comb(k, j) * total ** (k - j) for k, c in enumerate(first) if k >= j), total * 0)
        for j in range(len(first))
    ]
    return common_factor(first, second)


def root_between(coefficients: Sequence[int], low: Fraction | int, high: Fraction | int) -> Number:
    """The only root in a closed interval."""
    start, end = rational(low), rational(high)

    def inside(factor: fmpz_poly, position: int) -> bool:
        if factor.degree() == 1:
            return start <= fmpq(-factor[0], factor[1]) <= end
        return is_below(integers(factor), position, end) and not is_below(integers(factor), position, start)

    found = [root for root, _ in groupby(_real_roots(_checked(coefficients))) if inside(*root)]
    if len(found) != 1:
        raise InputError(f"the interval holds {len(found)} roots of the polynomial, not 1")
    return _real_root(*found[0])


def field_of_ring(ring: Ring) -> tuple[Field, Callable[[Matrix], Matrix]]:
    """The field of an accepted certificate, and the function that moves its matrices there."""
    root = ring.root
    theta = root_between(root.polynomial, root.low, root.high) if root else RATIONALS.zero
    field = theta.field.join(field_of(BASE, ring.imaginary, ring.parameters))
    values = [field.parameter(name) for name in ring.parameters]
    return field, lambda matrix: field.evaluate(matrix, theta, values)


@lru_cache(maxsize=1024)
def indexed_root(coefficients: tuple[int, ...], index: int) -> Number:
    """SymPy's CRootOf: the real roots rise from index 0, each as often as it is repeated."""
    polynomial = _checked(coefficients)
    degree = polynomial.degree()
    if polynomial.height_bits() * degree > MAX_ROOT_BITS:
        raise polynomial_too_long()
    if not -degree <= index < degree:
        raise InputError(f"a polynomial of degree {degree} has no root {index}; count them from 0")
    index %= degree
    real = _real_roots(polynomial)
    if index >= len(real):
        return _indexed_complex_root(polynomial, index)

    def compare(first: tuple[fmpz_poly, int], second: tuple[fmpz_poly, int]) -> int:
        if first[0] == second[0]:
            return first[1] - second[1]
        pairs = ((_ball(*first, bits), _ball(*second, bits)) for bits in precisions())
        return next(-1 if a < b else 1 for a, b in pairs if not a.overlaps(b))

    return _real_root(*sorted(real, key=cmp_to_key(compare))[index])


def _complex_roots(polynomial: Any, bits: int) -> list[acb]:
    with working_precision(bits):
        return [root for root, _ in polynomial.complex_roots()]


def _indexed_complex_root(polynomial: fmpz_poly, index: int) -> Number:
    """The order of the roots that are not real is SymPy's own convention, so it points out the one meant."""
    import sympy

    if polynomial.degree() > MAX_COMPLEX_DEGREE:
        raise field_too_large()
    if polynomial.height_bits() * polynomial.degree() > MAX_COMPLEX_ROOT_BITS:
        raise polynomial_too_long()
    whole = sympy.Poly(integers(polynomial)[::-1], sympy.Symbol("x"))
    scale, root = sympy.CRootOf(whole, index, radicals=False).as_coeff_Mul()
    factor = fmpz_poly([int(c) for c in root.poly.all_coeffs()[::-1]])
    for bits in precisions(2):
        error = sympy.Rational(1, 1 << bits)
        with working_precision(64 + bits):
            parts = root.eval_rational(error, error).as_real_imag()
            box = acb(*(arb(rational(part), (1, 1 - bits)) for part in parts))
            near = [z for z in _complex_roots(factor, 64 + bits) if z.overlaps(box)]
        if len(near) == 1:
            break

    def ball(bits: int) -> acb:
        for working in precisions(bits):
            inside = [z for z in _complex_roots(factor, working) if z.overlaps(near[0])]
            if len(inside) == 1:
                break
        return inside[0]

    return _complex_root(factor, ball) * Fraction(scale.p, scale.q)

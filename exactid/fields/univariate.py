"""Rational polynomials in one variable, and their arithmetic modulo the polynomial of a number θ.

A relation is a monic polynomial in x over ℚ(θ), given by its coefficients from the constant upward.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from flint import acb, acb_poly, arb, fmpq_mat, fmpq_poly, fmpz, fmpz_poly, nmod_poly

from exactid.fields.precision import working_precision

X = fmpq_poly([0, 1])


def small_factors(number: int) -> list[tuple[int, int]]:
    """Coprime factors with their exponents: the small primes, and what is left as a square if it is one."""
    found = []
    for factor, exponent in fmpz(number).factor(trial_limit=1000):
        while factor.is_square():
            factor, exponent = factor.isqrt(), 2 * exponent
        found.append((int(factor), int(exponent)))
    return found


def vanishing_factor(polynomial: fmpz_poly, ball: Callable[[int], arb | acb]) -> fmpz_poly:
    """The irreducible factor that vanishes at one of the polynomial's roots, which the balls close in on."""
    factors = [factor for factor, _ in polynomial.factor()[1]]
    for bits in precisions():
        if len(factors) <= 1:
            break
        with working_precision(bits):
            point = acb(ball(bits))
            factors = [factor for factor in factors if acb_poly(factor)(point).contains(0)]
    return factors[0]


def precisions(start: int = 64) -> Iterator[int]:
    return (start << doubling for doubling in count())


def powers(element: fmpq_poly, length: int, modulus: fmpq_poly) -> list[fmpq_poly]:
    found = [fmpq_poly([1])]
    for _ in range(length - 1):
        found.append(found[-1] * element % modulus)
    return found


def combine(weights: fmpq_poly, elements: Sequence[fmpq_poly]) -> fmpq_poly:
    terms = (c * element for c, element in zip(weights.numer().coeffs(), elements, strict=False) if c)
    return sum(terms, fmpq_poly()) / weights.denom()


def evaluate(polynomial: fmpq_poly, element: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    return combine(polynomial, powers(element, polynomial.length(), modulus))


def coordinates(elements: Sequence[fmpq_poly | fmpz_poly], degree: int) -> fmpq_mat:
    """One row an element."""
    return fmpq_mat(len(elements), degree, [element[k] for element in elements for k in range(degree)])


def integers(polynomial: fmpz_poly) -> tuple[int, ...]:
    return tuple(map(int, polynomial.coeffs()))


def factors_exceed(modulus: fmpq_poly, relation: Sequence[fmpq_poly], degree: int) -> bool:
    """Whether each factor of the relation over ℚ(θ) surely has a higher degree. This is quick.

    Where θ has a simple root modulo a prime, a factor's degree is a sum of the degrees of factors there.
    """
    possible, tries = set(range(1, degree + 1)), 0
    for prime in filter(lambda n: fmpz(n).is_prime(), range(1001, 20_000, 2)):
        roots = [root for root, repeats in nmod_poly(modulus.numer(), prime).roots() if repeats == 1]
        if not roots or any(c.denom() % prime == 0 for c in relation):
            continue
        for root in roots[:4]:
            image = [nmod_poly(c.numer(), prime)(root) / int(c.denom() % prime) for c in relation]
            sums = {0}
            for factor, repeats in nmod_poly(image, prime).factor()[1]:
                for _ in range(repeats):
                    sums |= {total + factor.degree() for total in sums}
            possible &= sums
            tries += 1
        if not possible or tries >= 16:
            break
    return not possible


def generate_algebra(modulus: fmpq_poly, relation: Sequence[fmpq_poly], shift: int) -> list[fmpq_poly] | None:
    """The polynomial of γ = x + shift·θ, then θ and x in terms of γ; None if γ generates too little."""
    zero, length = fmpq_poly(), len(relation) - 1
    size, step = modulus.degree() * length, shift * X

    def times_x(element: list[fmpq_poly]) -> list[fmpq_poly]:
        return [lower - element[-1] * c for lower, c in zip([zero, *element[:-1]], relation, strict=False)]

    one = [fmpq_poly([1]), *[zero] * (length - 1)]
    elements = [one]
    for _ in range(size):
        last = elements[-1]
        elements.append([(a + b * step) % modulus for a, b in zip(times_x(last), last, strict=True)])
    elements += [[X % modulus, *one[1:]], times_x(one)]

    def columns(chosen: list[list[fmpq_poly]]) -> fmpq_mat:
        entries = [part[k] for element in chosen for part in element for k in range(modulus.degree())]
        return fmpq_mat(len(chosen), size, entries).transpose()

    try:
        solution = columns(elements[:size]).solve(columns(elements[size:]))
    except ZeroDivisionError:
        return None
    top, theta, value = map(fmpq_poly, solution.transpose().tolist())
    return [X**size - top, theta, value]


def integral_scale(monic: fmpq_poly) -> int:
    """A small integer whose product with a root of the polynomial is an algebraic integer."""
    scale, degree = 1, monic.degree()
    for power in range(1, degree + 1):
        for prime, exponent in small_factors(int((monic[degree - power] * scale**power).q)):
            scale *= prime ** -(-exponent // power)
    return scale

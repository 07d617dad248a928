"""The views agree with entries that are written out by hand."""

from exactid.fields.field import field_of
from exactid.kernel import views

FIELD = field_of(imaginary=True, parameters=["p"])
P, UNIT = FIELD.parameter("p"), FIELD.i
MATRIX = FIELD.matrix([[0, 2 * P**3 + 5 * UNIT, 0], [0, 0, 0], [7, 0, P * UNIT]])


def test_supports_and_counts():
    assert views.supports(MATRIX) == [{1}, set(), {0, 2}]
    assert views.support(MATRIX, 2) == {0, 2}
    assert (views.entry_count(MATRIX), views.term_count(MATRIX)) == (3, 4)


def test_monomials_have_the_exponents_of_the_root_the_unit_and_the_parameters():
    found = sorted(views.exponents(name, 1) for name in views.monomials(MATRIX))
    assert found == [[0, 0, 0], [0, 0, 3], [0, 1, 0], [0, 1, 1]]
    assert views.coefficients(MATRIX, 0, 1) == {views.monomial([0, 0, 3]): 2, views.monomial([0, 1]): 5}


def test_real_and_imaginary_parts():
    assert FIELD.numbers(views.real_part(MATRIX)) == [[0, 2 * P**3, 0], [0, 0, 0], [7, 0, 0]]
    assert FIELD.numbers(views.imaginary_part(MATRIX)) == [[0, 5, 0], [0, 0, 0], [0, 0, P]]
    assert views.is_real(views.real_part(MATRIX))
    assert not views.is_real(MATRIX)


def test_building_reverses_looking():
    assert views.from_terms(FIELD.ring, 3, views.row_terms(MATRIX)).equals(MATRIX)
    assert FIELD.numbers(views.from_integers(FIELD.ring, 3, [[0, 4]], [2])) == [[0, 2, 0]]


def test_divisors():
    quotient = views.divided(MATRIX, FIELD.matrix([[P + 1]]))
    assert FIELD.scalar(quotient, 2, 0) == 7 / (P + 1)
    assert FIELD.scalar(views.divisor(quotient)) == P + 1
    assert views.numerators(quotient).equals(MATRIX)
    assert views.has_divisor(quotient)
    assert not views.has_divisor(MATRIX)

"""The count of the values that give one process."""

import pytest
import sympy

import exactid as ex
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.symmetries import composed, count_values, is_constant, takes_value
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, matrix
from tests.kernel.expressions import ROOT_ONE, Formulas

F = Formulas("pq", **ROOT_ONE)


def test_values_are_put_into_a_row():
    found = composed(F([["2 + theta*p*q**2", "-p"]]).rows[0], 2, [F("q + 1"), F("p")])
    assert found.equals(F([["2 + theta*(q + 1)*p**2", "-q - 1"]]))
    assert composed(Formulas("p")("p").rows[0], 1, [F(3)]).equals(F(3))


@pytest.mark.parametrize(
    ("p", "q", "wanted", "same"), [(6, 2, 3, True), (6, 2, -3, False), (0, 0, 3, False), (1, 0, 3, False)]
)
def test_a_quotient_takes_a_value_only_where_it_has_one(p, q, wanted, same):
    assert takes_value(F("p", over="q"), [F(p), F(q)], F(wanted)) == same


@pytest.mark.parametrize(("p", "q"), [("theta - 1", 1), (0, "theta - 1")])
def test_a_hidden_0_is_not_counted_either_way(p, q):
    with pytest.raises(Rejected, match="told from 0"):
        takes_value(F("p", over="q"), [F(p), F(q)], F(0))


def test_a_constant_has_no_parameter_anywhere():
    assert is_constant(F([[1, "theta"]]))
    assert not is_constant(F([[1, 1], [1, "p"]])) and not is_constant(F(1, over="p"))


@pytest.mark.parametrize(
    ("start", "mirrored", "count"), [("1/2", True, 2), ("1/3", True, 1), ("1/2", False, 1)]
)
def test_only_a_swap_that_keeps_every_law_counts(start, mirrored, count):
    p, q = sympy.symbols("p q", real=True)
    x, start = q if mirrored else 1, sympy.Rational(start)
    model = ex.HMM([start, 1 - start], [[1 - p, p], [p, 1 - p]], [[x, 1 - x], [1 - x, x]])
    assert ex.identifiable(model).equivalent_values == count


def test_every_parameter_has_a_true_reading():
    data = altered(
        fixture("independent-parameters-count"), "witness.count.readings.1.weights", matrix([[1], [1]])
    )
    assert_rejected(data, "does not give its parameter")


def test_the_field_is_real():
    field = Formulas("p", imaginary=True)
    process = Process("a", field(1), [field(1)], field(1), field(1))
    with pytest.raises(Rejected, match="not real"):
        count_values(process, {"similarity": None, "readings": []})

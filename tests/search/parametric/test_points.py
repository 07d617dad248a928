"""Equivalence for all values, and the valid point that comes with a no."""

import random
from fractions import Fraction

import pytest
import sympy
from sympy import Rational, Symbol, sqrt

import exactid as ex
from benchmarks.parameters import changed_basis, free_law, general_mealy
from exactid.fields.field import field_of, join_all
from exactid.inputs.lift import lift_number
from exactid.kernel.processes.process import difference
from exactid.kernel.processes.subspace import prove_zero
from exactid.search.modular.images import ModularProcess
from exactid.search.modular.span import Span
from exactid.search.parametric.interpolation import interpolated_subspace
from exactid.search.parametric.region import Region, interior_point
from tests.processes.parameter_oracles import accepted, agree, at, coin, p, q, r, random_family, weight

FAIR = coin(Rational(1, 2))


def constrained(*numbers):
    """A model that is valid where each number is from 0 to 1. It is not the fair coin."""
    size = len(numbers) + 1
    return ex.HMM([1] + [0] * len(numbers), sympy.eye(size), [[1, 0], *([x, 1 - x] for x in numbers)])


def assert_separated(a, b):
    result = ex.equivalent(a, b)
    assert result.verdict == "no"
    assert accepted(result)
    here, there = (m.subs({x: result.point[x] for x in m.parameters}) for m in (a, b))
    assert here.probability(result.word) != there.probability(result.word)
    return result.point


@pytest.mark.parametrize(
    "numbers",
    [
        [1000 * p],
        [p - 2],
        [10**30 * p - 10**29],
        [-p - 5, q - p],
        [1000 * (p - q), 1000 * (p + q - 1)],
        [10**6 * (p - 2 * q), 10**4 * (p + q) - 77777],
        [p - q, q - p, p],
        [p + q - 1, 1 - p - q, 3 * p - r, r - 3 * p, q],
        [-((7 * p - 3) ** 2)],
        [-((p - 7) ** 2) - (q - Rational(3, 11)) ** 2],
        [1 - 10**4 * ((p - 3) ** 2 + (q + 2) ** 2)],
        [1000 * (p**2 - 2)],
        [1000 * (p - sqrt(2))],
        [1 / (p - 5)],
        [p * q - 1, 1 - p * q, p - 7],
    ],
    ids=str,
)
def test_narrow_regions_are_found(numbers):
    assert_separated(constrained(*numbers), FAIR)


def test_a_difference_is_found_along_a_flat_region():
    a = ex.HMM([1, 0, 0], sympy.eye(3), [[p, 1 - p], [p - q, 1 - p + q], [q - p, 1 - q + p]])
    point = assert_separated(a, FAIR)
    assert point[p] == point[q]


def test_many_parameters_in_a_row():
    law = free_law("x", 60)
    assert_separated(ex.HMM([1], [[1]], [law]), ex.HMM([1], [[1]], [law[::-1]]))
    assert_separated(general_mealy(4, 2), FAIR)


@pytest.mark.parametrize("numbers", [[p - 2, p], [-((p**2 - 2) ** 2)]], ids=str)
def test_no_valid_rational_point_is_undecided(numbers):
    assert ex.equivalent(constrained(*numbers), FAIR).verdict == "undecided"


@pytest.mark.parametrize("fact", ["positive", "negative", "integer", "odd", "prime", "nonzero", "noninteger"])
def test_assumptions_are_respected(fact):
    x = Symbol("x", **{fact: True})
    assert getattr(assert_separated(coin(1 / (1 + x**2)), FAIR)[x], f"is_{fact}")


def test_a_density_matrix_stays_positive():
    kraus = {0: [[[1, 0], [0, 0]]], 1: [[[0, 0], [0, 1]]]}
    assert_separated(ex.QuantumHMM(kraus, [[p, 100 * q - 7], [100 * q - 7, 1 - p]]), FAIR)


def test_rational_functions():
    model = coin(p / (p + q))
    assert sympy.cancel(model.probability([0, 1]) - p * q / (p + q) ** 2) == 0
    assert model.subs({p: 1, q: 2}).probability([0]) == Rational(1, 3)
    result = ex.equivalent(model, ex.HMM([r, 1 - r], [[0, 1], [1, 0]], [[p / (p + q), q / (p + q)]] * 2))
    assert result
    assert result.denominators == (p + q,)


@pytest.mark.parametrize(("states", "how"), [(10, "constant"), (6, "graded"), (3, "dense")])
def test_a_change_of_basis_with_parameters(states, how):
    a, b = changed_basis(states, how)
    assert ex.equivalent(a, b)
    process = difference(a.process(a.field), b.process(a.field))
    modular = ModularProcess(process)
    span = Span(modular.first_image(), graded=how != "dense").grow()
    assert prove_zero(process, interpolated_subspace(span)) == states


def test_against_brute_force(cases):
    rng = random.Random(1)
    generic = {p: Fraction(123, 1009), q: Fraction(457, 997)}
    for _ in range(cases(quick=30)):
        a, b = random_family(rng), random_family(rng)
        result = ex.equivalent(ex.HMM(*a), ex.HMM(*b))
        assert bool(result) == agree(at(a, generic), at(b, generic))
        if not result:
            first, second = (at(model, result.point or {}) for model in (a, b))
            assert weight(first, result.word) != weight(second, result.word)
            assert (
                min(x for start, move, emit in (first, second) for row in (start, *move, *emit) for x in row)
                >= 0
            )


def row_of(*entries):
    numbers = [lift_number(entry, "an entry") for entry in entries]
    field = join_all(x.field for x in numbers)
    return field, field.matrix([numbers])


@pytest.mark.parametrize(
    "entries",
    [
        [p, 1 - p, 0, Rational(1, 2)],
        [p, q, 1 - p - q],
        [p - q, 1 - 1000 * (p - q)],
        [1 / (1 - 2 * p), p],
        [p - sqrt(2), 3 - 2 * p],
        [(2 * p - 1) ** 2, (3 * p - 1) ** 2, p * q - 5],
        free_law("x", 40),
        [Rational(1, 3)],
    ],
    ids=lambda entries: str(entries[0]),
)
def test_an_interior_point_makes_every_entry_positive(entries):
    field, matrix = row_of(*entries)
    point = dict(zip(field.symbols, interior_point(field, [matrix]), strict=True))
    assert all(sympy.sympify(entry).subs(point) > 0 for entry in entries if entry != 0)


@pytest.mark.parametrize("entries", [[p, -p], [p - q, q - p], [p, -1], [p * sympy.I], [-(p**2)]], ids=str)
def test_a_region_with_no_inside_has_no_interior_point(entries):
    field, matrix = row_of(*entries)
    assert interior_point(field, [matrix]) is None


def test_a_region_leaves_out_poles():
    field = field_of(parameters=["p"])
    x = field.parameter("p")
    assert not Region(field, [1 / (2 * x - 1)]).holds([Fraction(1, 2)])

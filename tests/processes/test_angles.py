"""Questions about models with angles and roots, against floats and formulas worked out by hand."""

from itertools import product

import numpy as np
import pytest
import sympy
from sympy import I, Matrix, Rational, cos, diag, eye, pi, sin, sqrt

import exactid as ex

THETA, PHI, P, Q = sympy.symbols("theta phi p q")
SIZE = 4


def walk(coin):
    return ex.QuantumWalk.coined([(i, (i + 1) % SIZE) for i in range(SIZE)], coin, "persistent", {(0, 1): 1})


def reflection(angle):
    return [[cos(angle), sin(angle)], [sin(angle), -cos(angle)]]


def law_in_floats(angle, steps=4):
    """The probability of each sequence of directions."""
    coin = np.array([[np.cos(angle), np.sin(angle)], [np.sin(angle), -np.cos(angle)]])
    paths = product((0, 1), repeat=steps)
    return np.array([np.prod(coin[path, (0, *path[:-1])]) ** 2 for path in paths])


def coin(heads):
    return ex.HMM([1], [[1]], [[heads, 1 - heads]])


def measured(operators, rho):
    return ex.QuantumHMM({k: [diag(1 - k, k) * x for x in operators] for k in (0, 1)}, rho)


def damping(rate):
    return measured([diag(1, sqrt(1 - rate)), Matrix([[0, sqrt(rate)], [0, 0]])], diag(0, 1))


def depolarising(rate):
    paulis = Matrix([[0, 1], [1, 0]]), Matrix([[0, -I], [I, 0]]), diag(1, -1)
    return measured([sqrt(1 - 3 * rate / 4) * eye(2), *(sqrt(rate / 4) * x for x in paulis)], diag(1, 0))


def assert_exact(conditions, points, truth):
    """Membership, the equations and the branches each give the set."""
    assert ex.verify(conditions.certificate.to_json(), against=conditions.models, patient=True)

    def vanish(equations, point):
        return all(abs(complex(x.subs(point))) < 1e-12 for x in equations)

    for point in points:
        expected = bool(truth(*map(float, point.values())))
        assert (point in conditions) == expected, point
        assert vanish(conditions.equations, point) == expected, point
        assert any(point in branch for branch in conditions.branches) == expected, point
        assert any(vanish(branch.equations, point) for branch in conditions.branches) == expected, point


@pytest.mark.parametrize(
    ("other", "angles"), [(pi / 4, {-3 * pi / 4, -pi / 4, pi / 4, 3 * pi / 4}), (sympy.S.Zero, {0, pi})]
)
def test_where_the_reflection_walk_is_a_given_one(other, angles):
    family, given = walk(reflection(THETA)), walk("hadamard" if other else reflection(0))
    conditions = ex.equivalence_conditions(family, given)
    assert {branch.solution[THETA] for branch in conditions.branches} == angles
    assert all(ex.equivalent(branch.restrict(family), given) for branch in conditions.branches)
    points = [{THETA: k * pi / 4} for k in range(-4, 6)] + [{THETA: pi / 3}]
    assert_exact(conditions, points, lambda x: np.allclose(law_in_floats(x), law_in_floats(float(other))))
    sweep = [k for k in range(-179, 181) if np.allclose(*map(law_in_floats, (k * np.pi / 180, float(other))))]
    assert {k * pi / 180 for k in sweep} == angles


def test_an_angle_against_its_half():
    first, second = walk(reflection(THETA)), walk(reflection(THETA / 2))
    points = [{THETA: k * pi / 3} for k in range(-6, 7)]
    conditions = ex.equivalence_conditions(first, second)
    assert_exact(conditions, points, lambda x: np.allclose(law_in_floats(x), law_in_floats(x / 2)))
    result = ex.equivalent(first, second)
    here = [model.subs(result.point).probability(result.word) for model in (first, second)]
    assert here[0] != here[1]
    assert all(
        abs(sympy.N(x.subs(result.point) - y)) < 1e-12
        for x, y in zip(result.probabilities, here, strict=True)
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((1 + cos(THETA)) / 2, (1 + cos(PHI)) / 2),
        ((1 + cos(THETA)) * (1 + cos(PHI)) / 4, sympy.S.Zero),
        ((2 + cos(THETA) + cos(PHI)) / 4, sympy.S.Zero),
        ((2 + cos(THETA) + sin(PHI)) / 4, Rational(1, 4)),
        ((1 + sin(THETA - PHI)) / 2, Rational(1, 2)),
    ],
)
def test_two_angles(first, second):
    gap = sympy.lambdify([THETA, PHI], first - second)
    points = [{THETA: a * pi / 2, PHI: b * pi / 2} for a, b in product(range(-1, 3), repeat=2)]
    assert_exact(ex.equivalence_conditions(coin(first), coin(second)), points, lambda *x: abs(gap(*x)) < 1e-9)


def test_two_walks_with_an_angle_each():
    conditions = ex.equivalence_conditions(walk(reflection(THETA)), walk(reflection(PHI)))
    assert {branch.solution[PHI] for branch in conditions.branches} == {THETA, -THETA, pi + THETA, pi - THETA}


def test_an_angle_against_a_plain_parameter():
    (branch,) = ex.equivalence_conditions(coin((1 - cos(THETA)) / 2), coin(P)).branches
    assert branch.solution == {P: (1 - cos(THETA)) / 2}
    assert {THETA: pi, P: 1} in branch


def test_a_pole_at_the_missing_angle():
    first, second = (ex.WeightedAutomaton([1], {"a": [[x]]}, [1]) for x in (sin(THETA) / (1 + cos(THETA)), 1))
    conditions = ex.equivalence_conditions(first, second)
    assert [branch.solution for branch in conditions.branches] == [{THETA: pi / 2}]
    assert conditions.denominators == (cos(THETA / 2),)


def test_channels_are_their_markov_chains():
    chain = [[1, 0], [P, 1 - P]]
    assert ex.equivalent(damping(P), ex.HMM(chain[1], chain, eye(2)))
    chain = [[1 - P / 2, P / 2], [P / 2, 1 - P / 2]]
    result = ex.equivalent(depolarising(P), ex.HMM(chain[0], chain, eye(2)))
    assert result and "0 <= p <= 4/3" in str(result)
    assert ex.verify(result.certificate.to_json(), against=result.models, patient=True)
    drops = ex.minimize(depolarising(P)).drop_conditions
    assert {branch.solution[P] for branch in drops.branches} == {0, 1}
    assert ex.ergodic(depolarising(P))


def test_only_roots_that_are_not_negative_count():
    # With √p = −1/2 these would agree at p = 1/4 too.
    conditions = ex.equivalence_conditions(coin(P), coin((1 + sqrt(P)) / 2))
    assert [branch.solution for branch in conditions.branches] == [{P: 1}]
    conditions = ex.equivalence_conditions(damping(P), damping(1 - Q))
    assert [branch.solution for branch in conditions.branches] == [{P: 1 - Q}]
    values = 0, Rational(9, 25), Rational(16, 25), 1
    points = [{P: p, Q: q} for p, q in product(values, repeat=2)]
    assert_exact(conditions, points, lambda p, q: abs(p + q - 1) < 1e-9)


def test_a_separating_point_has_the_true_roots():
    first, second = coin(sqrt(P) * sqrt(1 - P)), coin(sqrt(1 - P))
    result = ex.equivalent(first, second)
    assert 0 < result.point[P] < 1
    assert result.to_json()["point"] == {"p": str(result.point[P])}
    stated = [
        result.certificate.field.constants.scalar(x).sympy()
        for x in result.certificate.values["weights_at_point"]
    ]
    assert stated == [x.subs(result.point) for x in result.probabilities]
    # Valid only if the root were negative.
    assert not ex.equivalent(coin(-sqrt(P)), coin(-sqrt(P) / 2)).decided


def test_directions_are_in_the_users_symbols():
    heads = sqrt(P * (1 - P)) * cos(THETA) ** 2
    result = ex.identifiable(coin(heads))
    slope = result.directions * Matrix([heads.diff(x) for x in result.model.parameters])
    assert result.independent_parameters == 1
    assert abs(sympy.N(slope[0].subs({P: Rational(1, 3), THETA: 1}))) < 1e-12


def test_a_certificate_is_tied_to_the_angle():
    data = ex.equivalent(coin(cos(THETA) ** 2), coin(1 - sin(THETA) ** 2)).certificate.to_json()
    assert ex.verify(data, against=coin((1 + cos(2 * THETA)) / 2), patient=True)
    assert ex.verify(data, against=coin((2 * cos(THETA / 2) ** 2 - 1) ** 2), patient=True)
    third = ex.equivalent(*[coin(cos(THETA) ** 2 / 3)] * 2).certificate.to_json()
    assert ex.verify(third, against=coin((2 * cos(THETA / 2) ** 2 - 1) ** 2 / 3), patient=True)
    for other in cos(THETA / 2) ** 2, cos(PHI) ** 2, ((1 - THETA**2) / (1 + THETA**2)) ** 2, sqrt(THETA):
        assert ex.verify(data, against=coin(other), patient=True).verdict == "no"

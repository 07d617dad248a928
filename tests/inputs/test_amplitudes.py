import numpy as np
import pytest
import scipy.sparse
import sympy

import exactid as ex
from exactid.fields.errors import InputError
from exactid.inputs.lift import Block, lift_amplitudes
from exactid.kernel.matrix import Matrix
from tests.fields.helpers import number

HADAMARD = np.array([[1, 1], [1, -1]]) / np.sqrt(2)


def is_unitary(lifted):
    (u,) = lifted.matrices
    return (u @ u.conjugate().transposed()).equals(Matrix.identity(u.ring, u.height))


def amplitudes(data):
    lifted = lift_amplitudes([Block("unitary", data)], is_unitary)
    assert not lifted.lifting.rounded
    return lifted.field.numbers(lifted.matrices[0])


def fourier(n):
    return np.exp(2j * np.pi * np.outer(range(n), range(n)) / n) / np.sqrt(n)


def rotation(angle):
    return [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]


@pytest.mark.parametrize(
    "data",
    [
        HADAMARD,
        HADAMARD.tolist(),
        HADAMARD.astype(np.float32),
        HADAMARD.astype(np.complex64),
        HADAMARD.astype(str),
        HADAMARD.astype(complex).astype(str),
        sympy.Matrix(HADAMARD),
        scipy.sparse.csr_array(HADAMARD),
    ],
)
def test_hadamard_in_every_form(data):
    half = number("sqrt(2)/2")
    assert amplitudes(data) == [[half, half], [half, -half]]


@pytest.mark.parametrize("n", [3, 4, 5, 6, 7, 11, 16])
def test_fourier_matrices(n):
    expected = [[number(f"exp(2*pi*I*{j * k}/{n})/sqrt({n})") for k in range(n)] for j in range(n)]
    assert amplitudes(fourier(n)) == expected


@pytest.mark.parametrize(
    ("data", "corner"),
    [
        (np.full((3, 3), 2 / 3) - np.eye(3), "-1/3"),
        ([[0.6, 0.8j], [0.8j, 0.6]], "3/5"),
        (rotation(np.pi / 2), "0"),
        (rotation(np.pi / 7), "cos(pi/7)"),
        (np.kron(rotation(np.pi / 8), HADAMARD), "cos(pi/8)/sqrt(2)"),
        (np.array(rotation(np.pi / 5)) * np.exp(2j * np.pi / 3), "cos(pi/5)*exp(2*pi*I/3)"),
        (np.kron(np.eye(20), HADAMARD), "sqrt(2)/2"),
    ],
)
def test_other_simple_amplitudes(data, corner):
    assert amplitudes(data)[0][0] == number(corner)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (HADAMARD.round(4), r'row 0 column 0 is 0\.7071; .* write "sqrt\(2\)/2"'),
        (abs(HADAMARD), r'not exactly unitary.*as "sqrt\(2\)/2"'),
        (rotation(1), r'row 0 column 0 is 0\.54.*write it exactly, such as "sqrt\(2\)/2"'),
        ([[float("nan")]], "not a finite number"),
        ([[0, None], [1, 0]], "row 0 column 1 is None"),
        ([[0, 1], [1, False]], "truth value"),
    ],
)
def test_refusals_show_the_exact_spelling(data, reason):
    with pytest.raises(InputError, match=reason):
        amplitudes(data)


def test_exact_amplitudes_are_never_moved():
    assert amplitudes([["sqrt(2)/2 + 1e-60"]]) == [[number("sqrt(2)/2") + number("1e-60")]]


def test_a_root_that_prints_short_is_still_a_root():
    assert len(repr(0.99**0.5)) == 16
    kraus = {"s": [np.diag([1, 0.99**0.5])], "j": [[[0, 0.1], [0, 0]]]}
    assert ex.QuantumHMM(kraus, [[0, 0], [0, 1]]).probability("sj") == sympy.Rational(99, 10000)


def test_widened_amplitudes_are_float32():
    hadamard = (np.float32([[1, 1], [1, -1]]) / np.float32(2**0.5)).tolist()
    assert ex.QuantumHMM({"h": [hadamard]}, [[1, 0], [0, 0]]).probability("hh") == 1

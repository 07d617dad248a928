import json
import random
import subprocess
import sys
from fractions import Fraction

import flint
import mpmath
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy

from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS
from exactid.inputs.lift import Exact, spell
from tests.fields.helpers import exactly, fractions, lifted

FLOATS = [[0.1, 0.9, 0], [0, 1 / 3, 2 / 3]]
EXPECTED = [exactly("1/10", "9/10", "0"), exactly("0", "1/3", "2/3")]
SPARSE = {"shape": [2, 3], "entries": [[1, 2, "2/3"], [0, 0, 0.1], [0, 1, "0.9"], [1, 1, "1/3"], [1, 0, 0]]}


@pytest.mark.parametrize(
    "data",
    [
        FLOATS,
        tuple(map(tuple, EXPECTED)),
        list(np.array(FLOATS)),
        np.array(FLOATS),
        np.array(FLOATS, dtype=np.float32),
        np.array(FLOATS, dtype=complex),
        np.array(EXPECTED),
        np.array(EXPECTED).astype(str),
        scipy.sparse.csr_matrix(FLOATS).todense(),
        scipy.sparse.csc_array(np.float32(FLOATS)),
        scipy.sparse.dok_matrix(np.array(FLOATS)),
        sympy.Matrix(EXPECTED),
        sympy.ImmutableSparseMatrix(FLOATS),
        mpmath.matrix(FLOATS),
        flint.fmpq_mat([[flint.fmpq(x.numerator, x.denominator) for x in row] for row in EXPECTED]),
        pd.DataFrame(FLOATS),
        pd.DataFrame(FLOATS).astype({0: np.float32}),
        pd.DataFrame(FLOATS).astype("Float64"),
        SPARSE,
        Exact(RATIONALS, RATIONALS.matrix(EXPECTED)),
    ],
    ids=lambda data: type(data).__name__,
)
def test_every_container_gives_the_same_rows_in_lowest_terms(data):
    result = lifted(data, law=1)
    (matrix,) = result.matrices
    assert (matrix.rows, matrix.denominators) == ([{0: 1, 1: 9}, {1: 1, 2: 2}], [10, 3])
    assert result.field is RATIONALS and result.labels == [(None, None)] and not result.lifting.rounded


@pytest.mark.parametrize(
    "data",
    [
        [0, 2, 3],
        (n for n in (0, 2, 3)),
        np.uint8([0, 2, 3]),
        np.array([[0], [2], [3]]),
        sympy.Matrix([0, 2, 3]),
        sympy.Matrix([[0, 2, 3]]),
        scipy.sparse.coo_array(np.array([0, 2, 3])),
        pd.Series([0, 2, 3]),
        {"shape": [3], "entries": [[2, 3], [1, 2]]},
    ],
    ids=lambda data: type(data).__name__,
)
def test_vectors(data):
    assert fractions(data, ndim=1) == [[0, 2, 3]]


def test_labels():
    assert lifted(pd.DataFrame([[1, 2]], ["s"], ["a", "b"])).labels == [(("s",), ("a", "b"))]
    assert lifted(pd.Series([1, 2], [5, 7]), ndim=1).labels == [(None, (5, 7))]
    assert lifted(pd.DataFrame({"p": [1, 2]}, ["s", "t"]), ndim=1).labels == [(("p",), ("s", "t"))]


def test_integers_do_not_overflow():
    big = 2**62
    assert fractions(np.array([[big] * 4]), law=1, normalize=True) == [[Fraction(1, 4)] * 4]
    assert fractions(scipy.sparse.coo_array(([big] * 3, ([0] * 3, [0] * 3)))) == [[3 * big]]
    assert fractions(pd.DataFrame({"a": [big + 1], "b": [0.5]})) == [[big + 1, 0.5]]


def test_repeated_sparse_entries_are_summed_without_changing_the_input():
    matrix = scipy.sparse.csr_array(([0.25, 0.25, 0.5], [0, 0, 1], [0, 3]))
    assert fractions(matrix, law=1) == [[0.5, 0.5]] and matrix.nnz == 3


def test_repeated_rows_are_not_confused_by_equal_values():
    with pytest.raises(InputError, match="row 50 column 0 is True"):
        lifted([[1]] * 50 + [[True]], law=1)
    assert fractions([[0.1, 0.9]] * 50 + [[0.9, 0.1]], law=1)[-2:] == [
        exactly(".1", ".9"),
        exactly(".9", ".1"),
    ]


@pytest.mark.parametrize("data", [[], np.zeros((0, 0)), sympy.zeros(0, 0), {"shape": [0, 0], "entries": []}])
def test_empty_matrices(data):
    assert lifted(data).matrices[0].shape == (0, 0)
    assert lifted([], ndim=1).matrices[0].shape == (1, 0)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([[1, True]], "row 0 column 1 is True: a truth value"),
        (np.eye(2, dtype=bool), "truth value"),
        ([[None]], "row 0 column 0 is None: it is not a number"),
        (np.ma.array([[1.0, 2.0]], mask=[[0, 1]]), "row 0 column 1"),
        ([[0.0], [float("nan")]], "row 1 column 0 is nan: it is not a finite"),
        (np.float32([[np.inf]]), "not a finite"),
        (pd.DataFrame([[1, None]], dtype="Int64"), "row 0 column 1"),
        ([[flint.arb(1)]], "not a number"),
        ([[[1]]], "row 0 column 0 is a list"),
        ([[1, 2], [3]], "row 1 has 1 entries, but row 0 has 2"),
        ([1, 2], "row 0 is 1, not a row of numbers"),
        (["12"], "row 0 is '12', not a row"),
        ("12", "not a matrix"),
        (None, "not a matrix"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        ({"shape": [10**9, 10**9], "entries": []}, "too large"),
        (scipy.sparse.coo_array((10**9, 10**9)), "too large"),
        (np.broadcast_to(0, (10**6, 10**6)), "give it as a sparse matrix"),
        ({"shape": [1, 1], "entries": [[0, 1, 1]]}, "outside its shape"),
        ({"shape": [1, 1], "entries": [[0, -1, 1]]}, "outside its shape"),
        ({"shape": [1, 1], "entries": [[0, 0, 1], [0, 0, 1]]}, "given twice"),
        ({"shape": [1, 1], "entries": [[0, 0]]}, "sparse spelling"),
        ({"a": 1}, "sparse spelling"),
        ([[f"sqrt({k})" for k in range(1000)]], "row 0 column 17 is 'sqrt.17.': .* degree 64"),
        ([[10**100_100]], "100,000 digits"),
        ([[f"{k}e-99999" for k in range(1, 1000)]], "MB"),
        ([[Fraction(1, 10**5000 + k) for k in range(100)]], "common denominator"),
        ([[f"1/(p{k} + 1)" for k in range(40)]], "20,000 terms"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(data, reason):
    with pytest.raises(InputError, match=reason) as caught:
        lifted(data, parameters=[f"p{k}" for k in range(40)])
    assert str(caught.value).startswith("m")


def test_random_json_raises_only_input_errors(cases):
    rng, read = random.Random(7), 0
    leaves = [
        0,
        1,
        1,
        2,
        -1,
        0.5,
        1 / 3,
        1e308,
        10**400,
        "1/2",
        "1e-400",
        "p",
        "I",
        "sqrt(2)",
        "",
        None,
        True,
    ]

    def value(depth):
        if not depth or rng.random() < 0.05:
            return rng.choice(leaves)
        if rng.random() < 0.05:
            return {"shape": value(1), "entries": value(2)}
        return [value(depth - 1) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))]

    for _ in range(10 * cases(quick=200)):
        ndim, is_law = rng.choice([1, 2]), rng.choice([None, 1])
        try:
            result = lifted(value(ndim), is_law, ndim, parameters="p", normalize=rng.random() < 0.5)
        except InputError:
            continue
        read += 1
        rows = result.field.numbers(result.matrices[0])
        assert not is_law or all(sum(row) == 1 for row in rows)
        again = lifted(
            json.loads(json.dumps(spell(result.field, result.matrices[0], ndim))), None, ndim, parameters="p"
        )
        assert again.field.numbers(again.matrices[0]) == rows
    assert read > 200


def test_large_sparse_matrices_stay_sparse_everywhere():
    result = lifted(scipy.sparse.eye_array(3000), law=1)
    (matrix,) = result.matrices
    spelled = spell(result.field, matrix)
    assert spelled == {"shape": [3000, 3000], "entries": [[i, i, 1] for i in range(3000)]}
    assert lifted(spelled).matrices[0].equals(matrix)
    shown = result.field.sympy(matrix)
    assert isinstance(shown, sympy.ImmutableSparseMatrix) and shown.todok() == {
        (i, i): 1 for i in range(3000)
    }


@pytest.mark.parametrize(
    "rows", [[[1, 0], [2, 3]], [["1/2", 0]], [["sqrt(2)/2", "1/2 + I"]], [["sqrt(2)*0", 1]]]
)
def test_sympy_matrices_equal_those_that_sympy_builds(rows):
    result = lifted(rows)
    shown, expected = result.field.sympy(result.matrices[0]), sympy.ImmutableMatrix(rows)
    assert shown == expected and type(shown) is type(expected) and hash(shown) == hash(expected)
    assert shown * shown.T == expected * expected.T


def test_text_needs_no_heavy_library():
    code = (
        "import sys; from exactid.inputs.lift import *;"
        "r = lift([Block('m', [['1/3', 2/3], ['sqrt(2)/2', '1 - sqrt(2)/2']], 2, 1)]);"
        "spell(r.field, r.matrices[0]);"
        "print({'sympy', 'scipy', 'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

"""The dispatcher, its result and its command."""

import json
import pickle
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from sympy import Rational

import exactid as ex
from exactid.display.numbers import proven_decimal
from exactid.fields.field import RATIONALS
from exactid.kernel.check import check
from tests.factor.optimality import GENERIC, HEYWOOD, assert_optimal

INDEFINITE = [[1, 0.9, 0.9], [0.9, 1, 0.1], [0.9, 0.1, 1]]


def test_a_heywood_case():
    result = ex.cmtfa(HEYWOOD)
    assert_optimal(ex.Covariance(HEYWOOD).matrix, result)
    assert (list(result.d), result.glb) == ([0, Rational(11, 50), Rational(11, 50)], Rational(169, 180))
    assert result.glb_bounds == (result.glb, result.glb)
    assert "169/180 ≈ 0.938888888889" in str(result)
    assert "I(D)" in result.explain()


def test_a_singular_matrix():
    assert ex.cmtfa([[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]]).glb == Rational(25, 28)


def test_the_glb_is_undefined_when_the_sum_has_no_variance():
    result = ex.cmtfa([[1, -1], [-1, 1]])
    assert (result.glb, result.glb_bounds, result.to_json()["glb"]) == (None, None, None)
    assert "undefined" in str(result)


@pytest.mark.parametrize("constrained", [True, False])
@pytest.mark.parametrize("matrix", [INDEFINITE, [[-1]], [[0, 1], [1, 0]], [[1, 1, 0], [1, 1, 1], [0, 1, 1]]])
def test_an_indefinite_matrix_is_refused_with_a_vector(matrix, constrained):
    with pytest.raises(ex.InputError, match="not positive semidefinite") as caught:
        ex.cmtfa(matrix, constrained=constrained)
    x = sympy.Matrix(caught.value.vector)
    value = (x.T * ex.Covariance(matrix).matrix * x)[0]
    assert value < 0
    assert f"({', '.join(map(str, x))}) gives x'Σx = {value};" in str(caught.value)
    assert "not positive semidefinite" in check(caught.value.certificate.to_json()).statement


@pytest.mark.parametrize("digits", [1, 5, 12, 40])
def test_bounds_print_the_digits_of_the_optimum(digits):
    result, closer = ex.cmtfa(GENERIC, digits), ex.cmtfa(GENERIC, digits + 30)
    assert (result.exact, result.rank, result.T, result.mu, result.I_D) == (False, None, None, None, None)
    assert result.sigma_t + sympy.diag(*result.d) == sympy.Matrix(GENERIC)
    assert result.trace == result.sigma_t.trace()
    assert result.glb == 1 - sum(result.d) / sum(sympy.Matrix(GENERIC))
    printed = re.findall(rf"≈ (\S+) \({digits} proven digits?\)", str(result))[:2]
    for text, bounds, value in zip(
        printed, (result.trace_bounds, result.glb_bounds), (closer.trace, closer.glb), strict=True
    ):
        assert bounds[0] <= value <= bounds[1] + Rational(1, 10 ** (digits + 25))
        assert abs(Rational(text) - value) <= Rational(10) ** Decimal(text).as_tuple().exponent / 2
    assert "Cauchy and Schwarz" in result.explain()


@pytest.mark.parametrize(
    ("lower", "upper", "digits", "expected"),
    [
        ("0.123449", "0.123451", 6, "0.12345"),
        ("0.12344", "0.12346", 4, "0.123"),
        ("0.7799999", "0.7800001", 5, "0.78000"),
        ("0.99999", "1.00001", 3, "1.00"),
        ("1/4", "1/4", 12, "0.25"),
        ("-2/3", "-2/3", 3, "-0.667"),
        ("-0.1", "0.1", 3, "None"),
    ],
)
def test_only_settled_digits_are_kept(lower, upper, digits, expected):
    bounds = (RATIONALS.number(Fraction(end)) for end in (lower, upper))
    assert str(proven_decimal(*bounds, digits)) == expected


def test_the_digits_of_an_algebraic_optimum():
    result = ex.cmtfa([[1, "sqrt(2)/2"], ["sqrt(2)/2", 1]], digits=30)
    assert result.to_json()["trace_decimal"] == str(sympy.sqrt(2).evalf(30))


def test_a_result_pickles():
    assert pickle.loads(pickle.dumps(ex.cmtfa(HEYWOOD))).glb == Rational(169, 180)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((HEYWOOD, 0), "digits is 0"),
        ((HEYWOOD, 1.5), "digits is 1.5"),
        ((HEYWOOD, 10**6), "from 1 to 10,000"),
        ((HEYWOOD, 12, "no"), "constrained is 'no'"),
        (("matrix.csv",), "exactid.load"),
        (([[1, 2], [3, 4], [5, 6]],), "from_scores"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ex.InputError, match=message):
        ex.cmtfa(*arguments)


def command(tmp_path, rows, *options):
    (tmp_path / "table.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    line = [sys.executable, "-m", "exactid", "cmtfa", "table.csv", *options]
    return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False)


def test_the_command_prints_json_and_writes_a_certificate(tmp_path):
    done = command(tmp_path, [["a", "b", "c"], *HEYWOOD], "--mtfa", "--json", "--certificate", "c.json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["d"], answer["variables"]) == (0, ["-7/25", "1/2", "1/2"], list("abc"))
    assert "matrix" in answer["notes"][0]
    assert "57/25" in check(json.loads((tmp_path / "c.json").read_text())).statement


def test_the_command_reads_a_square_table_as_it_is_told(tmp_path):
    done = command(tmp_path, [[3, 1], [1, 2]], "--as", "scores", "--digits", "3")
    assert done.returncode == 0
    assert "sample covariance of 2 cases" in done.stdout


def test_the_command_refuses_an_indefinite_matrix(tmp_path):
    done = command(tmp_path, INDEFINITE, "--certificate", "c.json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "x = (" in done.stderr
    assert json.loads((tmp_path / "c.json").read_text())["claim"]["kind"] == "indefinite"

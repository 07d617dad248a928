import csv
import io
from fractions import Fraction

import numpy as np
import pytest

import exactid as ex
from exactid.search.semidefinite import answers, elimination


def sample(size, seed=0, cases=40, spread=1):
    random = np.random.default_rng(seed)
    scores = (random.integers(0, 5, (cases, size)) + random.integers(0, 4, (cases, 1))) * spread ** (
        np.arange(size) % 3
    )
    return ex.Covariance((scores.T.astype(object) @ scores).tolist(), names=[f"item{i}" for i in range(size)])


@pytest.mark.parametrize("constrained", [True, False])
@pytest.mark.parametrize(("size", "cases", "spread"), [(9, 40, 1), (14, 18, 1), (9, 40, 10**4)])
def test_each_unique_variance_is_enclosed_narrowly(size, cases, spread, constrained):
    model = sample(size, cases=cases, spread=spread)
    result, finer = (ex.cmtfa(model, digits, constrained) for digits in (12, 80))
    for i, (lower, upper) in enumerate(result.d_bounds):
        assert lower <= finer.d[i] <= upper
        assert upper - lower <= model.matrix[i, i] / 10**4
    sizes = np.sqrt(np.array(model.matrix.diagonal(), float))
    values = np.linalg.eigvalsh(np.array(finer.sigma_t, float) / sizes / sizes.T)
    assert result.factors == (values > 1e-9).sum() or (spread > 1 and not constrained)
    assert result.heywood == tuple(model.variables[i] for i in range(size) if abs(finer.d[i]) < 1e-30)


def test_no_row_is_left_out():
    result = ex.cmtfa(sample(70, cases=100))
    for text in (str(result), result.table.to_latex(), result.table.to_csv()):
        assert all(f"item{i}" in text for i in range(70))
    assert str(result).count("Heywood case") == len(result.heywood) > 0
    for row, (lower, upper) in zip(
        csv.DictReader(io.StringIO(result.table.to_csv())), result.d_bounds, strict=True
    ):
        assert Fraction(row["unique_lower"]) <= lower <= upper <= Fraction(row["unique_upper"])
        assert float(row["common"]) == pytest.approx(float(row["variance"]) - float(lower), rel=1e-2)
    assert result.loadings @ result.loadings.T == pytest.approx(np.array(result.sigma_t, float), abs=1e-2)


@pytest.mark.parametrize(
    "model", [sample(9), ex.LatentTree([[0.9, 0.3], [0.7, "sqrt(2)/3", 0.1]], [[1, 0.5], [0.5, 1]])]
)
def test_alpha_and_lambda_2(model):
    result, sigma = ex.cmtfa(model), np.array(model.covariance, float)
    n, off = len(sigma), sigma - np.diag(sigma.diagonal())
    alpha = n / (n - 1) * off.sum() / sigma.sum()
    second = (off.sum() + np.sqrt(n / (n - 1) * (off**2).sum())) / sigma.sum()
    facts = result.to_json()
    assert [float(result.alpha), float(facts["alpha_decimal"])] == pytest.approx([alpha] * 2)
    assert [float(result.lambda_2), float(facts["lambda_2_decimal"])] == pytest.approx([second] * 2)
    assert f"{result.alpha:.3f} {result.lambda_2:.3f}" == f"{alpha:.3f} {second:.3f}"


def test_one_variable_has_no_alpha():
    result = ex.cmtfa([[2]])
    assert (result.alpha, result.lambda_2, result.factors, result.loadings.shape) == (None, None, 0, (1, 0))


def test_a_near_dependence_is_eliminated(monkeypatch):
    scores = np.random.default_rng(0).integers(-(10**5), 10**5, (50, 14)).astype(object)
    scores[:, -1] = scores[:, 0] + scores[:, 1] + np.arange(50) % 3
    matrix = (scores.T @ scores).tolist()
    quick = ex.cmtfa(matrix)
    monkeypatch.setattr(elimination, "NEAR_BITS", 1000)
    general = ex.cmtfa(matrix)
    assert (
        not any(quick.d[i] for i in (0, 1, 13))
        and quick.certificate.to_json() != general.certificate.to_json()
    )
    assert quick.trace_bounds[0] <= general.trace and general.trace_bounds[0] <= quick.trace


@pytest.mark.parametrize("copies", [18, 33])
def test_many_near_copies_need_no_long_floats_in_the_general_solver(monkeypatch, copies):
    random = np.random.default_rng(0)
    scores = random.standard_normal((300, 66)) + random.standard_normal((300, 1))
    scores[:, -copies:] = scores[:, :copies] + 1e-4 * random.standard_normal((300, copies))
    matrix = np.cov((scores * random.uniform(1, 3, 66)).T)
    monkeypatch.setattr(answers, "answers", lambda *_: map(pytest.fail, ["too slow"]))
    result = ex.cmtfa(matrix)
    (lower, upper), d = result.trace_bounds, np.array(result.d, float).ravel()
    assert 0 < upper - lower <= lower / 10**12
    assert d.min() >= 0 and abs(np.linalg.eigvalsh(matrix - np.diag(d))[0]) < 1e-12
    # A single dᵢ can be 1/(Σ⁻¹)ᵢᵢ, and none can be more.
    ceilings = 1 / np.linalg.inv(matrix).diagonal()
    assert ceilings.max() < d.sum() < ceilings.sum()


def test_numbers_take_a_fixed_format():
    result = ex.cmtfa([[1, 1 / 3.1], [1 / 3.1, 1]], weights=[1, 2])
    lifting = ex.Covariance([[1, 0.5**0.5], [0.5**0.5, 1]]).lifting
    assert f"{result.trace:.3f} {result.d_bounds[1][0]:.3f}" == f"{8**0.5 / 3.1:.3f} {1 - 0.5**0.5 / 3.1:.3f}"
    assert f"{lifting.worst:.3f}" == "0.000"

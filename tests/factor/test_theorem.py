import pickle
import re
from random import Random

import pytest
import sympy

import exactid as ex
from tests.factor.optimality import is_semidefinite, random_loadings


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5, 8, 20])
def test_the_saved_certificate_proves_the_theorem(length, tmp_path):
    theorem = ex.star_theorem(length)
    theorem.certificate.save(tmp_path / "theorem.json")
    assert theorem
    assert f"every real vector alpha of length {length} " in ex.verify(tmp_path / "theorem.json").statement
    assert "certificate.to_lean()" in theorem.explain() and "kernel" not in theorem.explain()


def test_the_derived_matrix_is_the_one_in_the_talk():
    theorem = ex.star_theorem(4)
    alpha, sizes = sympy.Matrix(theorem.alpha), list(map(abs, theorem.alpha))
    printed = alpha * alpha.T
    assert theorem.sigma_t_non_dominant == printed
    for i, size in enumerate(sizes):
        printed[i, i] = size * (sizes[0] - sum(sizes[1:]) + size if i else sum(sizes[1:]))
    assert (theorem.sigma_t_dominant - printed).expand().is_zero_matrix
    assert theorem.condition == (sizes[0] > sum(sizes[1:]))


def test_the_formulas_hold_at_points_with_signs_zeros_and_ties(cases):
    random, theorems = Random(4), [ex.star_theorem(length) for length in range(1, 6)]
    for _ in range(cases(quick=30)):
        theorem = random.choice(theorems)
        alpha = sorted(random_loadings(random, theorem.length), key=abs, reverse=True)
        point = dict(zip(theorem.alpha, map(sympy.Rational, alpha), strict=True))
        dominant = theorem.condition.xreplace(point)
        sigma_t = (theorem.sigma_t_dominant if dominant else theorem.sigma_t_non_dominant).xreplace(point)
        assert is_semidefinite(sigma_t)
        assert sigma_t.trace() == theorem.trace.xreplace(point)
        assert ex.check_cmtfa(ex.Star(alpha), sigma_t)


def test_the_proof_for_every_length_says_what_it_leaves_unchecked():
    theorem = ex.star_theorem(2)
    assert ex.verify(theorem.every_n.certificate.to_json())
    assert set(theorem.not_machine_checked) < set(theorem.every_n.not_machine_checked)
    assert all(step in repr(theorem.every_n) for step in theorem.every_n.not_machine_checked)
    assert "S² − a₁² = (S − a₁)(S + a₁)" in theorem.every_n.explain()


def test_the_lemmas_that_are_named_are_in_the_lean_file():
    theorem = ex.star_theorem(2).every_n
    names, lean = (
        re.findall(r"\w+_\w+|balance", " ".join(theorem.not_machine_checked)),
        theorem.certificate.to_lean(),
    )
    assert len(names) == 6 and all(f"theorem {name} " in lean for name in names)


@pytest.mark.parametrize(
    "formula",
    [
        "−aᵢaⱼm(aᵢ + aⱼ)",
        "x₁ = −a₁δ,",
        "xᵢ = aᵢδ ",
        "= −δ².",
        "δ ≥ 0 is enough",
        "λ = (a₁² − A²)/(S² − A²)",
    ],
)
def test_derived_formulas_are_in_the_letters_of_the_prose(formula):
    assert formula in ex.star_theorem(3).explain()


def test_it_shows_itself_and_pickles():
    theorem = pickle.loads(pickle.dumps(ex.star_theorem(3)))
    assert theorem.to_json()["length"] == 3
    assert "a₂(a₂ + δ)" in repr(theorem.steps[2])
    assert r"\lambda" in theorem.explain()._repr_markdown_()


@pytest.mark.parametrize(
    "length", [0, -1, 201, 10**5000, 2.0, "3", True, None], ids=lambda x: type(x).__name__
)
def test_bad_lengths(length):
    with pytest.raises(ex.InputError, match="give a whole number from 1 to 200"):
        ex.star_theorem(length)

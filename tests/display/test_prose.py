import pytest

from exactid.display.document import Name
from exactid.display.prose import formula, say
from exactid.display.shown import Explanation


@pytest.mark.parametrize(
    "text, latex",
    [
        ("Σt·Φᵢⱼ", r"\Sigma_t\cdot\Phi_{ij}"),
        ("√(1 − λ)", r"\sqrt{1-\lambda}"),
        ("√wₖ", r"\sqrt{w_{k}}"),
        ("tr(TᵀV⁻¹)", r"\mathrm{tr}(T^{\top}V^{-1})"),
        ("a₁² + … ≥ 0", r"a_{1}^{2}+\dots\ge0"),
    ],
)
def test_unicode_is_typeset(text, latex):
    assert formula(text).latex.replace(" ", "") == latex


def test_only_the_librarys_own_dollars_open_mathematics():
    assert Explanation([say("Let $x₁$ be ", Name("$a$"), ".")]) == "Let x₁ be $a$."

"""Any text as LaTeX that pdflatex, MathJax and KaTeX all read alike, and that can only be text.

The three disagree about escapes inside \\text, so each special character is set as a mathematical symbol.
"""

import unicodedata
from string import ascii_letters, digits
from typing import NamedTuple

PLAIN = frozenset(ascii_letters + digits + " .,;:!?()[]/+-=*'@ßøØæÆœŒłŁ–—‘’“”")
# Grave, acute, circumflex, tilde, macron, breve, dot, diaeresis, ring, double acute, caron and cedilla.
ACCENTS = frozenset("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327")
GREEK = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma
sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
SIGNS = """≈approx ≠ne ≤le ≥ge ⪰succeq ≻succ ⪯preceq ≺prec ×times ·cdot ±pm …ldots ⋯cdots ⋮vdots →to
←leftarrow ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow ∞infty ∈in ∉notin
⊂subset ⊆subseteq ∅emptyset ∑Sigma ∏Pi √surd ∘circ ⊗otimes ⊕oplus ⟨langle ⟩rangle ‖Vert †dagger ≡equiv
∂partial ∀forall ∃exists ∩cap ∪cup ∧wedge ∨vee ¬neg ⊥perp ℓell ✓checkmark ∎blacksquare •bullet
|vert ~sim \\backslash"""
SYMBOLS = {
    **{c: rf"\{name}" for c, name in zip("αβγδεζηθικλμνξοπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", GREEK.split(), strict=True)},
    **{sign[0]: rf"\{sign[1:]}" for sign in SIGNS.split()},
    **{c: rf"\{c}" for c in "#$%&_{}"},
    **{c: rf"\mathbb{{{letter}}}" for c, letter in zip("ℚℤℝℂℕ", "QZRCN", strict=True)},
    **{c: rf"\texttt{{{c}}}" for c in '"`'},
    **dict(zip("ο<>−", "o<>-", strict=True)),
    "^": r"{}^\wedge",
    "′": r"{}^\prime",
    "°": r"{}^\circ",
}
SCRIPTS = {"<sub>": "_", "<super>": "^"}


class Run(NamedTuple):
    """LaTeX for text mode or for math mode."""

    source: str
    math: bool


def runs(text: str) -> list[Run]:
    return merged([character(c) for c in unicodedata.normalize("NFC", text)])


def character(c: str) -> Run:
    """A character that pdflatex has no glyph for is given by its code point."""
    if c in PLAIN or (c < "\u0180" and unicodedata.normalize("NFD", c)[1:] in ACCENTS):
        return Run(c, math=False)
    if c in SYMBOLS:
        return Run(f"{{{SYMBOLS[c]}}}", math=True)
    if script := SCRIPTS.get(unicodedata.decomposition(c).partition(" ")[0]):
        plain = "".join(SYMBOLS.get(x, x) for x in unicodedata.normalize("NFKC", c))
        if plain.isascii():
            return Run(f"{{}}{script}{{{plain}}}", math=True)
    return Run(f"[U+{ord(c):04X}]", math=False)


def merged(parts: list[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in parts:
        if joined and joined[-1].math == run.math:
            space = " " if run.math else ""
            joined[-1] = Run(joined[-1].source + space + run.source, run.math)
        else:
            joined.append(run)
    return joined


def in_math(parts: list[Run], font: str = "text") -> str:
    return " ".join(run.source if run.math else rf"\{font}{{{run.source}}}" for run in merged(parts))


def in_text(parts: list[Run]) -> str:
    return "".join(f"${run.source}$" if run.math else run.source for run in merged(parts))

"""The derivation of the theorem on stars, in words. Every formula that was solved for is the derived one."""

from __future__ import annotations

import re
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table
from exactid.display.prose import formula, indexed, say
from exactid.display.shown import Shown
from exactid.fields.field import Number
from exactid.search.stars.derivation import (
    ALTERNATING,
    FIRST,
    LATER,
    SUM,
    derive_dominant,
    derive_non_dominant,
)

LONGEST_WRITTEN_OUT = 5


class Step(Shown):
    """One step of a derivation, with its `title`."""

    def __init__(self, number: int, title: str, *blocks: Line | Table) -> None:
        self.title = title
        """What the step does, in a few words."""
        self.blocks: Document = [Heading(f"Step {number}. {title}"), *blocks]
        """The heading and lines that it shows."""

    def _document(self) -> Document:
        return self.blocks


def written(expression: Any) -> str:
    """A derived formula in the letters of the prose."""
    text = re.sub(r"(\w)_(\w)", lambda match: indexed(match[1], match[2]), str(expression))
    text = re.sub(r"^-([\w*]+) \+ ([\w*]+)$", r"\2 - \1", text)
    return text.replace("**2", "²").replace("*", "").replace("-", "−")


def factored(number: Number) -> str:
    """With δ for the factor a₁ − S."""
    from sympy import Symbol

    delta, margin = Symbol("δ"), (FIRST - SUM).sympy()
    return written(number.sympy().factor().xreplace({margin: delta, -margin: -delta}))


def written_out(length: int, first_shift: Number, later_shift: Number) -> list[Table]:
    """The matrix aaᵀ + diag(x) for this length, if it is small."""
    if length > LONGEST_WRITTEN_OUT:
        return []

    def entry(i: int, j: int) -> str:
        if i != j:
            return indexed("a", min(i, j)) + indexed("a", max(i, j))
        if i == 1:
            return f"a₁{factored(FIRST + first_shift / FIRST)}"
        return f"aᵢ(aᵢ + {factored(later_shift / LATER)})".replace("aᵢ", indexed("a", i))

    places = range(1, length + 1)
    rows: list[list[Part]] = [[str(i), *(formula(entry(i, j)) for j in places)] for i in places]
    return [Table([formula("Σt"), *map(str, places)], rows)]


def setting() -> Document:
    return [
        Heading("The plan"),
        say(
            "The proof below holds for every $n$. The star's own split has $Σt = ααᵀ$ and $dᵢ = 1 − αᵢ²$. "
            "Hasan, Wei and Moharrer (2020) ask when no other split does better. Step 1 gives a test that "
            "proves a split the best. Steps 2 to 4 find a split that passes it if $δ ≥ 0$, and steps 5 and "
            "6 show that the star's own passes if $δ < 0$."
        ),
        say(
            "Signs and order do not matter. Let the matrix $Q$ reorder the coordinates and change some of "
            "their signs. The loadings $Qα$ have the covariance matrix $QΣQᵀ$, and replacing $Σt$ by "
            "$Q·Σt·Qᵀ$ keeps a split feasible and keeps its trace. So from here on the loadings are the "
            "column $a$, with $1 ≥ a₁ ≥ a₂ ≥ … ≥ aₙ ≥ 0$. Write $S = a₂ + … + aₙ$, so that $δ = a₁ − S$."
        ),
    ]


def derivation_steps(length: int) -> tuple[Step, ...]:
    return (optimality_step(), *dominant_steps(length), *non_dominant_steps())


def optimality_step() -> Step:
    return Step(
        1,
        "The optimality conditions",
        say(
            "The test is this. Take a feasible split, and suppose that some matrix $T$, with $n$ rows and "
            "any number of columns, has $Σt·T = 0$ and has rows of length 1. Then no other feasible "
            "split has so small a trace."
        ),
        say(
            "To see why, let $Y = TTᵀ$. Its diagonal entries are the squared lengths of the rows of $T$, "
            "so they are 1, and $Σt·Y = 0$. Let $R$ be the common part of any rival feasible split. Both "
            "$R$ and $Σt$ agree with $Σ$ off the diagonal, so $R − Σt$ is diagonal, and multiplying it by "
            "$Y$ leaves its diagonal as it is. With $tr$ for the trace, that gives"
        ),
        say("$tr(R) − tr(Σt) = tr((R − Σt)·Y) = tr(RY) = tr(TᵀRT)$."),
        say(
            "The last trace is the sum of $zᵀRz$ over the columns $z$ of $T$. No term is negative, since "
            "$R$ is semidefinite, so $tr(R) ≥ tr(Σt)$. This argument is called weak duality."
        ),
        say(
            "If the traces are equal, every $zᵀRz$ is 0, and then $Rz = 0$: a semidefinite $R$ can be "
            "written as $BᵀB$, and $zᵀRz$ is the squared length of $Bz$. Then $(R − Σt)·Y = 0$, so the "
            "diagonal of $R − Σt$ is 0 and $R = Σt$: the solution is unique. Nothing here asked the rival "
            "for $dᵢ ≥ 0$, so the same split solves MTFA."
        ),
        say(
            "Now we look for $Σt$ and $T$. Only the diagonal of $Σt$ is free, so $Σt = aaᵀ + diag(x)$, "
            "where the unknown $xᵢ$ is the change to diagonal entry $i$. Let $tᵢ$ be row $i$ of $T$, and "
            "let $m$ be the row $aᵀT = a₁t₁ + … + aₙtₙ$. Then row $i$ of $Σt·T = 0$ is the row equation"
        ),
        say("$aᵢm + xᵢtᵢ = 0$."),
        say(
            "Either $m$ is 0 or it is not. While we search, we suppose that no loading is 0. What we find "
            "is then put to the test for all loadings, in steps 4 and 6."
        ),
    )


def dominant_steps(length: int) -> list[Step]:
    derived = derive_dominant()
    signs = Step(
        2,
        "If m is not 0, T is one column of signs",
        say(
            "In the row equation $aᵢm$ is then not 0, so $xᵢ$ is not 0 either, and $tᵢ = −(aᵢ/xᵢ)m$. So "
            "every $tᵢ$ is parallel to $m$. Rows of length 1 on one line differ only in sign, so $T = Φu$ "
            "for a row $u$ of length 1 and a column $Φ$ with entries $Φᵢ = ±1$. Then $Σt·T = 0$ exactly when "
            "$Σt·Φ = 0$, so we may take $Φ$ itself for $T$. Now $m = aᵀΦ$ is a number, and $xᵢ = −aᵢmΦᵢ$. As "
            "$−Φ$ serves as well as $Φ$, take $m > 0$. Then some $Φᵢ$ is 1."
        ),
        say(
            "Suppose that two are: $Φᵢ = Φⱼ = 1$. Let $eᵢ$ be column $i$ of the identity matrix, and "
            "$z = aⱼeᵢ − aᵢeⱼ$. Then $aᵀz = 0$, so $zᵀ·Σt·z = xᵢaⱼ² + xⱼaᵢ²$, which is "
            f"${factored(derived.two_signs)}$. That is negative, so $Σt$ would not be semidefinite."
        ),
        say(
            "So just one sign is positive. As $m > 0$, its loading exceeds the sum of the others, and must "
            "be $a₁$. Hence $Φ = (1, −1, …, −1)$ and $m = a₁ − S = δ$."
        ),
    )
    diagonal = Step(
        3,
        "Solve for the diagonal",
        say(
            f"With this $Φ$ and $m$, the row equation gives $x₁ = {factored(derived.first_shift)}$, and "
            f"$xᵢ = {factored(derived.later_shift)}$ for $i ≥ 2$. So the first diagonal entry of $Σt$ is "
            "$a₁² − a₁δ = a₁S$, and each later one is $aᵢ(aᵢ + δ)$. The trace changes by the sum of the "
            f"$xᵢ$, which is $−a₁δ + Sδ = {factored(derived.trace_change)}$."
        ),
        *written_out(length, derived.first_shift, derived.later_shift),
    )
    condition = Step(
        4,
        "The dominance condition",
        say(
            f"The search needed $m = δ$ to be positive. In fact ${factored(derived.condition)} ≥ 0$ is "
            "enough for this split to be feasible, even if some loadings are 0. Let $w = (S, a₂, …, aₙ)$ and "
            "$vᵢ = e₁ + eᵢ$ for $i ≥ 2$. Then"
        ),
        say("$Σt = wwᵀ + δ·(a₂v₂v₂ᵀ + … + aₙvₙvₙᵀ)$."),
        say(
            "To check this, use $S + δ = a₁$. On the right, entry $(1, 1)$ is $S² + δS = a₁S$, entry "
            "$(1, i)$ is $Saᵢ + δaᵢ = a₁aᵢ$, entry $(i, i)$ is $aᵢ² + δaᵢ$, and any other entry is $aᵢaⱼ$."
        ),
        say(
            "So $zᵀ·Σt·z$ is a sum of the squares $(wᵀz)²$ and $(vᵢᵀz)²$ with weights that are not "
            "negative, and $Σt$ is semidefinite. As $S ≤ a₁$ and $aᵢ + δ ≤ S + δ = a₁$, no diagonal entry "
            "is above $a₁² ≤ 1$, so every $dᵢ ≥ 0$. Lastly $Φ$ is orthogonal to $w$ and to each $vᵢ$, so "
            "$Σt·Φ = 0$. The split passes the test with $T = Φ$, which proves the case $δ ≥ 0$."
        ),
    )
    return [signs, diagonal, condition]


def non_dominant_steps() -> list[Step]:
    derived, divisor = derive_non_dominant(), SUM**2 - ALTERNATING**2
    weight = f"({written((derived.weight * divisor).sympy())})/({written(divisor.sympy())})"
    recovered = Step(
        5,
        "If m is 0, the star is recovered",
        say(
            f"The row equation then reads $xᵢtᵢ = 0$, so every $xᵢ = {factored(derived.shift)}$ and "
            "$Σt = aaᵀ$. This is the star's own split, which is always feasible. What is left is to find "
            "rows of length 1 with $a₁t₁ + … + aₙtₙ = 0$. In a picture, sticks of lengths $a₁, …, aₙ$ must "
            "close up to a polygon, and the longest stick must not be longer than the others together."
        ),
    )
    condition = Step(
        6,
        "The non-dominance condition",
        say(
            "Let $δ < 0$, so that $a₁ < S$. Then some loading is positive, and so is the largest, $a₁$. "
            "The idea is to take two columns that are orthogonal to $a$ and have $±1$ in every place but the "
            "first. One has too large a first entry and the other too small a one, so a mixture is right."
        ),
        say(
            "Let $A = a₂ − a₃ + a₄ − …$. The loadings decrease, so $A = (a₂ − a₃) + (a₄ − a₅) + …$ is at "
            "least 0, and $A = a₂ − (a₃ − a₄) − …$ is at most $a₂$. Hence $0 ≤ A ≤ a₁ < S$. The two "
            "columns are"
        ),
        say(
            f"$p = ({factored(derived.p_first)}, 1, 1, 1, …)$ and "
            f"$q = ({factored(derived.q_first)}, 1, −1, 1, …)$."
        ),
        say(
            "They have $aᵀp = −S + S = 0$ and $aᵀq = −A + A = 0$. For a weight $λ$ from 0 to 1, give $T$ "
            "the columns $√λ·p$ and $√(1 − λ)·q$. Then $m = aᵀT = 0$, and every row after the first has "
            "the squared length $λ + (1 − λ) = 1$. The first has $(λS² + (1 − λ)A²)/a₁²$, which is 1 at"
        ),
        say(f"$λ = {weight}$."),
        say(
            "This is from 0 to 1, because $0 ≤ A ≤ a₁ < S$. So $Σt = aaᵀ$ passes the test, which proves "
            "the case $δ < 0$. At $δ = 0$ the formula of step 3 gives $aaᵀ$ too, so the two cases agree "
            "where they meet."
        ),
    )
    return [recovered, condition]

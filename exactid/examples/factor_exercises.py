"""The kinds of exercise on minimum trace factor analysis. Variables are counted from 1, as in the lecture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from exactid.display.document import Document, Grid, Line, joined
from exactid.display.prose import say
from exactid.examples.problem import Exercise
from exactid.factor.cmtfa import cmtfa
from exactid.factor.referee import check_cmtfa
from exactid.fields.field import RATIONALS
from exactid.fields.rationals import Notation
from exactid.models.covariance import Covariance
from exactid.models.star import Star

Rows = list[list[Fraction]]


def grid(rows: Rows) -> Grid:
    return Grid(RATIONALS, RATIONALS.matrix([list(map(RATIONALS.number, row)) for row in rows]))


def with_diagonal(alpha: Sequence[Fraction], diagonal: Sequence[Fraction]) -> Rows:
    return [[diagonal[i] if i == j else x * y for j, y in enumerate(alpha)] for i, x in enumerate(alpha)]


def margin(alpha: Sequence[Fraction]) -> Fraction:
    return 2 * max(map(abs, alpha)) - sum(map(abs, alpha))


def drawn_loadings(rng: Random) -> list[Fraction]:
    size, dominant = rng.choice([3, 4]), rng.random() < 0.5
    while True:
        alpha = [Fraction(rng.randint(1, 9) * (rng.choice([1, 1, -1]) if i else 1), 10) for i in range(size)]
        if (margin(alpha) > 0) == dominant:
            return alpha


def theorem_diagonal(alpha: Sequence[Fraction], delta: Fraction) -> list[Fraction]:
    """That of the dominant case, whether or not δ is positive."""
    top = max(range(len(alpha)), key=lambda i: abs(alpha[i]))
    return [x * x + (-delta if i == top else delta) * abs(x) for i, x in enumerate(alpha)]


def by_the_theorem(alpha: list[Fraction]) -> Document:
    delta = margin(alpha)
    outcome = (
        "That is positive, so the star is not recovered. Start from $ααᵀ$. Take $δ|αᵢ|$ from the dominant "
        "loading's diagonal entry, and add it to each other one."
        if delta > 0
        else "No loading is dominant, so $Σt = ααᵀ$ and the star is recovered."
    )
    return [
        say("The largest size of a loading less the other sizes is $δ = $", delta, ". ", outcome),
        say("$Σt = $", grid(with_diagonal(alpha, theorem_diagonal(alpha, max(delta, Fraction(0)))))),
    ]


def loadings_exercise(rng: Random) -> Exercise:
    alpha = drawn_loadings(rng)
    sigma = with_diagonal(alpha, [Fraction(1)] * len(alpha))
    problem: Document = [
        say(
            "This covariance matrix comes from a star: off its diagonal, $Σᵢⱼ = αᵢαⱼ$. Find the loadings, "
            "and then the split of least trace. Does it recover the star?"
        ),
        say("$Σ = $", grid(sigma)),
    ]
    found = say(
        "Three entries give the first loading up to its sign: $α₁² = Σ₁₂Σ₁₃/Σ₂₃ = $",
        alpha[0] ** 2,
        ". Dividing the rest of row 1 by that loading gives the others: $αᵀ = $",
        grid([alpha]),
    )
    solution = [found, *by_the_theorem(alpha)]
    return Exercise([Covariance(sigma)], problem, cmtfa(Star(alpha)), solution, Notation.DECIMALS)


def boundary_exercise(rng: Random) -> Exercise:
    while True:
        known = [Fraction(rng.randint(1, 7), 10) for _ in range(rng.choice([2, 3]))]
        if sum(known) < 1 and margin(known) > 0:
            break
    low, high = margin(known), sum(known, Fraction(0))
    star = Star([*known, Fraction(1)])
    problem = Line(
        "A star has the loadings ",
        *joined(known),
        " and one more, c, from 0 to 1. For which c does CMTFA recover the star? What is the least trace "
        "at c = 1?",
    )
    solution: Document = [
        say(
            "The star is recovered exactly when no loading exceeds the sum of the others. The new loading "
            "does so if $c > $",
            high,
            ", and the largest of the known ones does so if $c < $",
            low,
            ". So $c$ must be from ",
            low,
            " to ",
            high,
            ", ends included.",
        ),
        say(
            "At $c = 1$ the new loading dominates by $δ = $",
            1 - high,
            ", and the least trace is $‖α‖² − δ² = $",
            1 + sum(x * x for x in known) - (1 - high) ** 2,
            ".",
        ),
    ]
    return Exercise([star], [problem], cmtfa(star), solution, Notation.DECIMALS)


def referee_exercise(rng: Random) -> Exercise:
    """The claim is the formula of one of the theorem's two cases, which may be the wrong one."""
    alpha = drawn_loadings(rng)
    claimed = with_diagonal(alpha, theorem_diagonal(alpha, margin(alpha) * rng.randint(0, 1)))
    star = Star(alpha)
    answer = check_cmtfa(star, claimed)
    problem: Document = [
        say("A paper studies the star with $αᵀ = $", grid([alpha])),
        say("It claims that this is the common part of least trace. Is it? If not, correct it."),
        say("$Σt = $", grid(claimed)),
    ]
    ruling = "That is the claimed matrix." if answer else "The solution is unique, so the claim is wrong."
    return Exercise([star], problem, answer, [*by_the_theorem(alpha), Line(ruling)], Notation.DECIMALS)


def duality_exercise(rng: Random) -> Exercise:
    """A weighted Laplacian with some signs changed, so that a column of signs is in its null space."""
    signs = [1, *rng.choice([(1, -1), (-1, 1), (-1, -1)])]
    weights = {pair: Fraction(rng.randint(1, 4), 10) for pair in ((0, 1), (0, 2), (1, 2))}
    common = [[Fraction(0)] * 3 for _ in range(3)]
    for (i, j), weight in weights.items():
        common[i][j] = common[j][i] = -weight * signs[i] * signs[j]
        common[i][i] += weight
        common[j][j] += weight
    sigma = [[Fraction(1) if i == j else x for j, x in enumerate(row)] for i, row in enumerate(common)]
    problem: Document = [
        say(
            "No star has this covariance matrix. Find a column $Φ$ of signs and a feasible split with "
            "$Σt·Φ = 0$. Why has it the least trace?"
        ),
        say("$Σ = $", grid(sigma)),
    ]
    solution: Document = [
        say(
            "Row $i$ of $Σt·Φ = 0$ fixes diagonal entry $i$. Choose the signs so that every $ΦᵢΦⱼΣᵢⱼ$ off "
            "the diagonal is negative, which will make $Σt$ semidefinite. That can be done because "
            "$Σ₁₂Σ₁₃Σ₂₃ < 0$. (In a star that product is the square of $α₁α₂α₃$, which is why no star has "
            "this matrix.) So $Φᵀ = $",
            grid([list(map(Fraction, signs))]),
        ),
        say("Then $Σt = $", grid(common)),
        say(
            "No diagonal entry is above 1, so every $dᵢ ≥ 0$. For any vector $z$, the number $zᵀ·Σt·z$ is "
            "the sum of $|Σᵢⱼ|(Φᵢzᵢ − Φⱼzⱼ)²$ over the pairs $i < j$, so $Σt$ is semidefinite."
        ),
        say(
            "A rival common part $R$ differs from $Σt$ only on the diagonal, so "
            "$tr(R) − tr(Σt) = Φᵀ(R − Σt)Φ = ΦᵀRΦ ≥ 0$. The least trace is ",
            2 * sum(weights.values()),
            ".",
        ),
    ]
    model = Covariance(sigma)
    return Exercise([model], problem, cmtfa(model), solution, Notation.DECIMALS)


KINDS: dict[str, Callable[[Random], Exercise]] = {
    "loadings": loadings_exercise,
    "boundary": boundary_exercise,
    "referee": referee_exercise,
    "duality": duality_exercise,
}

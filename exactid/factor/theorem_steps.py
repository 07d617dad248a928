"""The derivation of the theorem on stars, in words. Every formula that was solved for is the derived one."""

from __future__ import annotations

from exactid.display.document import Document, Formula, Grid, Heading, Line, Symbolic
from exactid.display.shown import Shown
from exactid.factor.decomposition import SIGMA_T
from exactid.fields.field import Number, field_of
from exactid.search.stars.derivation import FIRST, LATER, SUM, derive_dominant, derive_non_dominant, replaced

LONGEST_WRITTEN_OUT = 5
PHI = Formula("Φ", r"\Phi")


class Step(Shown):
    """One step of a derivation, with its `title`."""

    def __init__(self, number: int, title: str, *lines: Line) -> None:
        self.title = title
        self.blocks: Document = [Heading(f"Step {number}. {title}"), *lines]

    def _document(self) -> Document:
        return self.blocks


def factored(number: Number) -> Symbolic:
    return Symbolic(number.sympy().factor())


def written_out(length: int, first_shift: Number, later_shift: Number) -> list[Line]:
    """The matrix aaᵀ + diag(x) for this length, if it is small."""
    if length > LONGEST_WRITTEN_OUT:
        return []
    field = field_of(parameters=[f"a_{i + 1}" for i in range(length)])
    a = list(map(field.parameter, field.parameters))
    rows = [[x * y for y in a] for x in a]
    for i, size in enumerate(a):
        values = {FIRST: a[0], LATER: size, SUM: sum(a[1:], field.zero)}
        rows[i][i] += replaced(later_shift if i else first_shift, values)
    field = rows[0][0].field
    return [Line(SIGMA_T, " = ", Grid(field, field.matrix(rows)))]


def derivation_steps(length: int) -> tuple[Step, ...]:
    dominant, other = derive_dominant(), derive_non_dominant()
    return (
        Step(
            1,
            "The optimality conditions",
            Line(
                "Changing signs and order changes the solution in the same way, so take ",
                Formula("1 ≥ a₁ ≥ a₂ ≥ … ≥ 0", r"1 \ge a_1 \ge a_2 \ge \dots \ge 0"),
                " and ",
                Formula("S = a₂ + a₃ + …", r"S = a_2 + a_3 + \dots"),
                ". Only the diagonal is free: ",
                Formula("Σt = aaᵀ + diag(x)", r"\Sigma_t = aa^\top + \mathrm{diag}(x)"),
                ". A feasible one is optimal if ",
                Formula("Σt·T = 0", r"\Sigma_t T = 0"),
                " for some T whose rows ",
                Formula("tᵢ", "t_i"),
                " have length 1. Row i of that equation is ",
                Formula("aᵢm + xᵢtᵢ = 0", "a_i m + x_i t_i = 0"),
                ", where ",
                Formula("m = a₁t₁ + a₂t₂ + …", r"m = a_1 t_1 + a_2 t_2 + \dots"),
                ". Either m is 0 or it is not.",
            ),
        ),
        Step(
            2,
            "If m is not 0, T is one column of signs",
            Line(
                "The rows of T are then parallel to m, so T is a column ",
                PHI,
                " of signs, turned so that m > 0. If two signs i and j were positive, ",
                SIGMA_T,
                " would have the negative value ",
                factored(dominant.two_signs),
                " at the vector ",
                Formula("aⱼeᵢ − aᵢeⱼ", "a_j e_i - a_i e_j"),
                ". So just one is, and m > 0 makes it that of the largest loading: ",
                Formula("Φ = (1, −1, −1, …)", r"\Phi = (1, -1, -1, \dots)"),
                ".",
            ),
        ),
        Step(
            3,
            "Solve for the diagonal",
            Line(
                Formula("Σt·Φ = 0", r"\Sigma_t \Phi = 0"),
                " gives ",
                Formula("x₁ = ", "x_1 = "),
                factored(dominant.first_shift),
                " and, for each later loading, ",
                Formula("xᵢ = ", "x_i = "),
                factored(dominant.later_shift),
                ". The trace changes by ",
                factored(dominant.trace_change),
                ".",
            ),
            *written_out(length, dominant.first_shift, dominant.later_shift),
        ),
        Step(
            4,
            "The dominance condition",
            Line(
                "The minor of rows 1 and i is ",
                factored(dominant.minor),
                ". Leaving out its factors of known sign gives the condition ",
                Formula("δ = ", r"\delta = "),
                dominant.condition,
                Formula(" ≥ 0", r"\ge 0"),
                ". It is also enough, because then ",
                Formula("Σt = wwᵀ + Σᵢxᵢvᵢvᵢᵀ", r"\Sigma_t = ww^\top + \sum_{i \ge 2} x_i v_i v_i^\top"),
                " with ",
                Formula("vᵢ = e₁ + eᵢ", "v_i = e_1 + e_i"),
                " and ",
                Formula("w = Σᵢaᵢvᵢ", r"w = \sum_{i \ge 2} a_i v_i"),
                " over the later loadings, and no diagonal entry is above ",
                Formula("a₁² ≤ 1", r"a_1^2 \le 1"),
                ".",
            ),
        ),
        Step(
            5,
            "If m is 0, the star is recovered",
            Line(
                "The same equation then gives ",
                Formula("xᵢ = ", "x_i = "),
                other.shift,
                " for every i. What is left is to find unit rows with m = 0.",
            ),
            *written_out(length, other.shift, other.shift),
        ),
        Step(
            6,
            "The non-dominance condition",
            Line(
                "Give T the columns ",
                Formula("√λ·(p, 1, 1, …)", r"\sqrt{\lambda}\,(p, 1, 1, \dots)"),
                " and ",
                Formula("√(1 − λ)·(q, 1, −1, 1, …)", r"\sqrt{1 - \lambda}\,(q, 1, -1, 1, \dots)"),
                ", and let ",
                Formula("A = a₂ − a₃ + a₄ − …", r"A = a_2 - a_3 + a_4 - \dots"),
                ", so that ",
                Formula("0 ≤ A ≤ a₂", r"0 \le A \le a_2"),
                ". Solving m = 0 gives p = ",
                other.p_first,
                " and q = ",
                other.q_first,
                ". The first row has length 1 at λ = ",
                factored(other.weight),
                ". This is from 0 to 1 exactly when ",
                other.condition,
                Formula(" ≥ 0", r"\ge 0"),
                ". So the two cases cover all loadings, and they agree where they meet.",
            ),
        ),
    )

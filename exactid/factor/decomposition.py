"""The least trace of a matrix of numbers: the optimum itself, or proven bounds on its value."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Heading, Line, Name, Part, joined
from exactid.display.numbers import IN_PROSE, Rounded, digit_count, proven_decimal, readable
from exactid.factor.optimum import Problem, nearby_problems
from exactid.factor.rank import rank_as_read, survives_rounding
from exactid.factor.reversal import better_reversal
from exactid.fields.field import Number
from exactid.inputs.names import counted
from exactid.inputs.record import EXACT
from exactid.inputs.squares import require_few_variables
from exactid.kernel.factor.gaussian import Gaussian, plain_gaussian
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.reading import Symbol
from exactid.models.covariance import Covariance, CovarianceModel
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.stars.closed_form import ClosedForm, closed_form, semidefinite_witness

Bounds = tuple[Number, Number]

MAX_DIGITS = 10_000
# Bounds that straddle a point where rounding flips settle a digit less. Up to this size it is cheap to go on.
LARGEST_RETRIED = 64
GUARD_DIGITS = 20
NEARBY_NOTE = (
    "The matrix is singular, and rounding has left it just short of semidefinite. "
    "The answer is for a semidefinite matrix within the rounding (.nearby)."
)

SIGMA_T = Formula("Σt", r"\Sigma_t")
SPLIT = Formula("Σ = Σt + D", r"\Sigma = \Sigma_t + D")
TOTAL = Formula("1ᵀΣ1", r"\mathbf{1}^\top \Sigma \mathbf{1}")


def decompose(model: CovarianceModel, digits: int, constrained: bool) -> Decomposition:
    """By formula, else by the general solver, and else for a matrix within the rounding."""
    problem = Problem(model, constrained)
    if result := by_formula(problem, digits) or by_solver(problem, digits):
        return result
    return next(filter(None, (by_solver(near, digits) for near in nearby_problems(model, constrained))))


def by_formula(problem: Problem, digits: int) -> Decomposition | None:
    model, field = problem.model, problem.model.field
    if (formula := closed_form(field, model.gaussian)) is None:
        return None
    # Only d ≥ 0 makes Σ = Σt + D semidefinite by itself.
    if formula.d.negative_entry() and (
        problem.constrained or isinstance(semidefinite_witness(field, model.sigma), list)
    ):
        return None
    certificate = Certificate(field, problem.claim(field, "minimum-trace", formula.d), formula.witness)
    return Decomposition(model, certificate, digits, formula)


def by_solver(problem: Problem, digits: int) -> Decomposition | None:
    """None if Σ is indefinite."""
    if (certificate := problem.solve(digits)) is None:
        return None
    result = Decomposition(problem.model, certificate, digits)
    if result.exact or problem.model.size > LARGEST_RETRIED or result.shows_all_digits():
        return result
    return Decomposition(problem.model, problem.solve(digits + GUARD_DIGITS) or certificate, digits)


class Decomposition(Result):
    """An exactly feasible Σ = Σt + diag(d). `exact` says whether it is the optimum itself.

    `trace` and `glb` are its own values. `trace_bounds` and `glb_bounds` enclose those of the optimum.
    `rank` and the witness `T`, `mu` and `I_D` of the optimality theorem are None unless it is exact.

    >>> import exactid as ex
    >>> result = ex.cmtfa([[1, .8, .8], [.8, 1, .5], [.8, .5, 1]])
    >>> result.exact, list(result.d), result.glb, result.rank
    (True, [0, 11/50, 11/50], 169/180, 2)
    >>> result.I_D, list(result.mu)
    ((0,), [39/25, 0, 0])
    """

    certificate: Certificate

    def __init__(
        self, model: CovarianceModel, certificate: Certificate, digits: int, formula: ClosedForm | None = None
    ) -> None:
        """The certificate is of the kind "minimum-trace" or "trace-bounds". A formula knows the rank."""
        super().__init__([model], certificate)
        self.model, self.digits, self._formula = model, digits, formula
        self.exact: bool = certificate.claim["kind"] == "minimum-trace"
        self.constrained: bool = certificate.claim["constrained"]
        self._field, self._d = certificate.field, certificate.claim["d"]
        self._nearby: Matrix | None = certificate.claim.get("nearby")

    @property
    def notes(self) -> tuple[str, ...]:
        """How the input was read."""
        return self.model.notes if self._nearby is None else (*self.model.notes, NEARBY_NOTE)

    @cached_property
    def nearby(self) -> Any:
        """The matrix that stands in for Σ if rounding has made that indefinite, and otherwise None."""
        return None if self._nearby is None else self._field.sympy(self._nearby)

    @cached_property
    def lifted(self) -> Decomposition | None:
        """For rounded input, the result for the numbers exactly as read, if they have one."""
        model = self.model
        if not self.rounded or self._nearby is not None:
            return None
        as_read = model.assemble(model.field, model.data, model.names, EXACT)
        return Decomposition(as_read, self.certificate, self.digits, self._formula)

    @cached_property
    def sigma_t(self) -> Any:
        """The common part Σt."""
        require_few_variables("sigma_t, which has to be written out,", self.model.size)
        return self._field.sympy(self.common.dense)

    @cached_property
    def d(self) -> Any:
        """The unique variances, as a column: the diagonal of D."""
        return self._field.sympy(self._d)

    @cached_property
    def trace(self) -> Any:
        return self.own_trace.sympy()

    @cached_property
    def glb(self) -> Any:
        """1 − Σdᵢ / 1ᵀΣ1, the greatest lower bound to reliability. Undefined, and None, where 1ᵀΣ1 = 0."""
        return None if self._own_glb is None else self._own_glb.sympy()

    @cached_property
    def trace_bounds(self) -> tuple[Any, ...]:
        return tuple(end.sympy() for end in self._trace_bounds)

    @cached_property
    def glb_bounds(self) -> tuple[Any, ...] | None:
        return self._glb_bounds and tuple(end.sympy() for end in self._glb_bounds)

    @cached_property
    def rank(self) -> int | None:
        """The rank of the optimal Σt. It is None too where the rounding of the input could change it."""
        if not self.exact:
            return None
        rank = rank_as_read(self.certificate, self.common, self._formula)
        firm = not self.rounded or survives_rounding(
            self.model, self._field, self.common, rank, self._formula
        )
        return rank if firm else None

    @cached_property
    def T(self) -> Any:
        """Columns in the null space of Σt, such that row i has the squared norm 1 + μᵢ."""
        if not self.exact:
            return None
        import sympy

        dual = self.certificate.witness["dual"]
        roots = sympy.diag(*map(sympy.sqrt, self._field.sympy(dual["weights"])))
        return sympy.ImmutableMatrix(self._field.sympy(dual["vectors"]).T * roots)

    @cached_property
    def mu(self) -> Any:
        """The multipliers μ ≥ 0, as a column. They are 0 outside I(D)."""
        return self._field.sympy(self.certificate.values["mu"]) if self.exact else None

    @cached_property
    def I_D(self) -> tuple[int, ...] | None:
        """I(D): the positions at which the optimal d is 0, which are the Heywood cases."""
        return tuple(i for i, row in enumerate(self._d.rows) if not row) if self.exact else None

    def shows_all_digits(self) -> bool:
        """Whether the bounds settle every digit that was asked for."""
        return all(
            bounds[0] == bounds[1] or (decimal is not None and digit_count(decimal) == self.digits)
            for bounds in (self._trace_bounds, self._glb_bounds)
            if bounds
            for decimal in [self._decimal(bounds)]
        )

    @cached_property
    def _sigma(self) -> Gaussian:
        return self.model.gaussian_over(self._field) if self._nearby is None else plain_gaussian(self._nearby)

    @cached_property
    def common(self) -> Gaussian:
        """Σt, for the library's own use."""
        return self._sigma.minus_diagonal(self._d)

    @cached_property
    def own_trace(self) -> Number:
        """The trace of Σt, for the library's own use."""
        return self._field.scalar(self.certificate.values["trace"])

    @cached_property
    def _own_glb(self) -> Number | None:
        """The glb falls short of its upper bound by as much as the trace does, over 1ᵀΣ1."""
        if self._glb_bounds is None:
            return None
        shortfall, upper = self._trace_bounds[1] - self.own_trace, self._glb_bounds[1]
        return upper - shortfall / self._field.scalar(self._sigma.total()) if shortfall else upper

    @cached_property
    def _trace_bounds(self) -> Bounds:
        if self.exact:
            return self.own_trace, self.own_trace
        claim = self.certificate.claim
        return self._field.number(claim["lower"]), self._field.number(claim["upper"])

    @cached_property
    def _glb_bounds(self) -> Bounds | None:
        if "glb" not in self.certificate.claim:
            return None
        (ends,) = self._field.numbers(self.certificate.claim["glb"])
        return ends[0], ends[-1]

    @cached_property
    def _reversal(self) -> tuple[Sequence[Symbol], Decomposition] | None:
        """The items whose reversal raises the glb, and the result once they are reversed."""
        found = better_reversal(self.model, self.certificate)
        return found and (found.items, Decomposition(found.model, found.certificate, self.digits))

    def _decimal(self, bounds: Bounds) -> Decimal | None:
        return proven_decimal(*bounds, self.digits)

    def _value(self, bounds: Bounds) -> list[Part]:
        """A number in full if it is known and short, and its proven digits."""
        (lower, upper), decimal = bounds, self._decimal(bounds)
        if decimal is None:
            return ["between ", lower, " and ", upper]
        if lower == upper and not isinstance(readable(lower, IN_PROSE), Rounded):
            if str(lower).lstrip("-").isdigit():
                return [lower]
            return [lower, " = " if lower.fraction() == decimal else " ≈ ", f"{decimal:g}"]
        return [f"≈ {decimal:g} ({counted(digit_count(decimal), 'proven digit')})"]

    def _summary(self) -> Document:
        name = "CMTFA" if self.constrained else "MTFA"
        document: Document = [
            Heading(f"{name}: " + ("the exact optimum" if self.exact else "proven bounds on the optimum")),
            Line("Minimum trace: ", *self._value(self._trace_bounds)),
            Line(
                f"Greatest lower bound to reliability{'' if self.constrained else ' (with d free)'}: ",
                *self._glb(),
            ),
        ]
        if self._reversal:
            items, turned = self._reversal
            document.append(
                Line("With ", *joined(map(Name, items)), " reversed, the glb is ", *turned._glb())
            )
        if isinstance(self.model, Covariance):
            document.append(Line("Variables used: ", *joined(map(Name, self.model.variables))))
        if self.exact:
            rank = "undecided, as rounding could change it" if self.rank is None else self.rank
            document += [Line("Rank of ", SIGMA_T, f": {rank}"), self._variances()]
        return document + [Line(note) for note in self.notes]

    def _glb(self) -> list[Part]:
        return self._value(self._glb_bounds) if self._glb_bounds else ["undefined, since ", TOTAL, " = 0"]

    def _variances(self) -> Line:
        table = beside([self.common.variances, self._d])
        return Line("Variances: ", Grid(self._field, table, self.model.variables, ["common", "unique (d)"]))

    def _proof(self) -> Document:
        if self.exact:
            return self._optimality()
        lower, upper = self._trace_bounds
        return [
            Line(
                "Upper bound: the decomposition ",
                SPLIT,
                " below is exactly feasible, so the minimum is at most ",
                upper,
                ". Its entries are near the optimal ones, but their digits are not proven.",
            ),
            self._variances(),
            Line(
                "Lower bound: the certificate holds a semidefinite Y that is feasible for the dual problem. "
                "By weak duality no feasible trace is below ",
                lower,
                ".",
            ),
        ]

    def _value_facts(self, key: str, own: Number | None, bounds: Bounds | None) -> dict[str, Any]:
        decimal = self._decimal(bounds) if bounds else None
        return {
            key: None if own is None else str(own),
            f"{key}_bounds": bounds and list(map(str, bounds)),
            f"{key}_decimal": None if decimal is None else f"{decimal:g}",
        }

    def _facts(self) -> dict[str, Any]:
        reversal = None
        if self._reversal:
            items, turned = self._reversal
            reversal = {
                "items": list(items),
                **turned._value_facts("glb", turned._own_glb, turned._glb_bounds),
            }
        return {
            "constrained": self.constrained,
            "exact": self.exact,
            **self._value_facts("trace", self.own_trace, self._trace_bounds),
            **self._value_facts("glb", self._own_glb, self._glb_bounds),
            "reversal": reversal,
            "rank": self.rank,
            "variables": list(self.model.variables),
            "d": [str(entry) for (entry,) in self._field.numbers(self._d)],
            "notes": list(self.notes),
        }

    def _optimality(self) -> Document:
        """The witness of the optimality theorem, in the second talk's terms."""
        field, dual, mu = self._field, self.certificate.witness["dual"], self.certificate.values["mu"]
        vectors: Matrix = dual["vectors"]
        columns = [f"v{k}" for k in range(vectors.height)]
        return [
            Line(
                "Feasible: ",
                SPLIT,
                " with D diagonal and non-negative" if self.constrained else " with D diagonal",
                ", and the certificate proves ",
                SIGMA_T,
                " semidefinite. Off the diagonal it equals Σ.",
            ),
            Line(
                "Optimal: let T have the columns ",
                Formula("√wₖ·vₖ", r"\sqrt{w_k}\,v_k"),
                " below. Then ",
                Formula("Σt·T = 0", r"\Sigma_t T = 0"),
                ", and row i of T has the squared norm ",
                Formula("1 + μᵢ", r"1 + \mu_i"),
                ", where μ is non-negative and is 0 outside I(D), the variables with d = 0."
                if self.constrained
                else ", where μ is 0.",
                " By the optimality theorem no feasible decomposition has a smaller trace.",
            ),
            Line("Weights w: ", Grid(field, dual["weights"].transposed(), None, columns)),
            Line(
                "Vectors: ",
                Grid(field, beside([vectors.transposed(), mu]), self.model.variables, [*columns, "μ"]),
            ),
        ]

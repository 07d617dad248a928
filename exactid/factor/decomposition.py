"""The result of minimum trace factor analysis: the optimum itself, or proven bounds on its value."""

from __future__ import annotations

from decimal import Decimal
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Heading, Line, Part
from exactid.display.numbers import IN_PROSE, Rounded, readable
from exactid.factor.digits import digit_count, proven_decimal
from exactid.fields import linear
from exactid.fields.field import Number
from exactid.inputs.names import counted
from exactid.inputs.squares import require_few_variables
from exactid.kernel.factor.gaussian import Gaussian
from exactid.kernel.matrix import Matrix, beside
from exactid.models.covariance import CovarianceModel
from exactid.results.certificate import Certificate
from exactid.results.result import Result

Bounds = tuple[Number, Number]

SIGMA_T = Formula("Σt", r"\Sigma_t")
SPLIT = Formula("Σ = Σt + D", r"\Sigma = \Sigma_t + D")
TOTAL = Formula("1ᵀΣ1", r"\mathbf{1}^\top \Sigma \mathbf{1}")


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
        self, model: CovarianceModel, certificate: Certificate, digits: int, rank: int | None = None
    ) -> None:
        """The certificate is of the kind "minimum-trace" or "trace-bounds". A formula may know the rank."""
        super().__init__([model], certificate)
        self.model, self.digits, self._known_rank = model, digits, rank
        self.exact: bool = certificate.claim["kind"] == "minimum-trace"
        self.constrained: bool = certificate.claim["constrained"]
        self._field, self._d = certificate.field, certificate.claim["d"]

    @property
    def notes(self) -> tuple[str, ...]:
        """How the input was read."""
        return self.model.notes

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
        return self._glb_at(self.own_trace).sympy() if self._total else None

    @cached_property
    def trace_bounds(self) -> tuple[Any, ...]:
        return tuple(end.sympy() for end in self._trace_bounds)

    @cached_property
    def glb_bounds(self) -> tuple[Any, ...] | None:
        return self._glb_bounds and tuple(end.sympy() for end in self._glb_bounds)

    @cached_property
    def rank(self) -> int | None:
        """The rank of the optimal Σt."""
        if not self.exact or self._known_rank is not None:
            return self._known_rank
        proof = self.certificate.witness["semidefinite"]
        if proof.keys() == {"dominant"}:
            # The kernel has shown that Σt is definite on the basis, and that the other rows depend on it.
            return len(proof["dominant"].get("basis", range(self.model.size)))
        return len(linear.rref(self._field, self.common.dense)[1])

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
        return self.model.gaussian_over(self._field)

    @cached_property
    def common(self) -> Gaussian:
        """Σt, for the library's own use."""
        return self._sigma.minus_diagonal(self._d)

    @cached_property
    def own_trace(self) -> Number:
        """The trace of Σt, for the library's own use."""
        return self._field.scalar(self.common.trace())

    @cached_property
    def _total(self) -> Number:
        return self._field.scalar(self._sigma.total())

    def _glb_at(self, trace: Number) -> Number:
        return 1 - (self._field.scalar(self._sigma.trace()) - trace) / self._total

    @cached_property
    def _trace_bounds(self) -> Bounds:
        if self.exact:
            return self.own_trace, self.own_trace
        claim = self.certificate.claim
        return self._field.number(claim["lower"]), self._field.number(claim["upper"])

    @cached_property
    def _glb_bounds(self) -> Bounds | None:
        lower, upper = self._trace_bounds
        return (self._glb_at(lower), self._glb_at(upper)) if self._total else None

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
        glb = self._value(self._glb_bounds) if self._glb_bounds else ["undefined, since ", TOTAL, " = 0"]
        document: Document = [
            Heading(f"{name}: " + ("the exact optimum" if self.exact else "proven bounds on the optimum")),
            Line("Minimum trace: ", *self._value(self._trace_bounds)),
            Line(
                "Greatest lower bound to reliability" + " (with d free)" * (not self.constrained) + ": ", *glb
            ),
        ]
        if self.exact:
            document += [Line("Rank of ", SIGMA_T, f": {self.rank}"), self._variances()]
        return document + [Line(note) for note in self.notes]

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

    def _facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"constrained": self.constrained, "exact": self.exact}
        own_glb = str(self._glb_at(self.own_trace)) if self._total else None
        for key, own, bounds in [
            ("trace", str(self.own_trace), self._trace_bounds),
            ("glb", own_glb, self._glb_bounds),
        ]:
            decimal = self._decimal(bounds) if bounds else None
            facts[key] = own
            facts[f"{key}_bounds"] = bounds and list(map(str, bounds))
            facts[f"{key}_decimal"] = None if decimal is None else f"{decimal:g}"
        return facts | {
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
                " with D diagonal" + " and non-negative" * self.constrained + ", and the certificate proves ",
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

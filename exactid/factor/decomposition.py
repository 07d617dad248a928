"""The least trace of a matrix of numbers: the optimum itself, or proven bounds on its value."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import ceil, log10
from typing import Any

from exactid.display.document import Document, Heading, Line, Name, joined
from exactid.display.numbers import enclosure
from exactid.display.prose import say
from exactid.factor.optimum import Problem
from exactid.factor.proven import Bounds, Proven, value_facts
from exactid.factor.rank import least_rank, rank_as_read, rounding_cushions, survives_rounding
from exactid.factor.reliability import Reliability
from exactid.factor.reversal import better_reversal
from exactid.factor.variances import VarianceTable
from exactid.factor.wording import split_proof
from exactid.fields.advice import advice
from exactid.fields.field import Number
from exactid.inputs.record import EXACT
from exactid.inputs.squares import require_few_variables
from exactid.kernel.factor.gaussian import Gaussian, plain_gaussian
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.reading import Symbol
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.splits import Structure

COEFFICIENT_DIGITS = 6


class Decomposition(Result):
    """An exactly feasible Σ = Σt + diag(d). `exact` says whether it is the optimum itself.

    `trace` and `glb` are its own values. `trace_bounds`, `glb_bounds` and `d_bounds` enclose those of the
    optimum, and `table` lists the variables. `rank` and the witness `T`, `mu` and `I_D` of the optimality
    theorem are None unless it is exact. With `weights`, each trace is the weighted one, and there is no glb.

    >>> import exactid as ex
    >>> result = ex.cmtfa([[1, .8, .8], [.8, 1, .5], [.8, .5, 1]])
    >>> result.exact, list(result.d), result.glb, result.rank
    (True, [0, 11/50, 11/50], 169/180, 2)
    >>> result.I_D, list(result.mu)
    ((0,), [39/25, 0, 0])
    """

    certificate: Certificate

    def __init__(
        self, problem: Problem, certificate: Certificate, digits: int, formula: Structure | None = None
    ) -> None:
        """The certificate is of the kind "minimum-trace" or "trace-bounds". A formula knows the rank."""
        super().__init__([problem.model], certificate)
        self.model = problem.model
        """The model of the covariance matrix Σ."""
        self.digits = digits
        """The number of digits that was asked for."""
        self._problem, self._formula = problem, formula
        self.exact: bool = certificate.claim["kind"] == "minimum-trace"
        """Whether this is the optimum itself, and not only a feasible point between proven bounds."""
        self.constrained = problem.constrained
        """True for CMTFA, which demands d ≥ 0, and False for MTFA."""
        self._field, self._d = certificate.field, certificate.claim["d"]
        self._nearby: Matrix | None = certificate.claim.get("nearby")

    @property
    def notes(self) -> tuple[str, ...]:
        """How the input was read."""
        if self._nearby is None:
            return self.model.notes
        return (
            *self.model.notes,
            "The matrix is singular, and rounding has left it just short of semidefinite. "
            f"The answer is for a semidefinite matrix within the rounding{advice(' (.nearby)')}.",
        )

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
        return Decomposition(
            self._problem._replace(model=as_read), self.certificate, self.digits, self._formula
        )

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
    def d_bounds(self) -> tuple[tuple[Any, Any], ...]:
        """A proven (lower, upper) for each unique variance of the optimum. They are equal if it is exact."""
        return tuple((lower.sympy(), upper.sympy()) for lower, upper in self._d_bounds)

    @cached_property
    def table(self) -> VarianceTable:
        """Every variable with its common and unique variance. It has `to_csv()` and `to_latex()`."""
        return VarianceTable(self.model.variables, self._variances, self._d_bounds, self.digits)

    @cached_property
    def heywood(self) -> tuple[Symbol, ...]:
        """The names of the variables whose unique variance is 0, as far as its bounds tell."""
        return self.table.heywood

    @cached_property
    def factors(self) -> int:
        """The number of factors that is proved: the optimal Σt has at least this rank."""
        if self.rank is not None:
            return self.rank
        lowered = self.common.minus_diagonal(self._radii)
        if self.rounded:
            lowered = lowered.minus_diagonal(self._field.matrix([[x] for x in rounding_cushions(self.model)]))
        return least_rank(self._field, lowered)

    @cached_property
    def loadings(self) -> Any:
        """The loadings of Σt on its principal axes, as a NumPy array of floats with `factors` columns."""
        require_few_variables("sigma_t, which has to be written out,", self.model.size)
        from exactid.search.semidefinite.axes import principal_loadings

        return principal_loadings(self._field, self.common.dense, self.factors)

    @cached_property
    def weights(self) -> Any:
        """The weights of the trace, as a column, or None if none were given."""
        weights = self.certificate.claim.get("weights")
        return None if weights is None else self._field.sympy(weights)

    @cached_property
    def alpha(self) -> Any:
        """Cronbach's alpha. It is None for a single variable, and where 1ᵀΣ1 = 0."""
        return self._reliability.alpha.sympy() if self._reliability.is_defined else None

    @cached_property
    def lambda_2(self) -> Any:
        """Guttman's λ₂, which lies between alpha and the glb. It is None where alpha is."""
        return self._reliability.lambda_2() if self._reliability.is_defined else None

    @cached_property
    def trace(self) -> Any:
        """The trace of `sigma_t`, which is weighted if there are `weights`."""
        return self.own_trace.sympy()

    @cached_property
    def glb(self) -> Any:
        """1 − Σdᵢ / 1ᵀΣ1, the greatest lower bound to reliability. None where 1ᵀΣ1 = 0, and with weights."""
        return self._glb and self._glb.own.sympy()

    @cached_property
    def trace_bounds(self) -> tuple[Any, ...]:
        """A proven (lower, upper) for the least trace."""
        return tuple(end.sympy() for end in self._trace.bounds)

    @cached_property
    def glb_bounds(self) -> tuple[Any, ...] | None:
        """A proven (lower, upper) for the glb, or None where there is no glb."""
        return self._glb and tuple(end.sympy() for end in self._glb.bounds)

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
        """Columns in the null space of Σt, such that row i has the squared norm μᵢ + 1 (or its weight)."""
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
        return all(value.shows_all_digits() for value in (self._trace, self._glb) if value)

    def missing_digits(self) -> int:
        """The further digits of the trace that enclose each dᵢ to 10^(−digits/3) of its variance."""
        widths = self._radii.times(2 * 10 ** ceil(self.digits / 3))
        if (self._sigma.variances - widths).negative_entry() is None:
            return 0
        pairs = zip(self._field.numbers(widths), self._variances, strict=True)
        worst = max((width / variance for (width,), variance in pairs if variance), default=self._field.zero)
        return ceil(2 * log10(ceil(enclosure(worst, 64)[1]))) + 1 if worst > 1 else 0

    @property
    def _radii(self) -> Matrix:
        """How far each dᵢ can be from the optimal one."""
        radii: Matrix | None = self.certificate.claim.get("d_radii")
        return Matrix.constant(self._field.ring, 0, self.model.size) if radii is None else radii

    @cached_property
    def _variances(self) -> list[Number]:
        return [variance for (variance,) in self._field.numbers(self._sigma.variances)]

    @cached_property
    def _d_bounds(self) -> list[Bounds]:
        """No feasible dᵢ exceeds its variance, and in CMTFA none is negative."""
        field, d = self._field, self._d
        if self.exact:
            return [(x, x) for (x,) in field.numbers(d)]
        ends = field.numbers(beside([d - self._radii, d + self._radii]))
        return [
            (max(lower, field.zero) if self.constrained else lower, min(upper, variance))
            for (lower, upper), variance in zip(ends, self._variances, strict=True)
        ]

    @cached_property
    def _reliability(self) -> Reliability:
        return Reliability(self._field, self._sigma)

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
    def _trace(self) -> Proven:
        own, claim, number = self.own_trace, self.certificate.claim, self._field.number
        bounds = (own, own) if self.exact else (number(claim["lower"]), number(claim["upper"]))
        return Proven(own, bounds, self.digits)

    @cached_property
    def _glb(self) -> Proven | None:
        """The glb falls short of its upper bound by as much as the trace does, over 1ᵀΣ1."""
        if "glb" not in self.certificate.claim:
            return None
        (ends,) = self._field.numbers(self.certificate.claim["glb"])
        shortfall, upper = self._trace.bounds[1] - self.own_trace, ends[-1]
        own = upper - shortfall / self._reliability.total if shortfall else upper
        return Proven(own, (ends[0], upper), self.digits)

    @cached_property
    def _reversal(self) -> tuple[Sequence[Symbol], Proven] | None:
        """The items whose reversal raises the glb, and the glb once they are reversed."""
        sigma = self._problem.sigma
        if self._problem.weights or self._d.is_zero() or not (found := better_reversal(self.model, sigma)):
            return None
        whole = self.model.field.scalar(sigma.trace())
        glb, lower, upper = (1 - (whole - x) / found.total for x in (self.own_trace, *self._trace.bounds))
        return found.items, Proven(glb, (lower, upper), self.digits)

    def _summary(self) -> Document:
        name, weighted = "CMTFA" if self.constrained else "MTFA", self._problem.weights
        document: Document = [
            Heading(f"{name}: " + ("the exact optimum" if self.exact else "proven bounds on the optimum")),
            Line(f"Minimum {'weighted ' if weighted else ''}trace: ", *self._trace.words(self._notation())),
        ]
        if not weighted:
            document += self._coefficients()
        doubt = " (undecided, as rounding could change it)" if self.exact else ""
        rank = f"at least {self.factors}{doubt}" if self.rank is None else self.rank
        document.append(say(f"Rank of $Σt$, the number of factors: {rank}"))
        return [*document, *self.table.on_screen(), *map(Line, self.notes)]

    def _coefficients(self) -> Document:
        notation = self._notation()
        glb = self._glb.words(notation) if self._glb else say("undefined, since $1ᵀΣ1 = 0$").parts
        lines: Document = [
            Line(f"Greatest lower bound to reliability{'' if self.constrained else ' (with d free)'}: ", *glb)
        ]
        if self._reliability.is_defined:
            alpha, second = self._reliability.decimals(min(self.digits, COEFFICIENT_DIGITS))
            lines.append(say(f"Cronbach's alpha: {alpha}; Guttman's $λ₂$: {second}"))
        if self._reversal:
            items, raised = joined(map(Name, self._reversal[0])), self._reversal[1].words(notation)
            lines.append(Line("With ", *items, " reversed, the glb is ", *raised))
        return lines

    def _proof(self) -> Document:
        return split_proof(self.certificate, self.model.variables, self.common.variances)

    def _facts(self) -> dict[str, Any]:
        reversal, reliability = None, self._reliability
        if self._reversal:
            items, glb = self._reversal
            reversal = {"items": list(items), **value_facts("glb", glb)}
        alpha, second = reliability.decimals(self.digits) if reliability.is_defined else (None, None)
        return {
            "constrained": self.constrained,
            "exact": self.exact,
            **value_facts("trace", self._trace),
            **value_facts("glb", self._glb),
            "reversal": reversal,
            "alpha_decimal": alpha,
            "lambda_2_decimal": second,
            "weights": self._problem.weights and [str(self._field.number(w)) for w in self._problem.weights],
            "rank": self.rank,
            "factors": self.factors,
            "variables": list(self.model.variables),
            "d": [str(entry) for (entry,) in self._field.numbers(self._d)],
            "d_bounds": [list(map(str, ends)) for ends in self._d_bounds],
            "heywood": list(self.heywood),
            "notes": list(self.notes),
        }

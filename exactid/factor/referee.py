"""Is a claimed Σt the minimum trace solution? Either answer is proved."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactid.factor.closed_form import closed_form
from exactid.factor.cmtfa import MAX_DIGITS, as_flag, decompose, require_star
from exactid.factor.decomposition import Decomposition
from exactid.factor.optimum import certify_optimum, semidefinite_witness
from exactid.factor.ruling import Ruling
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.lift import Block, Lifted, lift_tables
from exactid.inputs.squares import read_square
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import map_matrices
from exactid.kernel.theorem import Rejected
from exactid.models.covariance import Covariance, CovarianceModel, as_covariance_model, relative_error
from exactid.results.certificate import Certificate

FIRST_DIGITS = 12
LEAST_LAST_DIGITS = 200


def check_cmtfa(sigma: Any, sigma_t: Any, constrained: bool = True) -> Any:
    """Whether `sigma_t` is the CMTFA solution of `sigma`, or with `constrained=False` the MTFA solution.

    A yes has the optimality theorem's witness. A no names the first condition that fails, and proves it.
    Decimals are exact as written. With floats that carry rounding errors, a failure that those errors could
    explain is undecided. For a star with symbols, `sigma_t` may have them too.

    >>> import exactid as ex
    >>> alpha = [0.9, 0.3, 0.2]
    >>> verdict = ex.check_cmtfa(ex.Star(alpha), [[a * b for b in alpha] for a in alpha])
    >>> bool(verdict), verdict.condition, verdict.gap
    (False, 'minimal trace', 4/25)
    """
    constrained, model = as_flag(constrained), as_covariance_model(sigma)
    if model.field.parameters:
        from exactid.factor.symbolic import check_symbolic_claim

        return check_symbolic_claim(require_star(model), sigma_t, constrained)
    lifted = lift_claim(sigma_t, model)
    (candidate,) = lifted.matrices
    if lifted.field.parameters or lifted.field.imaginary:
        raise InputError(
            "sigma_t has a parameter or an entry that is not real; give real numbers, as sigma has"
        )
    if (size := candidate.height) != model.size:
        raise InputError(
            f"sigma_t is {size} × {size} but sigma is {model.size} × {model.size}; give matrices of one size"
        )
    field = model.field.join(lifted.field)
    noise = max(relative_error(lifted.lifting), relative_error(model.lifting))
    case = Case(model, field, field.embed(candidate, lifted.field), constrained, bool(noise))
    ruling = case.decide()
    if noise and ruling.verdict == "no":
        beyond = case.refute_beyond(noise)
        return case.undecided("no failure beyond rounding found", ruling) if beyond is None else beyond
    return ruling


def lift_claim(sigma_t: Any, model: CovarianceModel) -> Lifted:
    """A matrix, or a `Covariance` as `load` gives it, with its variables in the model's order."""
    if isinstance(sigma_t, Covariance):
        own = sigma_t.variables
        order = [own.index(name) for name in (model.variables if set(own) == set(model.variables) else own)]
        return Lifted(sigma_t.field, [sigma_t.sigma.take(order).columns(order)], [], sigma_t.lifting)
    block = Block("sigma_t", sigma_t)
    return lift_tables([block], [read_square(block, model.variables)], (), False)


class Case:
    """A claimed Σt, over a field that holds both it and Σ."""

    def __init__(
        self, model: CovarianceModel, field: Field, candidate: Matrix, constrained: bool, rounded: bool
    ) -> None:
        self.model, self.field, self.candidate = model, field, candidate
        self.constrained, self.rounded = constrained, rounded
        self.sigma = model.gaussian_over(field)
        self.d = self.sigma.variances - candidate.diagonal()
        self.trace = field.scalar(candidate.trace())

    def decide(self) -> Ruling:
        no_slack = [self.field.zero] * self.model.size
        if fault := self._changed_entry(no_slack) or self._negative_variance(no_slack):
            return self._ruling("not-trace-solution", fault)
        # The optimal d is unique, so a formula that gives this one spares the search for a witness.
        if self._formula and self._gap(self._formula) == 0 and self._has_own_d(self._formula):
            return self._accept(self._formula)
        if fault := self._negative_vector(self.candidate):
            return self._ruling("not-trace-solution", fault)
        for attempt, result in enumerate(self._approaches()):
            if self._gap(result) > 0:
                return self._improve(result)
            if result.exact:
                return self._accept(result)
            if attempt == 0 and (optimum := self._own_optimum()):
                return self._accept(optimum)
        return self.undecided("it is feasible, but neither a witness nor a smaller trace was found")

    def refute_beyond(self, noise: Fraction) -> Ruling | None:
        """A no that is too large to come from errors of this size, relative to the variances."""
        size, candidate = self.model.size, self.candidate
        slack = [abs(variance) * noise for (variance,) in self.field.numbers(self.sigma.variances)]
        cushion = self.field.matrix([[entry * 2 * size] for entry in slack])
        if fault := (
            self._changed_entry(slack)
            or self._negative_variance(slack)
            or self._negative_vector(
                (candidate + candidate.transposed()).times(Fraction(1, 2)) + cushion.as_diagonal()
            )
        ):
            return self._ruling("not-trace-solution", fault)
        result = self._formula or decompose(self.model, 2 * FIRST_DIGITS, self.constrained)
        return self._improve(result) if self._gap(result) > sum(slack) * 2 * size else None

    def undecided(self, reason: str, lifted: Ruling | None = None) -> Ruling:
        return Ruling(self.model, self.constrained, self.rounded, None, reason=reason, lifted=lifted)

    def _changed_entry(self, slack: list[Number]) -> dict[str, Any] | None:
        difference = self.candidate - self.sigma.minus_diagonal(self.d).dense
        for i in range(difference.height):
            for j, entry in sorted(self.field.entries(difference.take([i]))[0].items()):
                if abs(entry) > slack[i] + slack[j]:
                    return {"entry": (i, j)}
        return None

    def _negative_variance(self, slack: list[Number]) -> dict[str, Any] | None:
        if self.constrained:
            for i, (entry,) in enumerate(self.field.numbers(self.d)):
                if entry < -2 * slack[i]:
                    return {"variable": i}
        return None

    def _negative_vector(self, matrix: Matrix) -> dict[str, Any] | None:
        found = semidefinite_witness(self.field, matrix)
        return {"vector": self.field.matrix([found])} if isinstance(found, list) else None

    @cached_property
    def _formula(self) -> Decomposition | None:
        return closed_form(self.model, FIRST_DIGITS, self.constrained)

    def _approaches(self) -> Iterator[Decomposition]:
        """Feasible decompositions ever nearer the optimum. A claim with long entries can be nearer still."""
        longest = max(self.d.denominators).bit_length()
        digits, last = FIRST_DIGITS, min(max(LEAST_LAST_DIGITS, longest), MAX_DIGITS)
        yield self._formula or decompose(self.model, digits, self.constrained)
        while digits < last:
            digits = min(3 * digits, last)
            yield decompose(self.model, digits, self.constrained)

    def _gap(self, result: Decomposition) -> Number:
        return self.trace - result.own_trace

    def _has_own_d(self, result: Decomposition) -> bool:
        return self.field.embed(result.certificate.claim["d"], result.certificate.field).equals(self.d)

    def _own_optimum(self) -> Decomposition | None:
        """The claim as the optimum, if a dual witness is found in its null space."""
        from exactid.search.semidefinite import find_dual

        if (dual := find_dual(self.field, self.candidate, self.d, self.constrained)) is None:
            return None
        try:
            certificate = certify_optimum(self.model, self.field, self.d, *dual, self.constrained)
        except Rejected:
            return None
        return Decomposition(self.model, certificate, FIRST_DIGITS)

    def _accept(self, optimum: Decomposition) -> Ruling:
        return self._ruling("trace-solution", optimum.certificate.witness, optimum)

    def _improve(self, better: Decomposition) -> Ruling:
        certificate = better.certificate
        proof = (
            certificate.witness["semidefinite"]
            if better.exact
            else semidefinite_witness(certificate.field, better.common.dense)
        )
        return self._ruling(
            "not-trace-solution", {"better": {"d": certificate.claim["d"], "semidefinite": proof}}, better
        )

    def _ruling(self, kind: str, witness: Any, result: Decomposition | None = None) -> Ruling:
        """The witness is over the field of the result that it came from, if any."""
        field = self.field
        if result:
            source = result.certificate.field
            field = field.join(source)
            witness = map_matrices(witness, lambda matrix: field.embed(matrix, source))
        claim = {
            "kind": kind,
            "models": [self.model.claim(field)],
            "constrained": self.constrained,
            "sigma_t": field.embed(self.candidate, self.field),
        }
        return Ruling(self.model, self.constrained, self.rounded, Certificate(field, claim, witness), result)

"""The weighted trace Σwᵢ(Σt)ᵢᵢ, which is the plain trace once variable i is multiplied by rᵢ = √wᵢ.

Where the roots are too many to hold exactly, fractions just below them stand in. Lower weights give a lower
least trace, so that problem's dual still proves a bound.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor, isqrt
from typing import Any

from exactid.display.numbers import enclosure
from exactid.factor.proposals import Method, Task, embedded, outward
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, rational_root
from exactid.inputs.labels import align
from exactid.inputs.lift import Block, lift
from exactid.inputs.names import counted
from exactid.kernel.factor.bounds import dual_bound
from exactid.kernel.factor.gaussian import Gaussian, plain_gaussian
from exactid.kernel.factor.optimality import Objective
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.views import support
from exactid.models.covariance import CovarianceModel
from exactid.search.splits import Proposal

Weights = tuple[Fraction, ...]

# Roots are held exactly up to this many variables and this degree of their field.
FEW_VARIABLES, LOW_DEGREE = 12, 8
SPARE_DIGITS = 4
WEIGHTED = "Each trace is weighted by the given weights."


def read_weights(weights: Any, model: CovarianceModel) -> Weights | None:
    """A positive fraction for each variable. A dict or a Series is matched by name."""
    if weights is None:
        return None
    if isinstance(weights, Mapping) and (odd := set(map(str, weights)) ^ set(map(str, model.variables))):
        raise InputError(f"the weights must name each variable and nothing else; look at {min(odd)!r}")
    blocks, _ = align(
        [Block("weights", weights, 1)], [(None, "variables")], {"variables": model.variables}, True
    )
    lifted = lift(blocks, ())
    (numbers,) = lifted.field.numbers(lifted.matrices[0])
    if len(numbers) != model.size:
        raise InputError(
            f"{counted(len(numbers), 'weight')} for {counted(model.size, 'variable')}; give one for each"
        )
    fractions = []
    for name, number in zip(model.variables, numbers, strict=True):
        if (fraction := number.fraction()) is None or fraction <= 0:
            raise InputError(f"the weight of variable {name!r} is {number}; give a positive rational number")
        fractions.append(fraction)
    return tuple(fractions)


def weights_claim(field: Field, weights: Weights | None) -> dict[str, Matrix]:
    return {} if weights is None else {"weights": field.matrix([[w] for w in weights])}


def is_square(value: Fraction) -> bool:
    return all(isqrt(x) ** 2 == x for x in value.as_integer_ratio())


def exact_roots(field: Field, weights: Weights, degree: int) -> tuple[Field, list[Number]] | None:
    """The roots, if adjoining them multiplies the field's degree by at most `degree`."""
    classes = [Fraction(1)]
    for weight in set(weights):
        if not any(is_square(weight / known) for known in classes):
            classes += [weight * known for known in classes]
            if len(classes) > degree:
                return None
    roots = {weight: rational_root(weight) for weight in sorted(set(weights))}
    for root in roots.values():
        field = field.join(root.field)
    return field, [field.number(roots[weight]) for weight in weights]


def root_below(value: Fraction, digits: int) -> Fraction:
    """A binary fraction that falls short of the root by less than 10^−digits of it."""
    shift = max(
        digits * 10 // 3 + 3 + (value.denominator.bit_length() - value.numerator.bit_length()) // 2, 0
    )
    return Fraction(isqrt(floor(value * 4**shift)), 1 << shift)


def weighted_proposals(method: Method, task: Task, weights: Weights) -> Iterator[Proposal]:
    degree = LOW_DEGREE // task.field.degree if len(weights) <= FEW_VARIABLES else 1
    exact = exact_roots(task.field, weights, degree)
    field, roots = exact or (
        task.field,
        [task.field.number(root_below(w, task.digits + SPARE_DIGITS)) for w in weights],
    )
    sigma, r = embedded(task.sigma, task.field, field), field.matrix([[root] for root in roots])
    if sigma.plain:
        scaled = plain_gaussian((sigma.dense @ r.as_diagonal()).scale_rows(r))
    else:
        scaled = Gaussian(
            sigma.core, sigma.loadings @ r.as_diagonal(), sigma.extra.scale_rows(r).scale_rows(r)
        )
    for proposal in method(Task(field, scaled, task.constrained, task.digits, exact is not None)):
        wider = proposal.field
        back = unscaled(proposal, [wider.number(root) for root in roots])
        yield back if exact else as_bounds(back, task._replace(sigma=embedded(sigma, field, wider)), weights)


def unscaled(proposal: Proposal, roots: Sequence[Number]) -> Proposal:
    """The answer for Σ from that for RΣR. The dual becomes RYR, and Σt is R⁻¹ΣtR⁻¹ of the other."""
    field, witness = proposal.field, dict(proposal.witness)
    r, inverse = field.matrix([[x] for x in roots]), field.matrix([[x.inverse()] for x in roots])
    if "dual" in witness:
        witness["dual"] = {**witness["dual"], "vectors": witness["dual"]["vectors"] @ r.as_diagonal()}
    else:
        witness["vectors"] @= r.as_diagonal()
    d = proposal.d.scale_rows(inverse).scale_rows(inverse).reduced()
    proof = witness["semidefinite"] = dict(witness["semidefinite"])
    if "multiplier" in proof:
        latent = Matrix.constant(field.ring, 1, proof["multiplier"].height)
        r, inverse = stack([latent, r]), stack([latent, inverse])
        proof["multiplier"] @= inverse.as_diagonal()
    if "squares" in proof:
        proof["squares"] = {
            **proof["squares"],
            "vectors": proof["squares"]["vectors"] @ inverse.as_diagonal(),
        }
    if "dominant" in proof:
        form = proof["dominant"] = dict(proof["dominant"])
        basis = form.get("basis", range(r.height))
        inside = r.take(basis).as_diagonal()
        if "relations" in form:
            others = sorted(set(range(r.height)).difference(basis))
            form["relations"] = (form["relations"].scale_rows(inverse.take(others)) @ inside).reduced()
        form["congruence"] = form["congruence"] @ inside if "congruence" in form else inside
    return proposal._replace(d=d, witness=witness)


def as_bounds(proposal: Proposal, task: Task, weights: Weights) -> Proposal:
    """Bounds for the true weights, from an answer for ones just below them."""
    field, d, witness, bounds, _ = proposal
    sigma, digits = task.sigma, task.digits + SPARE_DIGITS
    objective = Objective(field.matrix([[w] for w in weights]), "")
    if bounds:
        lower, vectors = field.number(bounds[0]), witness["vectors"]
        if "squares" not in witness["semidefinite"]:
            d = shortened(field, sigma, d, 3 * digits + 30)
    else:
        squares = (enclosure(x, 8 * digits)[0] for (x,) in field.numbers(witness["dual"]["weights"]))
        scales = field.matrix([[root_below(max(x, Fraction()), 2 * digits)] for x in squares], 1)
        vectors = witness["dual"]["vectors"].scale_rows(scales)
        lower = field.scalar(dual_bound(sigma, vectors, task.constrained, objective))
    ends = outward(lower, field.scalar(objective.of(sigma.variances - d)), digits)
    return Proposal(field, d, {"semidefinite": witness["semidefinite"], "vectors": vectors}, ends)


def shortened(field: Field, sigma: Gaussian, d: Matrix, digits: int) -> Matrix:
    """Decimals just below d, since unrelated denominators would make the check slow. Zero rows of Σt stay."""
    common = sigma.variances - d
    entries = (
        outward(x, min(abs(x), y), digits)[0] if x and support(common, i) else x
        for i, ((x,), (y,)) in enumerate(zip(field.numbers(d), field.numbers(common), strict=True))
    )
    return field.matrix([[x] for x in entries])

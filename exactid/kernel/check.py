"""Check a whole certificate: {format, field, claim, witness}."""

from typing import Any

from exactid.kernel.factor.bounds import check_trace_bounds
from exactid.kernel.factor.candidates import check_not_solution, check_solution
from exactid.kernel.factor.optimality import check_indefinite, check_minimum_trace
from exactid.kernel.factor.star_theorem import (
    check_star_cases,
    check_star_counterexample,
    check_star_identities,
    check_star_theorem,
)
from exactid.kernel.factor.trace_cases import check_trace_cases
from exactid.kernel.processes.components import rule_for_densities
from exactid.kernel.processes.conditions import check_agreement_conditions, check_drop_conditions
from exactid.kernel.processes.density_distance import check_density_distance
from exactid.kernel.processes.dimension import check_minimal
from exactid.kernel.processes.distance import check_distance
from exactid.kernel.processes.distance_bounds import check_distance_bounds
from exactid.kernel.processes.equivalence import check_different, check_equivalent, check_relabelled
from exactid.kernel.processes.ergodicity import check_ergodic, check_stationary
from exactid.kernel.processes.identifiability import check_identifiable, check_twin
from exactid.kernel.processes.isolation import check_locally_identifiable
from exactid.kernel.processes.jacobian import check_independent_parameters
from exactid.kernel.processes.order import check_markov_order
from exactid.kernel.processes.realisation import check_smallest_hmm
from exactid.kernel.processes.rebasing import check_rebased
from exactid.kernel.processes.robust import robustly
from exactid.kernel.reading import read_list, read_object, read_ring
from exactid.kernel.spelling import FIELD_NOTES, spell_model
from exactid.kernel.terms import Product, plain_product
from exactid.kernel.theorem import Rejected, Rule, Theorem, chosen, require

FORMAT = 1

RULES: dict[str, Rule] = {
    "equivalent": check_equivalent,
    "relabelled": check_relabelled,
    "rebased": check_rebased,
    "different": check_different,
    "minimal": robustly(check_minimal),
    "ergodic": robustly(check_ergodic),
    "stationary": check_stationary,
    "identifiable": robustly(check_identifiable),
    "locally-identifiable": check_locally_identifiable,
    "twin": robustly(check_twin),
    "markov-order": robustly(check_markov_order),
    "smallest-hmm": robustly(check_smallest_hmm),
    "distance": check_distance,
    "distance-bounds": check_distance_bounds,
    "density-distance": check_density_distance,
    "agreement-conditions": check_agreement_conditions,
    "drop-conditions": check_drop_conditions,
    "independent-parameters": check_independent_parameters,
    "minimum-trace": check_minimum_trace,
    "trace-bounds": check_trace_bounds,
    "indefinite": check_indefinite,
    "trace-solution": check_solution,
    "not-trace-solution": check_not_solution,
    "trace-cases": check_trace_cases,
    "star-theorem": check_star_theorem,
    "star-identities": check_star_identities,
    "star-cases": check_star_cases,
    "star-counterexample": check_star_counterexample,
}


def check(certificate: Any, product: Product = plain_product) -> Theorem:
    """The theorem that a certificate proves. Raises `Rejected` if it proves none."""
    read_object(certificate, "the certificate", "format field claim witness")
    version, field, claim, witness = (certificate[key] for key in ("format", "field", "claim", "witness"))
    require(type(version) is int and version == FORMAT, f"this checker reads format {FORMAT} only")
    rule = chosen(RULES, claim.get("kind") if isinstance(claim, dict) else None, "the claim's kind")
    read_list(claim.get("models"), "the claim's list of models")
    rule = rule_for_densities(claim, rule)
    ring = read_ring(field, product)
    try:
        statement, values = rule(claim, witness, ring)
        notes = [line for key, note in FIELD_NOTES.items() if key in field for line in note(claim, ring)]
    except RecursionError:
        raise Rejected("the certificate is nested too deeply") from None
    return Theorem("\n".join([statement, *notes]), values)


def full_statement(certificate: Any, theorem: Theorem) -> str:
    """The statement of an accepted certificate, followed by the models that it is about."""
    ring = read_ring(certificate["field"], plain_product)
    models = enumerate(certificate["claim"]["models"], 1)
    return theorem.statement + "".join(spell_model(f"Model {n}", model, ring) for n, model in models)

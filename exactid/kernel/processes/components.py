"""Claims about densities, reduced to claims about the hidden Markov models that emit their components' names.

Distinct Gaussian laws are linearly independent, and so are distinct Poisson laws, rates of 0 included: their
generating functions are the exponentials of polynomials that differ by more than a constant. So are their
products over L steps. The law of L observations is the mixture of those products whose weights are the
probabilities of the words of names. So each of the two laws is a linear, one-to-one image of the other, and
the map commutes with the shift in time. It keeps equality, the rank of the Hankel matrix, and the number of
ergodic components.

With errors, the proofs for all models within the rounding use the names of groups. The components of such a
model each lie in one group, and naming the groups is a function of the process. A function cannot create a
difference, raise a dimension or destroy ergodicity, and independent images come from independent vectors.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from exactid.kernel.processes.classical import read_hmm
from exactid.kernel.processes.densities import (
    DENSITY_KEYS,
    Densities,
    group_names,
    require_one_family,
    spell_radii,
)
from exactid.kernel.processes.ergodicity import reached
from exactid.kernel.processes.robust import robustly, sure_edges, sure_entries, without
from exactid.kernel.processes.rounding import Rounding, spell_errors
from exactid.kernel.reading import read_list, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rule, Theorem, chosen, require

SAME_LAW = "give the observations the same law"
# A rival of the same type is one of the rivals that an hmm has, so `identifiable` carries over. A twin must
# itself be of the type.
CONCLUSIONS = {
    "equivalent": f"Models 1 and 2 {SAME_LAW}.",
    "relabelled": "Models 1 and 2 have the same start, transitions and states' densities, up to the order of "
    f"the states, and {SAME_LAW}.",
    "different": "Models 1 and 2 give the observations different laws, by step {length} at the latest.",
    "minimal": "The process of observations of model 1 has dimension {dimension}. Model 2 emits names.",
    "ergodic": "The process of observations of model 1 has {components} ergodic component(s).",
    "stationary": "The states of model 1 have the stationary laws below.",
    "identifiable": f"Model 1 is identifiable: all models of its type and number of states that {SAME_LAW} "
    "have its start, its transitions and its states' densities, up to the order of the states.",
    "twin": f"Model 1 is not identifiable. Model 2 has the same components, both {SAME_LAW}, and it is no "
    "relabelling.",
}
BY_NAMES = (
    "\nThis follows from the next statement, where each model stands for the hmm that emits the name of the "
    "component that it draws. A word of names is not an observable event, but distinct components are "
    "linearly independent, so the laws of the names and of the observations determine each other.\n"
)
BY_GROUPS = (
    "\nWhat is said of all models within the rounding holds for their observations too. {}, components "
    "that rounding may make equal share the name of the first of them."
)
RULES_FOR_GROUPS = ("single-state", "similarity", "blocks", "anchors", "kruskal")


def read_densities(claim: dict[str, Any], ring: Ring, count: int) -> list[Densities]:
    """The first models of a claim, with their errors."""
    models = claim["models"]
    errors = read_list(claim.get("errors", [None] * len(models)), "the errors", len(models))
    densities = [Densities(model, ring, item) for model, item in zip(models[:count], errors, strict=False)]
    require_one_family(densities)
    return densities


def rule_for_densities(claim: dict[str, Any], rule: Rule) -> Rule:
    """Only the rule for their distance reads densities itself. Other claims need this reduction."""
    first = next(iter(claim["models"]), None)
    has_densities = isinstance(first, dict) and first.get("type") in list(DENSITY_KEYS)
    return (
        partial(check_by_components, rule) if has_densities and claim["kind"] != "density-distance" else rule
    )


def check_by_components(rule: Rule, claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    kind = claim["kind"]
    conclusion = chosen(CONCLUSIONS, kind, "the kind of a claim about densities")
    models = read_densities(claim, ring, 1 if kind == "minimal" else len(claim["models"]))
    require(kind != "ergodic" or len(models) == 1, "a claim of ergodicity has one model of densities")
    if kind == "identifiable" and isinstance(witness, dict) and witness.get("rule") == "components":
        return Theorem(prove_by_components(claim, witness, models))
    if kind == "twin":
        require(all(m.components == models[0].components for m in models), "the twin has other components")
    others = list(claim["models"][len(models) :])
    as_read = [model.emitting_names() for model in models] + others
    reduced = {**claim, "models": as_read}
    if "errors" in claim:
        reduced["models"] = [*map(Densities.emitting_names, models, group_names(models)), *others]
        reduced["errors"] = [*map(Densities.errors_of_names, models), *claim["errors"][len(models) :]]
    if isinstance(witness, dict) and "robust" in witness:
        proof = witness["robust"]
        known = kind != "identifiable" or (isinstance(proof, dict) and proof.get("rule") in RULES_FOR_GROUPS)
        require(known, "this robust rule is not known to hold for densities")
        plain = rule({**without(claim, "errors"), "models": as_read}, without(witness, "robust"), ring)
        theorem = robustly(lambda *_: plain)(reduced, witness, ring)
    else:
        theorem = rule(reduced, witness, ring)
    conclusion = conclusion.format(**theorem.values, length=len(claim.get("word", ())))
    grouped = "In all that is said of words" if kind == "different" else "There"
    rounding = spell_radii(models) + BY_GROUPS.format(grouped) if "errors" in claim else ""
    return Theorem(conclusion + BY_NAMES + theorem.statement + rounding, theorem.values)


def prove_by_components(claim: dict[str, Any], witness: Any, models: Sequence[Densities]) -> str:
    """Each state has one component of its own, and can be reached.

    A rival with one component a state must draw all n of them, so it has one state for each. The names are
    then its states, and their law gives the start, and the transitions out of each state that is reached.
    """
    read_object(claim, "the claim", "kind models", "errors")
    read_object(witness, "the witness", "rule")
    require(len(models) == 1 and models[0].weights.width == 1, "there is not one model with no mixtures")
    model = models[0]
    process = read_hmm(model.emitting_names(group_names(models)[0]), model.ring)
    require(len(process.alphabet) == model.size, "two states may have the same component")
    rounding = Rounding(process, model.errors_of_names())
    surely = reached(sure_entries(rounding.parts[0])[0], sure_edges(rounding), set())
    require(len(surely) == model.size, "a state may be out of reach")
    statement = (
        "Model 1 is identifiable: every model of its type and number of states, with one component a state, "
        "that gives the observations the same law is a relabelling of it."
    )
    if "errors" in claim:
        statement += " Every model within the rounding of model 1 is identifiable in that sense."
        statement += spell_errors([rounding]) + spell_radii(models)
    return statement

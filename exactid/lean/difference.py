"""The claim `different`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from exactid.lean.assembly import Theorem
from exactid.lean.levels import found_levels, given_levels
from exactid.lean.model import Model
from exactid.lean.numbers import fraction
from exactid.lean.polynomials import Entry
from exactid.lean.process import AS_READ, Pair
from exactid.lean.rounding import survives
from exactid.lean.scope import Claim, Scope, conjunction
from exactid.lean.subspaces import blocks, past, times_column
from exactid.lean.text import COMPUTE, call, listed


def different(certificate: Mapping[str, Any], native: bool) -> Theorem:
    pair, claim = Pair(certificate, native), certificate["claim"]
    numbers, word = pair.numbers, pair.word(claim["word"])
    point = [fraction(value) for value in claim.get("point", [])]
    scope = replace(pair.scope, point=point)
    pair.witness.lemmas.append("Proofs.Words")

    def weight(model: Model, scope: Scope) -> Entry:
        [value] = times_column(numbers, [past(numbers, model.form, word)], model.form.final)
        return value if scope.point is None else numbers.at(point, value)

    def equation(model: Model, scope: Scope) -> str:
        return f"{model.weight(scope)} {listed(word)} = {numbers.term(weight(model, scope))}"

    def weighs(model: Model, scope: Scope) -> str:
        value = numbers.data(weight(model, scope))
        return f"(Automaton.Gives.value {model.gives(scope)} holds {listed(word)} {value} (by compute))"

    first, second = pair.models
    values = [weight(first, scope), weight(second, scope)]
    gap = numbers.reduced(values[0] - values[1])
    # With no gap there is no inverse, and Lean refuses the proof.
    witness = " ".join(map(numbers.data, [*values, numbers.inverse(gap) if gap != 0 else gap]))
    unequal = " ≠ ".join(f"{model.weight(scope)} {listed(word)}" for model in pair.models)
    differ = Claim(
        " ∧\n    ".join([equation(first, scope), equation(second, scope), unequal]),
        [
            f"have left := {weighs(first, scope)}",
            f"have right := {weighs(second, scope)}",
            f"have gap := Setting.Holds.differ holds {witness} (by compute)",
            "exact ⟨left, right, fun same => gap (left.symm.trans (same.trans right))⟩",
        ],
    )
    claims, summary = pair.validity(), "Both models are valid, and they give one word different weights."
    if point:
        general = [Claim(equation(m, pair.scope), [f"exact {weighs(m, pair.scope)}"]) for m in pair.models]
        claims.append(pair.scope.everywhere(conjunction(general)))
        claims += pair.validity(point) + pair.defined_at(point)
    claims.append(scope.everywhere(differ))
    if claim["shortest"] and word:
        claims.append(shorter_words(pair, certificate["witness"], word))
        summary += " They agree on every shorter word."
    if "errors" not in claim:
        return pair.theorem(summary, claims)
    ordered = Scope(numbers, ordered=True, point=point)
    rounded = survives(pair, claim["errors"], ordered, listed(word), lambda model: weighs(model, ordered))
    if rounded is None:
        return replace(pair.theorem(summary, claims), caveat=AS_READ)
    summary += " Any two models within their roundings differ on that word."
    return pair.theorem(summary, [*claims, rounded], ["Definitions.Rounding"])


def shorter_words(pair: Pair, given: Mapping[str, Any] | None, word: Sequence[str]) -> Claim:
    numbers, witness, top = pair.numbers, pair.witness, len(word) - 1
    basis, levels, reduced = (
        found_levels(numbers, pair.forms, len(word))
        if given is None
        else given_levels(numbers, pair.forms, given, len(word))
    )
    known = sum(level < top for level in levels)
    common = witness.form(
        "common", replace(reduced, moves=[[row[:known] for row in move] for move in reduced.moves])
    )
    bases = pair.bases(blocks(pair.forms, basis))
    witness.lemmas.append("Proofs.Levels")

    def proof(scope: Scope) -> str:
        def side(model: Model, name: str) -> str:
            data = model.form.automaton, name, common.term, listed(levels), top, known
            same = call("ProductTest.Sound.byLevels", pair.products(scope), *data, COMPUTE, "word short")
            return f"(({model.gives(scope)} word).trans {same})"

        first, second = map(side, pair.models, bases)
        return f"Eq.trans\n      {first}\n      {second}.symm"

    return pair.agreement(proof, below=len(word))

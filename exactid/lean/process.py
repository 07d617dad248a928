"""What the claims about processes share: their models, their validity, and proofs that weights agree."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from flint import fmpq

from exactid.fields.errors import InputError
from exactid.kernel.reading import matrices_in
from exactid.lean.assembly import Theorem
from exactid.lean.classical import HMM, Automaton, Mealy
from exactid.lean.forms import LARGE, Form, Witness
from exactid.lean.model import Model
from exactid.lean.numbers import Matrix, Numbers, require_size
from exactid.lean.quantum.models import Kraus, Walk
from exactid.lean.scope import LEMMAS, Claim, Scope, bullet, conjunction, legend, tactics, values
from exactid.lean.text import COMPUTE, call, listed, symbol_names

MODELS: dict[str, Callable[[str, Mapping[str, Any], list[str], Witness], Model]] = {
    "hmm": HMM,
    "mealy": Mealy,
    "automaton": Automaton,
    "quantum-walk": Walk,
    "quantum-hmm": Kraus,
}
AS_READ = "The theorem is about the numbers as they stand, and leaves out the claim about their rounding."


class Pair:
    """The two models of a claim, and the witness that is being written for it."""

    def __init__(self, certificate: Mapping[str, Any], native: bool) -> None:
        claim = certificate["claim"]
        self.numbers = Numbers(certificate)
        self.witness = Witness(self.numbers, native)
        self.witness.lemmas += LEMMAS
        self.witness.pieces.append(values(self.numbers))
        sources = [item["source"] for item in claim.get("errors", []) if item and "source" in item]
        for model in [*claim["models"], *sources]:
            if model["type"] not in MODELS:
                raise InputError(f"Lean has no model of type {model['type']!r}; it has {', '.join(MODELS)}")
        symbols = [symbol for model in [*claim["models"], *sources] for symbol in model["alphabet"]]
        self.names = symbol_names([*symbols, *claim.get("word", [])])
        self.models: list[Model] = []
        for name, data in zip(["first", "second"], claim["models"], strict=True):
            self.add(name, data)
        self.forms = [model.form for model in self.models]
        large = any(len([*form.entries()]) >= LARGE for form in self.forms)
        self.witness.packed = self.numbers.is_rational and large
        self.scope = Scope(self.numbers, imaginary=self.numbers.imaginary and self.uses_i(certificate))

    def uses_i(self, certificate: Mapping[str, Any]) -> bool:
        matrices = map(self.numbers.matrix, matrices_in(certificate["witness"]))
        given = (x for matrix in matrices for row in matrix for x in row)
        return 1 in self.numbers.used(given) or any(1 in model.variables for model in self.models)

    def add(self, name: str, data: Mapping[str, Any]) -> Model:
        self.models.append(MODELS[data["type"]](name, data, self.word(data["alphabet"]), self.witness))
        return self.models[-1]

    def word(self, symbols: Sequence[Any]) -> list[str]:
        return [self.names[json.dumps(symbol)] for symbol in symbols]

    def validity(self, point: Sequence[fmpq] | None = None) -> list[Claim]:
        return [model.valid(Scope(self.numbers, ordered=True, point=point)) for model in self.models]

    def defined_at(self, point: Sequence[fmpq]) -> list[Claim]:
        """That no divisor of a model is 0 at the point, if there is any."""
        scope = Scope(self.numbers, point=point)
        facts = [
            f"{self.numbers.term(divisor)} ≠ 0" for divisor in self.numbers.divisors[: self.numbers.claimed]
        ]
        proof = f"exact ⟨{', '.join(scope.divisors)}⟩" if len(facts) > 1 else "exact divisor0"
        return [scope.everywhere(Claim(scope.named(" ∧ ".join(facts)), [proof]))] if facts else []

    def bases(self, blocks: Sequence[Matrix]) -> list[str]:
        """Defines each model's rows of a basis."""
        return [
            self.witness.define(f"{model.name}.basis", "Matrix Number", self.witness.matrix(block))
            for model, block in zip(self.models, blocks, strict=True)
        ]

    def products(self, scope: Scope) -> str:
        """A proof that some test of matrix products is sound."""
        if self.witness.packed:
            self.witness.lemmas.append("Proofs.Packed")
            return f"(Packed.multiplying {scope.x})"
        return "(Setting.Holds.multiplying holds)"

    def reduces(self, scope: Scope, form: Form, basis: str, reduced: Form, graded: bool) -> str:
        """A proof that the two have the same weights."""
        self.witness.lemmas.append("Proofs.Graded" if graded else "Proofs.Reduction")
        test = self.products(scope)
        if graded:
            return call("ProductTest.Sound.graded", test, "holds", form.term, basis, reduced.term, COMPUTE)
        require_size(len(form.alphabet) * len(form.initial) ** 2)
        return call("ProductTest.Sound.bySymbols", test, form.automaton, basis, reduced.automaton, COMPUTE)

    def equation(self, scope: Scope) -> str:
        return " = ".join(f"{model.weight(scope)} word" for model in self.models)

    def agreement(self, proof: Callable[[Scope], str], below: int | None = None) -> Claim:
        """That the models give each word one weight, or each word that is `short`, of a length below that."""
        scope = self.scope
        condition, introduced = ("", "word") if below is None else (f"word.length < {below} → ", "word short")
        has_own_divisors = len(self.numbers.divisors) > self.numbers.claimed
        lines = self.by_continuity(proof) if has_own_divisors else [f"exact {proof(scope)}"]
        statement = f"∀ word : List String, {condition}{self.equation(scope)}"
        return scope.everywhere(Claim(statement, [f"intro {introduced}", *lines]))

    def by_continuity(self, proof: Callable[[Scope], str]) -> list[str]:
        """The proof holds where the witness's own divisors are not 0. Continuity gives the rest."""
        self.witness.lemmas.append("Proofs.Continuity")
        scope = self.scope
        generic = replace(scope, function="near", extra=True)
        good = replace(scope, point=self.good_point(), extra=True)
        first, second = (self.regular(model, scope) for model in self.models)
        divisors = listed(map(self.numbers.data, self.numbers.divisors))
        return [
            *first,
            *second,
            f"have good : AllNonzero (prepend {listed(scope.constants)} {good.z}) {divisors} := by",
            *(f"  {line}" for line in [*good.facts(), f"exact {all_nonzero(good)}"]),
            "refine Regular.same (firstRegular word) (secondRegular word) ((AllNonzero.near good).imp ?_)",
            f"intro near {all_nonzero(generic, '_')}",
            *generic.facts(),
            f"exact {proof(generic)}",
        ]

    def regular(self, model: Model, scope: Scope) -> list[str]:
        """Tactics that show each word's weight to be a rational function near the scope's parameters."""
        nearby = replace(scope, point=None, function="near")
        divisors = listed(map(self.numbers.data, self.numbers.divisors[: self.numbers.claimed]))
        inner = [f"intro near {all_nonzero(nearby, '_')}", *nearby.facts(), f"exact {model.gives(nearby)}"]
        weight = f"fun near => {model.weight(nearby)}"
        return [
            f"have {model.name}Regular : ∀ word, Regular {scope.z} {weight} word := by",
            f"  refine Regular.weight (A := {model.form.automaton}) (constants := {listed(scope.constants)})",
            f"    (size := {self.numbers.size}) (divisors := {divisors})",
            f"    (weight := {weight}) {all_nonzero(scope)} ?_",
            *(f"  {line}" for line in bullet(inner)),
        ]

    def good_point(self) -> list[fmpq]:
        """One where no divisor is 0. Few are not."""
        draw, size = random.Random(0).randrange, 2
        while True:
            point = [fmpq(draw(size)) for _ in self.numbers.parameters]
            if all(self.numbers.at(point, divisor) != 0 for divisor in self.numbers.divisors):
                return point
            size *= 2

    def theorem(self, summary: str, claims: Sequence[Claim], definitions: Sequence[str] = ()) -> Theorem:
        claim = conjunction(claims, " ∧\n  ")
        return Theorem(
            summary=summary,
            definitions=[*(part for model in self.models for part in model.definitions), *definitions],
            models="\n\n".join([*legend(self.numbers), *(model.source for model in self.models)]),
            statement=claim.statement,
            lemmas=list(dict.fromkeys(self.witness.lemmas)),
            witness="\n\n".join(self.witness.pieces),
            proof=tactics(claim.proof),
            native=self.witness.native,
        )


def all_nonzero(scope: Scope, last: str = "trivial") -> str:
    """The proof of `AllNonzero` for the scope's divisors, or a pattern for it."""
    return f"⟨{', '.join([*scope.divisors, last])}⟩" if scope.divisors else last

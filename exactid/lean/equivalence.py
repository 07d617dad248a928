"""The claims `equivalent` and `relabelled`."""

from collections.abc import Mapping, Sequence
from typing import Any

from exactid.kernel.reading import read_indices
from exactid.lean.assembly import Theorem
from exactid.lean.classical import HMM, Automaton, Mealy
from exactid.lean.model import Model
from exactid.lean.numbers import Matrix, transposed
from exactid.lean.process import Pair
from exactid.lean.scope import Claim, Scope
from exactid.lean.subspaces import blocks, quotient
from exactid.lean.text import call, listed


def equivalent(certificate: Mapping[str, Any], native: bool) -> Theorem:
    pair, given = Pair(certificate, native), certificate["witness"]
    numbers, witness, graded = pair.numbers, pair.witness, given["graded"]
    basis = numbers.matrix(given["basis"])
    upper, lower = blocks(pair.forms, basis)
    bases: Sequence[str | None]
    if witness.packed and (inverse := monomial_inverse(upper)):
        # The common reduction is the first model in another order, which halves the work.
        common, direct = pair.forms[0], numbers.multiply(lower, inverse)
        bases = [None, witness.define("basis", "Matrix Number", witness.matrix(direct))]
    else:
        found = quotient(numbers, pair.forms, basis, numbers.matrix(given["dual"]), graded)
        common, bases = witness.form("common", found), pair.bases([upper, lower])

    def proof(scope: Scope) -> str:
        def side(model: Model, name: str | None) -> str:
            if name is None:
                return model.gives(scope)
            same = pair.reduces(scope, model.form, name, common, graded)
            return call("Automaton.Gives.trans", model.gives(scope), same)

        first, second = map(side, pair.models, bases)
        return f"Automaton.Gives.same\n      {first}\n      {second} word"

    summary = "Both models are valid, and they give every word the same weight."
    return pair.theorem(summary, [*pair.validity(), pair.agreement(proof)])


def monomial_inverse(matrix: Matrix) -> Matrix | None:
    """The inverse, if each row and each column has just one entry that is not 0."""
    columns = transposed(matrix)
    if any(sum(x != 0 for x in line) != 1 for line in (*matrix, *columns)):
        return None
    return [[x if x == 0 else 1 / x for x in column] for column in columns]


def relabelled(certificate: Mapping[str, Any], native: bool) -> Theorem:
    pair = Pair(certificate, native)
    scope, (first, second) = pair.scope, pair.models
    size = len(first.form.initial)
    if not isinstance(first, HMM | Mealy | Automaton) or not isinstance(second, type(first)):
        raise ValueError("only two classical models of one type can be relabelled")
    if len(second.form.initial) != size:
        raise ValueError("the models differ in size")
    places = read_indices(certificate["witness"], "the permutation", size, size)
    order = pair.witness.define("order", "List Nat", listed(places))
    terms = [model.term(scope) for model in pair.models]
    meanings = [model.meaning(scope) for model in pair.models]
    if isinstance(first, Mealy):
        terms = [f"{term}.automaton" for term in terms]
        meanings = [f"((congrArg Mealy.automaton {m}).trans (Mealy.automaton_map ..))" for m in meanings]

    def moves(what: str, part: str) -> str:
        return f"Moves{what} {size} place " + " ".join(f"({term}.{part})" for term in terms)

    if isinstance(first, HMM):
        fixed, step = [moves("Row", "startprob"), moves("Matrix", "transmat")], moves("Row", "emits symbol")
        lemma, part = f"relabelsHMM {pair.products(scope)} holds", "Proofs.RelabelledHMM"
    else:
        fixed, step = [moves("Row", "initial"), moves("Row", "final")], moves("Matrix", "step symbol")
        lemma, part = f"relabels {pair.products(scope)}", "Proofs.Relabelling"
    facts = [*fixed, f"∀ symbol, {step}"]
    pair.witness.lemmas.append(part)
    permutes = " ∧\n      ".join([f"∃ place : Nat → Nat, IsPermutation {size} place", *facts])
    claim = Claim(
        f"({permutes}) ∧\n    ∀ word : List String, {pair.equation(scope)}",
        [f"exact ProductTest.Sound.{lemma} {' '.join(meanings)} {size} ({order}.getD · 0) (by compute)"],
    )
    summary = "Both models are valid, differ only in the order of their states, and are equivalent."
    return pair.theorem(summary, [*pair.validity(), scope.everywhere(claim)], ["Definitions.Relabelling"])

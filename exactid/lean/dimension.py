"""The claim `minimal`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from flint import fmpq

from exactid.fields.errors import InputError
from exactid.kernel.reading import read_indices, read_integer
from exactid.lean.assembly import Theorem
from exactid.lean.classical import Automaton
from exactid.lean.forms import Form
from exactid.lean.model import open_signs
from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, fraction, transposed
from exactid.lean.process import AS_READ, Pair
from exactid.lean.scope import Claim, Scope
from exactid.lean.subspaces import future, left_quotient, past, quotient
from exactid.lean.text import COMPUTE, call, listed, stacked


def minimal(certificate: Mapping[str, Any], native: bool) -> Theorem:
    pair, given = Pair(certificate, native), certificate["witness"]
    size = len(pair.forms[1].initial)
    if not isinstance(pair.models[1], Automaton):
        raise ValueError("the second model is not an automaton")
    if "mixtures" in given["minor"]:
        raise InputError(
            f"Lean needs the exact inverse of a minor, and {size:,} states are too many for that"
        )
    claims = [*pair.validity(), same_weights(pair, given["reductions"]), lower_bound(pair, given["minor"])]
    summary = (
        f"The first model is valid, and has dimension {size}. The second has that many states and gives "
        "every word the same weight, and no automaton with fewer does, over any field that holds the numbers."
    )
    if pair.numbers.parameters:
        summary += " That none does holds outside the zeros of a non-zero polynomial in the parameters."
    if "interior" in given:
        claims += interior(pair, [fraction(value) for value in given["interior"]])
    theorem = pair.theorem(summary, claims, ["Definitions.Polynomial"] if pair.numbers.parameters else [])
    return replace(theorem, caveat=AS_READ) if "errors" in certificate["claim"] else theorem


def same_weights(pair: Pair, reductions: Sequence[Mapping[str, Any]]) -> Claim:
    """Follow the reductions from the first model. The identity matrix then leads to the second."""
    numbers, witness, (form, last) = pair.numbers, pair.witness, pair.forms
    steps: list[tuple[Form, str, Form, bool, bool]] = []
    for count, step in enumerate(reductions, 1):
        basis, dual, graded = numbers.matrix(step["basis"]), numbers.matrix(step["dual"]), step["graded"]
        found = (
            left_quotient(numbers, form, basis, dual, graded)
            if step["left"]
            else quotient(numbers, [form], basis, dual, graded)
        )
        reduced = witness.form(f"reduced{count}", found)
        name = witness.define(f"basis{count}", "Matrix Number", witness.matrix(basis))
        steps.append((form, name, reduced, graded, step["left"]))
        form = reduced
    steps.append((form, identity(pair), last, False, False))

    def proof(scope: Scope) -> str:
        gives = pair.models[0].gives(scope)
        for source, name, target, graded, left in steps:
            if left:  # That is a reduction from the right, in the other direction.
                same = call("Automaton.SameWeights.symm", pair.reduces(scope, target, name, source, graded))
            else:
                same = pair.reduces(scope, source, name, target, graded)
            gives = f"(Automaton.Gives.trans {gives}\n      {same})"
        return f"Automaton.Gives.same {gives} {pair.models[1].gives(scope)} word"

    return pair.agreement(proof)


def identity(pair: Pair) -> str:
    pair.witness.lemmas.append("Proofs.Units")
    return f"(units {len(pair.forms[1].initial)} id)"


def lower_bound(pair: Pair, minor: Mapping[str, Any]) -> Claim:
    """The certificate's inverse is modular, so Lean gets an exact one."""
    numbers, witness, model = pair.numbers, pair.witness, pair.models[1]
    point = [fmpq(read_integer(value, "the point")) for value in minor["point"]]
    form, size, scope = model.form, len(model.form.initial), replace(pair.scope, point=point)
    prefixes, suffixes = (
        [[form.alphabet[k] for k in read_indices(word, "a word", len(form.alphabet))] for word in minor[key]]
        for key in ("prefixes", "suffixes")
    )
    gives = model.gives(scope)
    if point:
        form = witness.form("atPoint", form.mapped(lambda entry: numbers.at(point, entry)))
        gives = (
            f"(Automaton.Gives.trans {gives} {pair.reduces(scope, model.form, identity(pair), form, False)})"
        )
    futures = transposed([future(numbers, form, word) for word in suffixes])
    hankel = numbers.multiply([past(numbers, form, word) for word in prefixes], futures)
    inverse = witness.define(
        "minorInverse", "Matrix Number", stacked(map(witness.row, inverted(numbers, hankel)))
    )
    words = " ".join(listed(map(listed, words)) for words in (prefixes, suffixes))
    inverts = "have identity := " + call(
        "ProductTest.Sound.inverts", pair.products(scope), gives, inverse, words, COMPUTE
    )

    def rivals(scope: Scope) -> str:
        return (
            "∀ (rival : Automaton K) (states : Nat), rival.HasStates states →\n      "
            f"(∀ word, rival.weight word = {model.weight(scope)} word) → {size} ≤ states"
        )

    if not point:
        witness.lemmas.append("Proofs.Dimension")
        proof = "exact fun rival states size same => IsIdentity.le identity (size.factors same ..)"
        return scope.everywhere(Claim(rivals(scope), [inverts, proof]))
    witness.lemmas.append("Proofs.GenericDimension")
    names, nearby = " ".join(numbers.parameters), replace(pair.scope, function="near")
    statement = (
        f"∃ polynomial, IsPolynomial polynomial ∧ "
        f"polynomial (({listed(scope.parameters)} : List K).getD · 0) ≠ 0 ∧\n    "
        f"∀ {names} : K, polynomial ({listed(numbers.parameters)}.getD · 0) ≠ 0 →\n    {rivals(pair.scope)}"
    )
    lines = [
        inverts,
        *pair.regular(model, scope),
        "have ⟨polynomial, form, nonzero, bound⟩ :=",
        f"  IsIdentity.near (a := {scope.z}) (weight := fun near => {model.weight(nearby)})",
        "    identity secondRegular",
        f"exact ⟨polynomial, form, nonzero, fun {names} => bound {pair.scope.z}⟩",
    ]
    return scope.everywhere(Claim(statement, lines))


def inverted(numbers: Numbers, matrix: Matrix) -> Matrix:
    """By Gauss and Jordan."""
    size = len(matrix)
    rows = [[*row, *(ONE if i == j else ZERO for j in range(size))] for i, row in enumerate(matrix)]
    for k in range(size):
        pivot = next((i for i in range(k, size) if rows[i][k] != 0), None)
        if pivot is None:
            raise ValueError("the minor is singular")
        rows[k], rows[pivot] = rows[pivot], rows[k]
        scale = numbers.inverse(rows[k][k])
        unit = [numbers.reduced(scale * x) for x in rows[k]]
        rows = [[numbers.reduced(x - row[k] * y) for x, y in zip(row, unit, strict=True)] for row in rows]
        rows[k] = unit
    return [row[size:] for row in rows]


def interior(pair: Pair, point: list[fmpq]) -> list[Claim]:
    """What the validity of the first model assumes holds strictly at the point, and so near it."""
    numbers, scope = pair.numbers, Scope(pair.numbers, ordered=True, point=point)
    signs = open_signs(numbers, pair.models[0].signs)
    pair.witness.lemmas.append("Proofs.Sign")
    data = pair.witness.define("openSigns", "List Number", pair.witness.row(signs))
    claim = Claim(
        scope.named(f"∀ entry ∈ ({listed(map(numbers.term, signs))} : List R), 0 < entry"),
        [f"exact Setting.allPositive holds inside {data} (by compute)"],
    )
    return [*pair.defined_at(point), *([scope.everywhere(claim)] if signs else [])]

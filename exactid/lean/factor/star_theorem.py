"""The star theorem. The library proves it for every length at once, so it needs no witness."""

from collections.abc import Mapping
from typing import Any

from exactid.lean.assembly import Theorem

STATEMENT = """\
∀ (R : Type) [OrderedField R] (constrained : Bool) (n : Nat) (α : Nat → R), Loadings n α →
    -- The dominant case, and its boundary.
    (∀ k < n, 0 ≤ margin n α k → OnlySolution constrained n (star α) (dominated n α k) ∧
      trace n (dominated n α k) = sum n (fun i => α i * α i) - margin n α k ^ 2) ∧
    -- The non-dominant case.
    ((∀ k < n, margin n α k ≤ 0) → OnlySolution constrained n (star α) (rankOne α) ∧
      trace n (rankOne α) = sum n fun i => α i * α i) ∧
    -- The dominance condition.
    (Solution constrained n (star α) (rankOne α) ↔ ∀ k < n, margin n α k ≤ 0)"""
PROOF = """\
fun _ _ _ _ _ loadings =>
  ⟨fun _ hk wide => ⟨star_dominant loadings hk wide, trace_dominated hk⟩,
   fun narrow => ⟨star_nondominant loadings narrow, rfl⟩,
   rankOne_solution_iff loadings⟩"""


def star_theorem(certificate: Mapping[str, Any], native: bool) -> Theorem:
    if certificate["claim"]["models"] != []:
        raise ValueError("the star theorem has no models")
    return Theorem(
        summary="For every n and all loadings from -1 to 1, in any ordered field, a star has exactly one "
        "decomposition of least trace, with or without d >= 0. Its common part is alpha alpha' if and only "
        "if no loading is larger in size than all the others together.",
        definitions=["Definitions.Factor.Dominance"],
        models="-- There are none: the theorem is about every star.\nopen Factor",
        statement=STATEMENT,
        lemmas=["Proofs.Factor.StarTheorem"],
        witness="-- None is needed.",
        proof=PROOF,
    )

import Proofs.RationalLaw
import Proofs.Sign
/-! ## Laws with θ or parameters -/
open Lean.Grind Std
variable {R : Type} [OrderedField R] {x : Nat → R} {S : Setting} {I : Interval}

/-- Tells most polynomials apart quickly. -/
def Poly.fingerprint : Poly → Nat
  | zero => 0
  | const c => c.natAbs
  | step low high => 3 * low.fingerprint + 7 * high.fingerprint

/-- The entries in `assumed` hold a parameter, and the statement assumes their signs. -/
def Setting.isLaw (S : Setting) (I : Interval) (assumed row : List Number) : Bool :=
  S.equal (row.foldr (· + ·) 0) 1 && row.all fun a => S.isNonneg I a ||
    assumed.any fun b => Nat.beq a.expand.top.fingerprint b.expand.top.fingerprint && S.equal a b

theorem Setting.Holds.laws (holds : S.Holds x) (inside : I.Holds x) (assumed : List Number)
    (signs : ∀ p ∈ assumed.map (Number.eval x), 0 ≤ p) : IsLawTest (S.isLaw I assumed) x := by
  intro row h
  simp only [isLaw, Bool.and_eq_true, List.all_eq_true, Bool.or_eq_true, List.any_eq_true] at h
  refine ⟨(eval_sum row).symm.trans (equal_sound holds h.1), List.forall_mem_map.mpr fun a member => ?_⟩
  obtain nonneg | ⟨b, listed, _, same⟩ := h.2 a member
  · exact isNonneg_sound holds inside nonneg
  · exact equal_sound holds same ▸ signs _ (List.mem_map_of_mem listed)

import Definitions.Factor.Reliability
import Proofs.Factor.Exact
/-! ## The greatest lower bound to reliability -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {n : Nat}

def Exact.total (n : Nat) (C : Nat → Nat → Number) : Number := sum n fun i => sum n (C i)

/-- The reliability is g where the trace is t, with the denominator cleared. -/
abbrev Context.Reliability (X : Context) (n : Nat) (C : Nat → Nat → Number) (t g : Number) : Prop :=
  X.Lt 0 (Exact.total n C) ∧ X.Eq (g * Exact.total n C) (Exact.total n C - Exact.trace n C + t)

/-- So the reliability of S differs from g by a positive multiple of trace S − t. -/
theorem reliability_sound (known : X.Holds x) (C : Nat → Nat → Number) (t g : Number) (h : X.Reliability n C t g) :
    0 < total n (entries x C) ∧ ∀ S : Nat → Nat → R,
      (t.eval x ≤ trace n S → g.eval x ≤ reliability n (entries x C) S) ∧
      (trace n S ≤ t.eval x → reliability n (entries x C) S ≤ g.eval x) ∧
      (trace n S = t.eval x → reliability n (entries x C) S = g.eval x) := by
  have whole : (Exact.total n C).eval x = total n (entries x C) := by simp only [Exact.total, eval_sum]; rfl
  have positive : 0 < total n (entries x C) := whole ▸ known.lt h.1
  have cleared := known.eq h.2
  simp only [Number.eval_mul, Number.eval_add, Number.eval_sub, eval_trace, whole] at cleared
  have cancel := Field.mul_inv_cancel (Preorder.ne_of_gt positive)
  have inverse := Field.IsOrdered.inv_nonneg_iff.mpr (Preorder.le_of_lt positive)
  refine ⟨positive, fun S => ?_⟩
  rw [reliability, Field.div_eq_mul_inv]
  generalize (total n (entries x C))⁻¹ = u at cancel inverse
  exact ⟨fun h => le_of_gap (OrderedRing.mul_nonneg (gap_nonneg h) inverse) (by grobner),
    fun h => le_of_gap (OrderedRing.mul_nonneg (gap_nonneg h) inverse) (by grobner), fun h => by grobner⟩
end Factor

import Definitions.Factor.Abs
import Proofs.Factor.Sums
/-! ## Absolute values -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

open Classical in
/-- The sign, with 1 for 0. -/
noncomputable def sign (x : R) : R := if 0 ≤ x then 1 else -1

/-- A sign has the square 1. -/
theorem sign_mul_self (x : R) : sign x * sign x = 1 := by unfold sign; split <;> grobner

/-- The sign takes a number to its absolute value. -/
theorem abs_eq (x : R) : abs x = x * sign x := by unfold abs sign; split <;> grobner

/-- By cases on the sign. -/
theorem abs_nonneg (x : R) : 0 ≤ abs x := by
  unfold abs; split
  next h => exact h
  next h => exact OrderedAdd.neg_nonneg_iff.mpr (le_of_not_ge h)

/-- Likewise. -/
theorem abs_le {x b : R} (h : -b ≤ x ∧ x ≤ b) : abs x ≤ b := by
  unfold abs; split
  · exact h.2
  · exact OrderedAdd.neg_le_iff.mp h.1

/-- b² − x² = (b − x)(b + x). -/
theorem mul_self_le {x b : R} (h : -b ≤ x ∧ x ≤ b) : x * x ≤ b * b :=
  le_of_gap (OrderedRing.mul_nonneg (gap_nonneg h.1) (gap_nonneg h.2)) (by clear h; grobner)

/-- The sign squares away. -/
theorem abs_mul_self (x : R) : abs x * abs x = x * x := by unfold abs; split <;> grobner

/-- −|x| ≤ x ≤ |x|. -/
theorem abs_bounds (x : R) : 0 ≤ abs x - x ∧ 0 ≤ abs x + x := by unfold abs; split <;> grind only
end Factor

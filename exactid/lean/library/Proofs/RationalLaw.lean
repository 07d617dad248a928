import Definitions.Law
import Proofs.Setting
/-! ## Laws of rational numbers -/
open Lean.Grind Std
attribute [local instance] Semiring.natCast Ring.intCast
variable {R : Type} [OrderedField R] {x : Nat → R}

/-- A way to test that a row is a law. -/
def IsLawTest (test : List Number → Bool) (x : Nat → R) : Prop := ∀ row, test row → IsLaw (row.map (Number.eval x))

theorem eval_sum (row : List Number) : (row.foldr (· + ·) 0).eval x = (row.map (Number.eval x)).sum := by
  induction row with
  | nil => rfl
  | cons a row ih => exact congrArg (a.eval x + ·) ih

def isRationalLaw (row : List Number) : Bool :=
  Setting.equal [] (row.foldr (· + ·) 0) 1 && row.all fun a => a.expand.top matches .zero | .const (.ofNat _)

/-- A fraction has the sign of its numerator. -/
theorem rationalLaws (x : Nat → R) : IsLawTest isRationalLaw x := by
  intro row h
  have ⟨total, signs⟩ := Bool.and_eq_true_iff.mp h
  refine ⟨(eval_sum row).symm.trans (Setting.equal_sound (.empty x) total), List.forall_mem_map.mpr fun a member => ?_⟩
  have ⟨nonzero, value⟩ := a.expand_means x
  have natural := List.all_eq_true.mp signs a member
  rw [← Field.IsOrdered.mul_le_mul_iff_of_pos_left (OrderedRing.pos_natCast_of_pos _ (Nat.pos_of_ne_zero nonzero)),
    Semiring.mul_zero, ← value]
  split at natural
  next same => rw [same]; exact le_refl _
  next same => rw [same]; exact OrderedRing.nonneg_intCast_of_nonneg _ (Int.natCast_nonneg _)
  next => cases natural

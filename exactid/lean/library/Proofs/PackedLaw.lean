import Proofs.RationalLaw
import Proofs.Packed
/-! ## Rational laws, quickly -/
open Lean.Grind Std
attribute [local instance] Semiring.natCast Ring.intCast
variable {R : Type} [OrderedField R]

namespace Packed
def isLawOver (d : Nat) (row : List Number) : Bool :=
  allFit d row && norm (numerators d row) = d &&
    fold (fun z rest => z.casesOn (fun _ => rest) fun _ => false) true (numerators d row)

/-- A Mealy model's law joins rows of several denominators. -/
def isLaw (row : List Number) : Bool := isLawOver (denominator row) row || isLawOver (leastDenominator row) row

/-- The numerators are natural numbers, and their sum is the denominator. -/
theorem lawsOver (x : Nat → R) (d : Nat) : IsLawTest (isLawOver d) x := by
  intro row h
  simp only [isLawOver, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨fit, total⟩, natural⟩ := h
  have ⟨nonzero, scaled⟩ := allFit_sound (x := x) fit
  generalize numerators d row = u at *
  have positive := OrderedRing.pos_natCast_of_pos (R := R) d (by omega)
  suffices both : (row.map (Number.eval x)).sum * d = norm u ∧ ∀ p ∈ row.map (Number.eval x), 0 ≤ p by
    refine ⟨?_, both.2⟩
    have := congrArg (· * (d : R)⁻¹) both.1
    simpa only [total, Semiring.mul_assoc, Field.mul_inv_cancel (Preorder.ne_of_gt positive),
      Semiring.mul_one] using this
  clear total fit
  induction row generalizing u with
  | nil => cases List.map_eq_nil_iff.mp scaled; exact ⟨(Semiring.zero_mul _).trans Semiring.natCast_zero.symm, nofun⟩
  | cons a row ih =>
    obtain ⟨n | n, u, rfl, head, tail⟩ := List.map_eq_cons_iff.mp scaled
    · have ⟨sum, signs⟩ := ih u natural tail
      replace head : (n : R) = d * a.eval x := (Ring.intCast_natCast n).symm.trans head
      refine ⟨?_, List.forall_mem_cons.mpr ⟨(Field.IsOrdered.mul_le_mul_iff_of_pos_left positive).mp ?_, signs⟩⟩
      · rw [List.map_cons, List.sum_cons, Semiring.right_distrib, sum, CommSemiring.mul_comm, ← head]
        exact (Semiring.natCast_add ..).symm
      · rw [Semiring.mul_zero, ← head]; exact OrderedRing.natCast_nonneg
    · cases natural

theorem laws (x : Nat → R) : IsLawTest isLaw x := fun row h =>
  (Bool.or_eq_true_iff.mp h).elim (lawsOver x _ row) (lawsOver x _ row)
end Packed

import Proofs.Factor.Point
import Proofs.Factor.Refutation
/-! ## A formula that fails at one point -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {point : Nat → Number} {n : Nat}

/-- The point reaches a leaf that has the value S there. -/
def Context.reaches (X : Context) (point : Nat → Number) (n : Nat) (S : Nat → Nat → Number) : Piecewise → Bool
  | .leaf rows r => Every n fun i => X.Quotients point n r (Exact.matrix rows i) (S i)
  | .branch test yes no =>
    X.True point test.fact && X.reaches point n S yes || X.True point test.fact.opposite && X.reaches point n S no

/-- Each test on the way is decided at the point. -/
theorem reaches_sound (known : X.Holds x) {S : Nat → Nat → Number} {claimed : Piecewise}
    (h : X.reaches point n S claimed) : ∀ i < n, ∀ j < n, claimed.eval (components x point) i j = (S i j).eval x := by
  induction claimed with
  | leaf rows r =>
    exact fun i hi j hj => (matrix_quotient ..).trans (quotients_sound known ((decide_eq_true_iff.mp h).at hi) hj)
  | branch test yes no ihYes ihNo =>
    simp only [Context.reaches, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨taken, h⟩ | ⟨fails, h⟩ := h
    · rw [Piecewise.eval, if_pos (test.fact_iff.mp (true_sound known taken))]; exact ihYes h
    · rw [Piecewise.eval, if_neg (mt test.fact_iff.mpr (test.fact.opposite_iff.mp (true_sound known fails)))]
      exact ihNo h

/-- At the point, the star and the formula are matrices of constants, to which the reason applies. -/
theorem counterexample_sound (known : X.Holds x) (point : Nat → Number) (c : StarClaim) (claimed : Piecewise)
    (constrained : Bool) (r α : Nat → Number) (S : Nat → Nat → Number) (reason : Reason)
    (h : X.Quotients point c.n c.divisor (Exact.vector c.above) α ∧ X.reaches point c.n S claimed ∧
      X.refutes constrained c.n r (Exact.star α) S reason) (C' S' : Nat → Nat → R)
    (nearStar : Within c.n (components x r) (star (c.loadings (components x point))) C')
    (nearClaim : Within c.n (components x r) (claimed.eval (components x point)) S') : ¬ Solution constrained c.n C' S' := by
  refine refutes_sound known r _ S reason h.2.2 C' S' (fun i hi j hj => ?_) fun i hi j hj => ?_
  · simpa only [entries_star, star, components, StarClaim.loadings, vector_quotient, quotients_sound known h.1 hi,
      quotients_sound known h.1 hj] using nearStar i hi j hj
  · simpa only [entries, reaches_sound known h.2.1 i hi j hj] using nearClaim i hi j hj
end Factor

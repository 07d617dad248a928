import Definitions.Factor.Errors
import Definitions.Factor.Lists
import Proofs.Factor.Abs
import Proofs.Factor.Duality
/-! ## How far errors in the entries move a quadratic form, a trace and a feasible matrix -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]
variable {n : Nat} {r : Nat → R} {M M' : Nat → Nat → R}

/-- A matrix is within no errors of itself. -/
theorem Within.refl (zero : ∀ i, r i = 0) : Within n r M M := fun i _ j _ => by
  rw [zero, Semiring.zero_mul, AddCommGroup.sub_self, AddCommGroup.neg_zero]
  exact ⟨le_refl _, le_refl _⟩

/-- The relation is symmetric. -/
theorem Within.symm (h : Within n r M M') : Within n r M' M := fun i hi j hj =>
  have ⟨low, high⟩ := h i hi j hj
  ⟨le_of_gap (gap_nonneg high) (by grobner), le_of_gap (gap_nonneg low) (by grobner)⟩

/-- The trace moves by at most Σ rᵢ². -/
theorem Within.trace_le (h : Within n r M M') : trace n M' - trace n M ≤ sum n fun i => r i * r i :=
  trace_sub n M' M ▸ sum_le_sum fun i hi => (h i hi i hi).2

/-- If |xᵢ| ≤ uᵢ, the quadratic form moves by at most (Σ rᵢuᵢ)². Each term xᵢEᵢⱼxⱼ is at most rᵢuᵢ·rⱼuⱼ,
since the gap is a sum of four products of known signs. -/
theorem Within.quadratic_le {x u : Nat → R} (h : Within n r M M')
    (sizes : ∀ i < n, 0 ≤ u i - x i ∧ 0 ≤ u i + x i) :
    quadratic n M' x ≤ quadratic n M x + sum n (fun i => r i * u i) * sum n fun i => r i * u i := by
  rw [← sum_mul, quadratic, quadratic, ← sum_add]
  refine sum_le_sum fun i hi => ?_
  rw [CommSemiring.mul_comm (sum ..), image, image, ← sum_mul, ← sum_mul, ← sum_mul, ← sum_add]
  refine sum_le_sum fun j hj => ?_
  have ⟨⟨a, b⟩, ⟨c, d⟩, low, high⟩ := And.intro (sizes i hi) (And.intro (sizes j hj) (h i hi j hj))
  open OrderedRing in
  have gap := nonneg_add (mul_nonneg (gap_nonneg high) (nonneg_add (mul_nonneg a c) (mul_nonneg b d)))
    (mul_nonneg (gap_nonneg low) (nonneg_add (mul_nonneg a d) (mul_nonneg b c)))
  have four : (0 : R) < 4 := by clear gap a b c d low high sizes; grind only
  exact (Field.IsOrdered.mul_le_mul_iff_of_pos_left four).mp (le_of_gap gap (by grobner))

/-- (Σ aᵢ)² ≤ n·Σ aᵢ²: the gap grows by Σ (aᵢ − aₙ)² with each further term. -/
theorem square_sum_le (n : Nat) (a : Nat → R) :
    sum n a * sum n a ≤ sum n (fun _ => 1) * sum n fun i => a i * a i := by
  induction n with
  | zero => exact le_refl _
  | succ n ih =>
    have spread := sum_nonneg (n := n) fun i _ => mul_self_nonneg (a i - a n)
    rw [sum_congr (g := fun i => a i * a i + -2 * a n * a i + a n * a n * 1) fun _ _ => by grobner,
      sum_add, sum_add, sum_mul, sum_mul] at spread
    exact le_of_gap (nonneg_add (gap_nonneg ih) spread) (by simp only [sum]; grobner)

/-- Taking d from the diagonal takes Σ dᵢxᵢ² from the quadratic form. -/
theorem quadratic_less (n : Nat) (C : Nat → Nat → R) (d x : Nat → R) :
    quadratic n (less C d) x = quadratic n C x - sum n fun i => d i * (x i * x i) := by
  rw [AddCommGroup.sub_eq_iff.mpr]
  rw [quadratic, quadratic, ← sum_add]
  refine sum_congr fun i hi => ?_
  rw [image_shift (S := less C d) (T := C) x hi fun _ _ _ _ ne => if_neg ne, less, if_pos rfl]; grobner

/-- By the last three lemmas, adding n·rᵢ² to each diagonal entry makes up for any errors. -/
theorem Within.semidefinite {d : Nat → R} (h : Within n r M M') (definite : Semidefinite n (less M d)) :
    Semidefinite n (less M' fun i => d i - sum n (fun _ => 1) * (r i * r i)) := by
  intro x
  have moved := h.symm.quadratic_le (x := x) (u := fun i => abs (x i)) fun i _ => abs_bounds (x i)
  have spread := square_sum_le n fun i => r i * abs (x i)
  have before : 0 ≤ quadratic n (less M d) x := definite x
  show 0 ≤ quadratic n _ x
  rw [quadratic_less] at before ⊢
  rw [sum_congr (f := fun i => (d i - _) * _) (g := fun i => d i * (x i * x i) +
      -sum n (fun _ => 1) * (r i * abs (x i) * (r i * abs (x i))))
    fun i _ => by have := abs_mul_self (x i); grobner, sum_add, sum_mul]
  exact le_of_gap (nonneg_add before (nonneg_add (gap_nonneg moved) (gap_nonneg spread))) (by grobner)
end Factor

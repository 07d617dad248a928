import Definitions.Factor.Trace
/-! ## Finite sums and signs in an ordered field -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

/-- Only the terms below `n` matter. -/
theorem sum_congr {n : Nat} {f g : Nat → R} (h : ∀ i < n, f i = g i) : sum n f = sum n g := by
  induction n with
  | zero => rfl
  | succ n ih => rw [sum, sum, h n (by omega), ih fun i _ => h i (by omega)]

/-- Inequalities add up. -/
theorem sum_le_sum {n : Nat} {f g : Nat → R} (h : ∀ i < n, f i ≤ g i) : sum n f ≤ sum n g := by
  induction n with
  | zero => exact le_refl _
  | succ n ih => exact OrderedAdd.add_le_add (ih fun i _ => h i (by omega)) (h n (by omega))

/-- Sums are additive. -/
theorem sum_add (n : Nat) (f g : Nat → R) : sum n (fun i => f i + g i) = sum n f + sum n g := by
  induction n with
  | zero => exact (Semiring.add_zero 0).symm
  | succ n ih => simp only [sum, ih]; grobner

/-- A constant factor comes out of a sum. -/
theorem sum_mul (n : Nat) (c : R) (f : Nat → R) : sum n (fun i => c * f i) = c * sum n f := by
  induction n with
  | zero => exact (Semiring.mul_zero c).symm
  | succ n ih => simp only [sum, ih, Semiring.left_distrib]

/-- A sum of zeros. -/
theorem sum_eq_zero {n : Nat} {f : Nat → R} (h : ∀ i < n, f i = 0) : sum n f = 0 := by
  rw [sum_congr fun i hi => (h i hi).trans (Semiring.zero_mul 0).symm, sum_mul, Semiring.zero_mul]

/-- Two sums that differ in one term only. -/
theorem sum_change {n k : Nat} {f : Nat → R} (g : Nat → R) (hk : k < n)
    (h : ∀ i < n, i ≠ k → f i = g i) : sum n f = sum n g + (f k - g k) := by
  induction hk with
  | refl => rw [sum, sum, sum_congr fun i _ => h i (by omega) (by omega)]; clear h; grobner
  | @step m hm ih =>
    have : k < m := hm
    rw [sum, sum, ih fun i _ => h i (by omega), h m (by omega) (by omega)]; clear h ih; grobner

/-- A sum with one term that is not 0. -/
theorem sum_single {n k : Nat} {f : Nat → R} (hk : k < n) (h : ∀ i < n, i ≠ k → f i = 0) :
    sum n f = f k := by
  rw [sum_change (fun _ => 0) hk h, sum_eq_zero fun _ _ => rfl]; clear h; grobner

/-- Non-negative terms have a non-negative sum. -/
theorem sum_nonneg {n : Nat} {f : Nat → R} (h : ∀ i < n, 0 ≤ f i) : 0 ≤ sum n f :=
  sum_eq_zero (n := n) (f := fun _ => (0 : R)) (fun _ _ => rfl) ▸ sum_le_sum h

/-- The sum is then at least each term: put 0 in the place of the others. -/
theorem le_sum {n k : Nat} {f : Nat → R} (h : ∀ i < n, 0 ≤ f i) (hk : k < n) : f k ≤ sum n f := by
  have only : sum n (fun i => if i = k then f k else 0) = f k :=
    (sum_single hk fun _ _ other => if_neg other).trans (if_pos rfl)
  refine only ▸ sum_le_sum fun i hi => ?_
  split
  next same => exact same ▸ le_refl _
  next => exact h i hi

/-- Squares are not negative. -/
theorem mul_self_nonneg (x : R) : 0 ≤ x * x := Semiring.pow_two x ▸ OrderedRing.sq_nonneg

/-- The form in which most inequalities below are proved: the difference is something non-negative. -/
theorem le_of_gap {a b gap : R} (h : 0 ≤ gap) (e : b - a = gap) : a ≤ b :=
  OrderedAdd.sub_nonneg_iff.mp (e ▸ h)

/-- The converse. -/
theorem gap_nonneg {a b : R} (h : a ≤ b) : 0 ≤ b - a := OrderedAdd.sub_nonneg_iff.mpr h

/-- Non-negative numbers are closed under addition. -/
theorem nonneg_add {a b : R} (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a + b :=
  Semiring.add_zero (0 : R) ▸ OrderedAdd.add_le_add ha hb
end Factor

import Proofs.Factor.Perturbation
import Proofs.Factor.Optimal
/-! ## Why a matrix is not the solution

Each reason holds for all matrices within the errors r. An exact claim has r = 0. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {constrained : Bool} {n : Nat}

/-- The quadratic form is negative at v, by more than the errors can add. `size` is |v|. -/
abbrev Context.Negative (X : Context) (n : Nat) (r : Nat → Number) (S : Nat → Nat → Number)
    (v size : Nat → Number) : Prop :=
  (Every n fun i => X.Le 0 (size i - v i) ∧ X.Le 0 (size i + v i)) ∧
    X.Lt (Exact.quadratic n S v + Exact.sum n (fun i => r i * size i) * Exact.sum n fun i => r i * size i) 0

/-- The form of any matrix within the errors is still negative at v. -/
theorem indefinite_sound (known : X.Holds x) (r : Nat → Number) (S : Nat → Nat → Number) (v size : Nat → Number)
    (h : X.Negative n r S v size) (S' : Nat → Nat → R) (near : Within n (components x r) (entries x S) S') :
    ¬ Semidefinite n S' := fun definite => by
  have moved := near.quadratic_le (x := components x v) (u := components x size) fun _ hi => (h.1.at hi).imp known.le known.le
  have negative := known.lt h.2
  simp only [Number.eval_add, Number.eval_mul, eval_quadratic, eval_sum] at negative
  exact Preorder.not_ge_of_lt negative (le_trans (definite _) moved)

/-- The part of the definition that fails, and where. -/
inductive Reason where
  | above (i j : Nat)
  | below (i j : Nat)
  | uniqueVariance (i : Nat)
  | vector (v size : List Number)
  | better (d : List Number) (squares : Squares)

/-- The number n. -/
def Exact.count (n : Nat) : Number := sum n fun _ => 1

def Context.refutes (X : Context) (constrained : Bool) (n : Nat) (r : Nat → Number) (C S : Nat → Nat → Number) :
    Reason → Bool
  | .above i j => i < n ∧ j < n ∧ i ≠ j ∧ X.Lt (C i j + r i * r j) (S i j - r i * r j)
  | .below i j => i < n ∧ j < n ∧ i ≠ j ∧ X.Lt (S i j + r i * r j) (C i j - r i * r j)
  | .uniqueVariance i => i < n ∧ constrained ∧ X.Lt (C i i + r i * r i) (S i i - r i * r i)
  | .vector v size => X.Negative n r S (Exact.vector v) (Exact.vector size)
  | .better d squares =>
    let other := Exact.less C (Exact.vector d)
    X.Feasible constrained n C other squares ∧
    (constrained → Every n fun i => X.Le (Exact.count n * (r i * r i)) (Exact.vector d i)) ∧
    X.Lt (Exact.trace n other + (Exact.count n + 2) * Exact.sum n fun i => r i * r i) (Exact.trace n S)

/-- Two entries that are further apart than their errors stay in order. -/
theorem Within.lt {i j : Nat} {r : Nat → R} {A A' B B' : Nat → Nat → R} (a : Within n r A A') (b : Within n r B B')
    (hi : i < n) (hj : j < n) (apart : A i j + r i * r j < B i j - r i * r j) : A' i j < B' i j :=
  Preorder.lt_of_le_of_lt (le_of_gap (gap_nonneg (a i hi j hj).2) (by grobner))
    (Preorder.lt_of_lt_of_le apart (le_of_gap (gap_nonneg (b i hi j hj).1) (by grobner)))

/-- Taking d from the diagonal takes its sum from the trace. -/
theorem trace_less (n : Nat) (C : Nat → Nat → R) (d : Nat → R) : trace n (less C d) + sum n d = trace n C :=
  (sum_add ..).symm.trans (sum_congr fun i _ => by rw [less, if_pos rfl, AddCommGroup.sub_add_cancel])

/-- With dᵢ − n·rᵢ² in the place of dᵢ, a feasible matrix stays feasible whatever the errors. That adds n·Σ rᵢ² to
its trace, and the traces of C and of S each move by at most Σ rᵢ². -/
theorem trace_le_of_solution {r d : Nat → R} {C C' S S' : Nat → Nat → R} (c : Within n r C C') (s : Within n r S S')
    (definite : Semidefinite n (less C d)) (room : constrained → ∀ i < n, sum n (fun _ => 1) * (r i * r i) ≤ d i)
    (solution : Solution constrained n C' S') :
    trace n S ≤ trace n (less C d) + (sum n (fun _ => 1) + 2) * sum n fun i => r i * r i := by
  have least := solution.2 (less C' fun i => d i - sum n (fun _ => 1) * (r i * r i))
    ⟨fun _ _ _ _ ne => if_neg ne, c.semidefinite definite, fun on i hi =>
    le_of_gap (gap_nonneg (room on i hi)) (by rw [less, if_pos rfl]; grobner)⟩
  have before := trace_less n C d
  have after := trace_less n C' fun i => d i - sum n (fun _ => 1) * (r i * r i)
  have moved := sum_add n (fun i => d i - sum n (fun _ => 1) * (r i * r i)) fun i => sum n (fun _ => 1) * (r i * r i)
  simp only [AddCommGroup.sub_add_cancel, sum_mul] at moved
  exact le_of_gap (nonneg_add (gap_nonneg least) (nonneg_add (gap_nonneg c.trace_le) (gap_nonneg s.symm.trace_le)))
    (by grobner)

/-- Each reason contradicts one part of the definition. -/
theorem refutes_sound (known : X.Holds x) (r : Nat → Number) (C S : Nat → Nat → Number) (reason : Reason)
    (h : X.refutes constrained n r C S reason) (C' S' : Nat → Nat → R)
    (c : Within n (components x r) (entries x C) C') (s : Within n (components x r) (entries x S) S') :
    ¬ Solution constrained n C' S' := fun solution => by
  cases reason <;> replace h := decide_eq_true_iff.mp h
  case above i j =>
    have ⟨hi, hj, ne, apart⟩ := h
    exact Preorder.ne_of_gt (c.lt s hi hj (known.lt apart)) (solution.1.offDiagonal i hi j hj ne)
  case below i j =>
    have ⟨hi, hj, ne, apart⟩ := h
    exact Preorder.ne_of_lt (s.lt c hi hj (known.lt apart)) (solution.1.offDiagonal i hi j hj ne)
  case uniqueVariance i =>
    have ⟨hi, on, apart⟩ := h
    exact Preorder.not_ge_of_lt (c.lt s hi hi (known.lt apart)) (solution.1.diagonal on i hi)
  case vector v size => exact indefinite_sound known r S _ _ h S' s solution.1.semidefinite
  case better d squares =>
    have count : (Exact.count n).eval x = sum n fun _ => 1 := eval_sum ..
    have smaller := known.lt h.2.2
    simp only [Number.eval_add, Number.eval_mul, eval_trace, eval_sum, entries_less, count] at smaller
    exact Preorder.not_ge_of_lt smaller (trace_le_of_solution c s
      (entries_less x .. ▸ (feasible_sound known C _ squares h.1).semidefinite)
      (fun on i hi => count ▸ known.le ((h.2.1 on).at hi)) solution)
end Factor

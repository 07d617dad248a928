import Proofs.Factor.Exact
import Proofs.Factor.Duality
/-! ## Feasible and optimal matrices, from sums of squares -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {constrained : Bool} {n : Nat}

/-- A weighted sum of squares is semidefinite: its quadratic form at z is Σ w·(v·z)². -/
theorem semidefinite_of_squares {S : Nat → Nat → R} (Y : List (R × (Nat → R))) (weights : ∀ y ∈ Y, 0 ≤ y.1)
    (same : ∀ i < n, ∀ j < n, S i j = weigh (fun v => v i * v j) Y) : Semidefinite n S := by
  intro z
  rw [sum_congr fun i hi => by rw [sum_congr fun j hj => by rw [same i hi j hj]]]
  clear same
  induction Y with
  | nil => exact sum_nonneg fun i _ => by simp only [weigh, sum_mul]; exact le_of_gap (le_refl 0) (by grobner)
  | cons y Y ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.mp weights
    simp only [weigh, Semiring.right_distrib, Semiring.left_distrib, Semiring.mul_assoc, sum_add, sum_mul]
    rw [sum_congr (g := fun i => y.1 * sum n (fun j => y.2 j * z j) * (y.2 i * z i)) fun _ _ => by grobner,
      sum_mul, Semiring.mul_assoc]
    exact nonneg_add (OrderedRing.mul_nonneg first (mul_self_nonneg _)) (ih rest)

/-- Pairs of a weight w and a vector v, which stand for Σ w·vvᵀ. -/
abbrev Squares := List (Number × List Number)

namespace Exact
/-- A product that leaves out what is written as 0. Most vectors of a witness are sparse or triangular. -/
def times (a b : Number) : Number := match a with | .nat 0 => 0 | _ => match b with | .nat 0 => 0 | _ => a * b

def weigh (f : (Nat → Number) → Number) : Squares → Number
  | [] => 0
  | (w, v) :: Y => match f (vector v) with | .nat 0 => weigh f Y | value => w * value + weigh f Y

def quadratic (n : Nat) (S : Nat → Nat → Number) (v : Nat → Number) : Number :=
  sum n fun i => times (v i) (sum n fun j => times (v j) (S i j))

/-- Row i of the sum of squares is Σ (w·vᵢ)·v, which leaves out each v with a 0 there. -/
def row (i : Nat) : Squares → Squares
  | [] => []
  | (w, v) :: Y => match vector v i with | .nat 0 => row i Y | value => (w * value, v) :: row i Y

/-- Entry (i, j) of the sum of squares. -/
def entry (Y : Squares) (i j : Nat) : Number := weigh (fun v => v j) (row i Y)
end Exact

def Squares.eval (x : Nat → R) (Y : Squares) : List (R × (Nat → R)) :=
  Y.map fun y => (y.1.eval x, components x (Exact.vector y.2))

/-! Taking values respects these too. -/

/-- A product with 0 is 0. -/
theorem eval_times (x : Nat → R) (a b : Number) : (Exact.times a b).eval x = a.eval x * b.eval x := by
  unfold Exact.times; split
  · exact (Semiring.zero_mul _).symm
  · split
    · exact (Semiring.mul_zero _).symm
    · rfl

/-- The terms that are left out are 0. -/
theorem eval_weigh {f : (Nat → Number) → Number} {g : (Nat → R) → R} (Y : Squares)
    (h : ∀ v, (f v).eval x = g (components x v)) : (Exact.weigh f Y).eval x = weigh g (Y.eval x) := by
  induction Y with
  | nil => rfl
  | cons y Y ih =>
    show _ = y.1.eval x * g _ + weigh g (Squares.eval x Y)
    rw [← ih, ← h, Exact.weigh]; split
    next zero => rw [zero, Number.eval, Semiring.mul_zero, AddCommMonoid.zero_add]
    · rfl

/-- So are the squares that a row leaves out. -/
theorem eval_entry (x : Nat → R) (Y : Squares) (i j : Nat) :
    (Exact.entry Y i j).eval x = weigh (fun v => v i * v j) (Y.eval x) := by
  rw [Exact.entry, eval_weigh (g := fun v => v j) _ fun _ => rfl]
  induction Y with
  | nil => rfl
  | cons y Y ih =>
    show _ = y.1.eval x * ((Exact.vector y.2 i).eval x * _) + weigh _ (Squares.eval x Y)
    rw [← ih, ← Semiring.mul_assoc, Exact.row]; split
    next zero => rw [zero, Number.eval, Semiring.mul_zero, Semiring.zero_mul, AddCommMonoid.zero_add]
    · rfl

/-- Term by term. -/
theorem eval_quadratic (x : Nat → R) (n : Nat) (S : Nat → Nat → Number) (v : Nat → Number) :
    (Exact.quadratic n S v).eval x = quadratic n (entries x S) (components x v) := by
  simp only [Exact.quadratic, eval_sum, eval_times, CommSemiring.mul_comm _ ((S _ _).eval x)]; rfl

/-! The checks. -/

/-- S is the sum of the squares. One triangle of that sum is enough. -/
abbrev Context.IsSum (X : Context) (n : Nat) (S : Nat → Nat → Number) (squares : Squares) : Prop :=
  (∀ y ∈ squares, X.Le 0 y.1) ∧
    Every n fun i => Every (i + 1) fun j => X.Eq (S i j) (Exact.entry squares i j) ∧ X.Eq (S j i) (S i j)

abbrev Context.Feasible (X : Context) (constrained : Bool) (n : Nat) (C S : Nat → Nat → Number)
    (squares : Squares) : Prop :=
  X.IsSum n S squares ∧ (Every n fun i => Every n fun j => i = j ∨ X.Eq (S i j) (C i j)) ∧
    (constrained → Every n fun i => X.Le (S i i) (C i i))

abbrev Context.Dual (X : Context) (constrained : Bool) (n : Nat) (C S : Nat → Nat → Number) (Y : Squares) : Prop :=
  (∀ y ∈ Y, X.Le 0 y.1 ∧ X.Eq (Exact.quadratic n S (Exact.vector y.2)) 0) ∧
    Every n fun i => X.Eq (Exact.entry Y i i) 1 ∨ constrained ∧ X.Eq (S i i) (C i i) ∧ X.Le 1 (Exact.entry Y i i)

/-- Each part of the check is one of the definition. -/
theorem feasible_sound (known : X.Holds x) (C S : Nat → Nat → Number) (squares : Squares)
    (h : X.Feasible constrained n C S squares) : Feasible constrained n (entries x C) (entries x S) := by
  have ⟨⟨weights, same⟩, off, diagonal⟩ := h
  refine ⟨fun i hi j hj ne => known.eq (((off.at hi).at hj).resolve_left ne), ?_,
    fun on i hi => known.le ((diagonal on).at hi)⟩
  refine semidefinite_of_squares (squares.eval x)
    (List.forall_mem_map.mpr fun y hy => known.le (weights y hy)) fun i hi j hj => ?_
  obtain below | above := Nat.le_total j i
  · exact (known.eq ((same.at hi).at (Nat.lt_succ_of_le below)).1).trans (eval_entry ..)
  · have ⟨lower, mirrored⟩ := (same.at hj).at (Nat.lt_succ_of_le above)
    simp only [CommSemiring.mul_comm ((_ : Nat → R) i)]
    exact (known.eq mirrored).trans ((known.eq lower).trans (eval_entry ..))

/-- Each part of the check is a hypothesis of the optimality theorem. -/
theorem solution_sound (known : X.Holds x) (C S : Nat → Nat → Number) (squares Y : Squares)
    (feasible : X.Feasible constrained n C S squares) (dual : X.Dual constrained n C S Y) :
    Solution constrained n (entries x C) (entries x S) := by
  refine solution_of_dual (Y.eval x) (feasible_sound known C S squares feasible)
    (List.forall_mem_map.mpr fun y hy => known.le (dual.1 y hy).1)
    (List.forall_mem_map.mpr fun y hy => (eval_quadratic ..).symm.trans (known.eq (dual.1 y hy).2)) fun i hi => ?_
  rw [← eval_entry]
  exact (dual.2.at hi).imp known.eq fun ⟨on, binds, above⟩ => ⟨on, known.eq binds, known.le above⟩

/-- Compare the sum with the value. -/
theorem trace_sound (known : X.Holds x) (S : Nat → Nat → Number) (value : Number)
    (h : X.Eq (Exact.trace n S) value) : trace n (entries x S) = value.eval x := eval_trace x n S ▸ known.eq h
end Factor

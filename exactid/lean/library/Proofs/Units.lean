import Proofs.Vectors
/-! ## Unit vectors -/
open Lean.Grind
variable {K : Type} [Field K]

def unit {α : Type} [OfNat α 0] [OfNat α 1] : Nat → List α
  | 0 => [1]
  | k + 1 => 0 :: unit k

theorem eval_unit (x : Nat → K) (k : Nat) : (unit k).map (Number.eval x) = unit k := by
  induction k <;> simp [unit, *]

theorem getD_unit (k j : Nat) : (unit k).getD j (0 : K) = if k = j then 1 else 0 := by
  induction k generalizing j <;> cases j <;> simp_all [unit]

theorem unit_dot (k : Nat) (v : List K) : dot (unit k) v = v.getD k 0 := by
  induction k generalizing v <;> cases v <;>
    simp [unit, dot, Semiring.one_mul, Semiring.zero_mul, Semiring.add_zero, AddCommMonoid.zero_add, *]

theorem dot_unit (k : Nat) (v : List K) : dot v (unit k) = v.getD k 0 :=
  (dot_congr fun _ => CommSemiring.mul_comm ..).trans (unit_dot k v)

/-- Row i has its 1 in column σ i. -/
def units (n : Nat) (σ : Nat → Nat) : Matrix Number := (List.range n).map fun i => unit (σ i)

theorem getD_units (x : Nat → K) (n : Nat) (σ : Nat → Nat) (i : Nat) :
    ((units n σ).entrywise (Number.eval x)).getD i [] = if i < n then unit (σ i) else [] := by
  split <;> simp [units, Matrix.entrywise, eval_unit, *]

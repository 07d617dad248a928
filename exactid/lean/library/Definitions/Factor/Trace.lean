import Definitions.Ordered
/-! ## Minimum trace factor analysis

Vectors and matrices are functions of indices from 0. Only the first `n` count. -/
namespace Factor
variable {R : Type} [OrderedField R]

/-- f 0 + … + f (n − 1) -/
def sum : (n : Nat) → (f : Nat → R) → R
  | 0, _ => 0
  | n + 1, f => sum n f + f n

def trace (n : Nat) (S : Nat → Nat → R) : R := sum n fun i => S i i

def Semidefinite (n : Nat) (S : Nat → Nat → R) : Prop :=
  ∀ x : Nat → R, 0 ≤ sum n fun i => x i * sum n fun j => S i j * x j

/-- C = S + diag(d) with S semidefinite, and with d ≥ 0 if `constrained`. -/
structure Feasible (constrained : Bool) (n : Nat) (C S : Nat → Nat → R) : Prop where
  offDiagonal : ∀ i < n, ∀ j < n, i ≠ j → S i j = C i j
  semidefinite : Semidefinite n S
  diagonal : constrained → ∀ i < n, S i i ≤ C i i

/-- S is feasible, and no feasible matrix has a smaller trace: CMTFA if `constrained`, and otherwise MTFA. -/
def Solution (constrained : Bool) (n : Nat) (C S : Nat → Nat → R) : Prop :=
  Feasible constrained n C S ∧ ∀ S', Feasible constrained n C S' → trace n S ≤ trace n S'
end Factor

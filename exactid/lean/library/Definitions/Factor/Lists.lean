import Definitions.Ordered
/-! ## Vectors and matrices from lists -/
namespace Factor
variable {R : Type} [OrderedField R]

def vector (entries : List R) (i : Nat) : R := entries.getD i 0
def matrix (rows : List (List R)) (i j : Nat) : R := vector (rows.getD i []) j
def Symmetric (n : Nat) (C : Nat → Nat → R) : Prop := ∀ i < n, ∀ j < n, C i j = C j i

/-- C − diag(d) -/
def less (C : Nat → Nat → R) (d : Nat → R) (i j : Nat) : R := if i = j then C i j - d i else C i j
end Factor

import Definitions.Ordered
/-! ## Stars -/
namespace Factor
variable {R : Type} [OrderedField R]

def Loadings (n : Nat) (α : Nat → R) : Prop := ∀ i < n, -1 ≤ α i ∧ α i ≤ 1

/-- The covariance matrix of a star. -/
def star (α : Nat → R) (i j : Nat) : R := if i = j then 1 else α i * α j
end Factor

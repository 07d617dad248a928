import Definitions.Ordered
/-! ## Rounding errors -/
namespace Factor
variable {R : Type} [OrderedField R]

/-- Entry (i, j) of M' differs from that of M by at most rᵢrⱼ. -/
def Within (n : Nat) (r : Nat → R) (M M' : Nat → Nat → R) : Prop :=
  ∀ i < n, ∀ j < n, -(r i * r j) ≤ M' i j - M i j ∧ M' i j - M i j ≤ r i * r j
end Factor

import Definitions.Factor.Errors
import Proofs.Factor.Exact
/-! ## A matrix near the model's -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {n : Nat}

/-- Test each entry. -/
theorem within_sound (known : X.Holds x) (r : Nat → Number) (M M' : Nat → Nat → Number)
    (h : Every n fun i => Every n fun j => X.Le (-(r i * r j)) (M' i j - M i j) ∧ X.Le (M' i j - M i j) (r i * r j)) :
    Within n (components x r) (entries x M) (entries x M') :=
  fun _ hi _ hj => ((h.at hi).at hj).imp known.le known.le
end Factor

import Definitions.Factor.Star
import Proofs.Factor.Exact
/-! ## Stars of exact numbers -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {n : Nat}

def Exact.star (α : Nat → Number) (i j : Nat) : Number := if i = j then 1 else α i * α j

/-- Taking values commutes with `if`. -/
theorem entries_star (x : Nat → R) (α : Nat → Number) : entries x (Exact.star α) = star (components x α) :=
  funext fun _ => funext fun _ => apply_ite ..

/-- Test each loading. -/
theorem loadings_sound (known : X.Holds x) (α : Nat → Number)
    (h : Every n fun i => X.Le (-1) (α i) ∧ X.Le (α i) 1) : Loadings n (components x α) :=
  fun _ hi => ⟨known.le (h.at hi).1, known.le (h.at hi).2⟩
end Factor

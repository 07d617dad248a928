import Definitions.Factor.Trace
/-- S is a solution, and there is no other. -/
def Factor.OnlySolution {R : Type} [OrderedField R] (constrained : Bool) (n : Nat) (C S : Nat → Nat → R) : Prop :=
  Solution constrained n C S ∧ ∀ S', Solution constrained n C S' → ∀ i < n, ∀ j < n, S' i j = S i j

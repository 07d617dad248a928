import Definitions.Matrix
variable {K : Type} [OfNat K 0]
def IsPermutation (n : Nat) (σ : Nat → Nat) : Prop := ∀ i < n, σ i < n ∧ ∀ j < n, σ i = σ j → i = j

/-- Entry i of u is entry σ i of v. -/
def MovesRow (n : Nat) (σ : Nat → Nat) (u v : List K) : Prop := ∀ i < n, u.getD i 0 = v.getD (σ i) 0

def MovesMatrix (n : Nat) (σ : Nat → Nat) (M N : Matrix K) : Prop :=
  ∀ i < n, MovesRow n σ (M.getD i []) (N.getD (σ i) [])

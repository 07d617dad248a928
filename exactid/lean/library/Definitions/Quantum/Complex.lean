import Definitions.Matrix
/-! ## Complex numbers and operators

A vector is a function of an index from 0, and only the first `m` indices count. -/
open Lean.Grind
namespace Quantum
variable {K ι : Type}

/-- re + im·i -/
structure Complex (K : Type) where
  (re im : K)

instance [OfNat K 0] : OfNat (Complex K) 0 := ⟨0, 0⟩
instance [Add K] : Add (Complex K) := ⟨fun a b => ⟨a.re + b.re, a.im + b.im⟩⟩
instance [Add K] [Sub K] [Mul K] : Mul (Complex K) :=
  ⟨fun a b => ⟨a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re⟩⟩
def conj [Neg K] (a : Complex K) : Complex K := ⟨a.re, -a.im⟩

def sum [Add K] [OfNat K 0] (items : List ι) (f : ι → K) : K := items.foldr (f · + ·) 0
def entry [OfNat K 0] (M : Matrix K) (e f : Nat) : K := (M.getD e []).getD f 0

/-- The operators A are m × m, and ΣA*A = I. If there is only one, it is unitary. -/
def Complete [Field K] (m : Nat) (operators : List (Matrix (Complex K))) : Prop :=
  (∀ A ∈ operators, A.HasShape m m) ∧ ∀ e < m, ∀ f < m,
    (sum operators fun A => sum (.range m) fun g => conj (entry A g e) * entry A g f) = ⟨if e = f then 1 else 0, 0⟩
end Quantum

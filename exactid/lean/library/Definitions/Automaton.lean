import Definitions.Matrix
variable {K : Type} [Add K] [Mul K] [OfNat K 0]
structure Automaton (K : Type) where
  alphabet : List String
  initial : List K
  transitions : List (Matrix K)
  final : List K

/-- The matrix T(a). Outside the alphabet it is empty, which acts as 0. -/
def Automaton.step (A : Automaton K) (a : String) : Matrix K := A.transitions.getD (A.alphabet.idxOf a) []

/-- initial · T(a₁) ⋯ T(aₘ) · final -/
def Automaton.weight (A : Automaton K) (word : List String) : K :=
  dot A.initial (word.foldr (fun a => apply (A.step a)) A.final)

def Automaton.HasStates (A : Automaton K) (n : Nat) : Prop :=
  A.alphabet.Nodup ∧ A.transitions.length = A.alphabet.length ∧
  A.initial.length = n ∧ A.final.length = n ∧ ∀ T ∈ A.transitions, T.HasShape n n

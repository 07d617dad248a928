import Definitions.Automaton
import Definitions.Law
variable {K R : Type} [Add K] [Mul K] [OfNat K 0] [OfNat K 1] [OrderedField R]
/-- Entry (i, j) of a symbol's matrix is the probability that state i emits it and moves to j. -/
structure Mealy (K : Type) where
  alphabet : List String
  startprob : List K
  transitions : List (Matrix K)

def Mealy.automaton (M : Mealy K) : Automaton K := ⟨M.alphabet, M.startprob, M.transitions, M.startprob.map fun _ => 1⟩

def Mealy.probability (M : Mealy K) (word : List String) : K := M.automaton.weight word

def Mealy.Valid (M : Mealy R) : Prop :=
  M.automaton.HasStates M.startprob.length ∧ IsLaw M.startprob ∧
  ∀ i < M.startprob.length, IsLaw (M.transitions.flatMap (·.getD i []))

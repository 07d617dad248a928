import Definitions.Matrix
import Definitions.Law
open Lean.Grind
variable {K R : Type} [Field K] [OrderedField R]
structure HMM (K : Type) where
  alphabet : List String
  startprob : List K
  transmat : Matrix K
  emissionprob : Matrix K

/-- For each state, the probability of emitting `a`. -/
def HMM.emits (H : HMM K) (a : String) : List K :=
  if a ∈ H.alphabet then H.emissionprob.map (·.getD (H.alphabet.idxOf a) 0) else []

/-- A state emits a symbol, and then the chain moves. -/
def HMM.probability (H : HMM K) (word : List String) : K :=
  dot H.startprob <|
    word.foldr (fun a rest => .zipWith (· * ·) (H.emits a) (apply H.transmat rest)) (H.startprob.map fun _ => 1)

def HMM.Valid (H : HMM R) : Prop :=
  let n := H.startprob.length
  (H.alphabet.Nodup ∧ H.transmat.HasShape n n ∧ H.emissionprob.HasShape n H.alphabet.length) ∧
  ∀ row ∈ H.startprob :: H.transmat ++ H.emissionprob, IsLaw row

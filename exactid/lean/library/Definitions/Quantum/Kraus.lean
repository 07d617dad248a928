import Definitions.Quantum.Complex
import Definitions.Ordered
/-! ## Quantum hidden Markov models -/
open Lean.Grind

/-- Each symbol with its Kraus operators, and the density matrix at the start. -/
structure Quantum.Kraus (K : Type) where
  kraus : List (String × List (Matrix (Complex K)))
  rho : Matrix (Complex K)

namespace Quantum.Kraus
variable {K : Type} [Field K] (Q : Kraus K)

def alphabet : List String := Q.kraus.map (·.1)
def operators (a : String) : List (Matrix (Complex K)) := (Q.kraus.lookup a).getD []
def trace (ρ : Nat → Nat → Complex K) : K := sum (.range Q.rho.length) fun e => (ρ e e).re

/-- ΣAρA* over the operators A of the symbol. -/
def observe (ρ : Nat → Nat → Complex K) (a : String) (g h : Nat) : Complex K :=
  sum (Q.operators a) fun A => sum (.range Q.rho.length) fun e => sum (.range Q.rho.length) fun f =>
    entry A g e * ρ e f * conj (entry A h f)

def probability (word : List String) : K := Q.trace (word.foldl Q.observe (entry Q.rho))

/-- ΣA*A = I over all the operators, ρ = ρ*, and tr ρ = 1. -/
def Normalised : Prop :=
  (Q.alphabet.Nodup ∧ Q.rho.HasShape Q.rho.length Q.rho.length) ∧ Complete Q.rho.length (Q.kraus.flatMap (·.2)) ∧
  (∀ e < Q.rho.length, ∀ f < Q.rho.length, entry Q.rho f e = conj (entry Q.rho e f)) ∧ Q.trace (entry Q.rho) = 1

/-- Also v*ρv ≥ 0 for every v. -/
def Valid {R : Type} [OrderedField R] (Q : Kraus R) : Prop :=
  Q.Normalised ∧ ∀ v : Nat → Complex R,
    0 ≤ (sum (.range Q.rho.length) fun e => sum (.range Q.rho.length) fun f => conj (v e) * entry Q.rho e f * v f).re
end Quantum.Kraus

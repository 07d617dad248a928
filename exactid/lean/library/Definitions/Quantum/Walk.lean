import Definitions.Quantum.Complex
/-! ## Quantum walks -/
open Lean.Grind

/-- The basis vectors are the edges (tail, head), and the alphabet holds the vertices. -/
structure Quantum.Walk (K : Type) where
  alphabet : List String
  edges : List (String × String)
  unitary : Matrix (Complex K)
  state : List (Complex K)

namespace Quantum.Walk
variable {K : Type} [Field K] (W : Walk K)

def tail (e : Nat) : String := (W.edges.getD e default).1

/-- Uψ -/
def evolve (ψ : Nat → Complex K) (g : Nat) : Complex K :=
  sum (.range W.edges.length) fun e => entry W.unitary g e * ψ e

/-- P(v)ψ keeps the edges that leave v. -/
def project (v : String) (ψ : Nat → Complex K) (e : Nat) : Complex K := if W.tail e = v then ψ e else 0

/-- ‖ψ‖² -/
def normSquared (ψ : Nat → Complex K) : K := sum (.range W.edges.length) fun e => (ψ e * conj (ψ e)).re

/-- ‖P(vₙ)U ⋯ P(v₁)Uψ₀‖² -/
def probability (word : List String) : K :=
  W.normSquared (word.foldl (fun ψ v => W.project v (W.evolve ψ)) (W.state.getD · 0))

/-- The edges join vertices, U is unitary, and ψ₀ has norm 1. -/
def Valid : Prop :=
  (W.alphabet.Nodup ∧ (∀ e ∈ W.edges, e.1 ∈ W.alphabet ∧ e.2 ∈ W.alphabet) ∧ W.state.length = W.edges.length) ∧
  Complete W.edges.length [W.unitary] ∧ W.normSquared (W.state.getD · 0) = 1
end Quantum.Walk

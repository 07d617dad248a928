import Definitions.Factor.Tree
import Proofs.Factor.ExactStar
/-! ## Latent trees of exact numbers -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {m : Nat}

def Exact.tree (clusters : List (List Number)) (Ψ : Nat → Nat → Number) (i j : Nat) : Number :=
  let α := vector clusters.flatten
  let cluster := clusterOf (clusters.map List.length)
  if i = j then 1 else α i * Ψ (cluster i) (cluster j) * α j

/-- Taking values keeps the sizes of the clusters, and commutes with joining them. -/
theorem entries_tree (x : Nat → R) (clusters : List (List Number)) (Ψ : Nat → Nat → Number) :
    entries x (Exact.tree clusters Ψ) = tree (clusters.map (List.map (Number.eval x))) (entries x Ψ) := by
  funext i j
  simp only [tree, ← List.map_flatten, ← components_vector, List.map_map, Function.comp_def, List.length_map]
  exact apply_ite ..

/-- Test one triangle and the diagonal. -/
theorem correlations_sound (known : X.Holds x) (Ψ : Nat → Nat → Number)
    (h : (Every m fun k => Every k fun l => X.Eq (Ψ k l) (Ψ l k)) ∧ Every m fun k => X.Eq (Ψ k k) 1) :
    Correlations m (entries x Ψ) :=
  ⟨symmetric_sound known Ψ h.1, fun _ hk => known.eq (h.2.at hk)⟩
end Factor

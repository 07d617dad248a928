import Definitions.Factor.Lists
/-! ## Latent trees -/
namespace Factor
variable {R : Type} [OrderedField R]

def Correlations (m : Nat) (Ψ : Nat → Nat → R) : Prop := Symmetric m Ψ ∧ ∀ k < m, Ψ k k = 1

/-- The cluster of variable i, where the clusters have these sizes and the variables are numbered through them. -/
def clusterOf : (sizes : List Nat) → (i : Nat) → Nat
  | [], _ => 0
  | size :: rest, i => if i < size then 0 else clusterOf rest (i - size) + 1

/-- The covariance matrix of clusters of loadings, whose latent variables have the correlations Ψ. -/
def tree (clusters : List (List R)) (Ψ : Nat → Nat → R) (i j : Nat) : R :=
  let α := vector clusters.flatten
  let cluster := clusterOf (clusters.map List.length)
  if i = j then 1 else α i * Ψ (cluster i) (cluster j) * α j
end Factor

variable {K : Type} [Add K] [Mul K] [OfNat K 0]
abbrev Matrix (K : Type) := List (List K)

def Matrix.HasShape (M : Matrix K) (m n : Nat) : Prop := M.length = m ∧ ∀ row ∈ M, row.length = n

def dot : List K → List K → K
  | x :: xs, y :: ys => x * y + dot xs ys
  | _, _ => 0

def apply (M : Matrix K) (v : List K) : List K := M.map (dot · v)

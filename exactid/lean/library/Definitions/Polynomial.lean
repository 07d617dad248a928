/-- The polynomial functions of the variables z 0, z 1, … -/
inductive IsPolynomial {K : Type} [Add K] [Mul K] : ((Nat → K) → K) → Prop
  | const (c : K) : IsPolynomial fun _ => c
  | var (k : Nat) : IsPolynomial fun z => z k
  | add {f g} : IsPolynomial f → IsPolynomial g → IsPolynomial fun z => f z + g z
  | mul {f g} : IsPolynomial f → IsPolynomial g → IsPolynomial fun z => f z * g z

import Proofs.Number
/-! ## The values of the variables -/
open Lean.Grind
variable {K : Type} [Field K]

def valuesOf (values : List K) (k : Nat) : K := values.getD k 0

/-- The first `size` variables have the values y, and the others are the inverses of the divisors. -/
def withInverses (size : Nat) (divisors : List Number) (y : Nat → K) (k : Nat) : K :=
  bif Nat.blt k size then y k else ((divisors.getD (k - size) 0).eval y)⁻¹

/-- The constants θ and i come before the parameters z. -/
def prepend (constants : List K) (z : Nat → K) (k : Nat) : K :=
  bif Nat.blt k constants.length then constants.getD k 0 else z (k - constants.length)

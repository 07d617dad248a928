open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast

/-- A row of a large model is written as one denominator and its numerators. -/
def fractions {K : Type} [Field K] (row : Nat × List Int) : List K := row.2.map fun (z : Int) => (z : K) / (row.1 : K)

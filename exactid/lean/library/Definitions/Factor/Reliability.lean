import Definitions.Factor.Trace
/-! ## Reliability -/
namespace Factor
variable {R : Type} [OrderedField R]

/-- The variance of the sum of all variables. -/
def total (n : Nat) (C : Nat → Nat → R) : R := sum n fun i => sum n (C i)

/-- The reliability if S is the common part. At the solution it is the glb, the greatest lower bound. -/
def reliability (n : Nat) (C S : Nat → Nat → R) : R := 1 - (trace n C - trace n S) / total n C
end Factor

import Definitions.Factor.Trace
/-! ## The weighted trace -/
namespace Factor
variable {R : Type} [OrderedField R]

/-- Σ wᵢ·Sᵢᵢ -/
def weightedTrace (n : Nat) (w : Nat → R) (S : Nat → Nat → R) : R := sum n fun i => w i * S i i
end Factor

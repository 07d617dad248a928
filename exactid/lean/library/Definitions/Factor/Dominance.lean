import Definitions.Factor.Only
import Definitions.Factor.Star
import Definitions.Factor.Abs
/-! ## The two matrices of the star theorem -/
namespace Factor
variable {R : Type} [OrderedField R]

/-- δₖ: the size of loading k, less those of all the others. -/
noncomputable def margin (n : Nat) (α : Nat → R) (k : Nat) : R :=
  abs (α k) - sum n fun i => if i = k then 0 else abs (α i)

/-- ααᵀ -/
def rankOne (α : Nat → R) (i j : Nat) : R := α i * α j

/-- ααᵀ + δₖ·diag(e), with eₖ = −|αₖ| and eᵢ = |αᵢ| otherwise. -/
noncomputable def dominated (n : Nat) (α : Nat → R) (k i j : Nat) : R :=
  α i * α j + if i = j then margin n α k * (if i = k then -abs (α i) else abs (α i)) else 0
end Factor

import Definitions.Matrix
import Definitions.Ordered
variable {R : Type} [OrderedField R]
open Classical in
noncomputable def magnitude (x : R) : R := if 0 ≤ x then x else -x

/-- Row i has the errors (r, a). There each 0 stays, and each other entry x moves by at most r·|x| + a. -/
def Within (errors : List (R × R)) (given near : Matrix R) : Prop := ∀ i j,
  let error := errors.getD i (0, 0)
  let x := (given.getD i []).getD j 0
  let y := (near.getD i []).getD j 0
  (x = 0 → y = 0) ∧ magnitude (y - x) ≤ error.1 * magnitude x + error.2

def AllWithin (errors : List (List (R × R))) (given near : List (Matrix R)) : Prop :=
  ∀ k, Within (errors.getD k []) (given.getD k []) (near.getD k [])

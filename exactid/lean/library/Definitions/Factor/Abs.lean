import Definitions.Ordered
open Classical in
noncomputable def Factor.abs {R : Type} [OrderedField R] (x : R) : R := if 0 ≤ x then x else -x

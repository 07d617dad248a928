import Definitions.Ordered
def IsLaw {R : Type} [OrderedField R] (row : List R) : Prop := row.sum = 1 ∧ ∀ p ∈ row, 0 ≤ p

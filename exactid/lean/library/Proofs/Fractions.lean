import Definitions.Fractions
import Proofs.Vectors
/-! ## Rows of integers as data -/
def numbers (row : Nat × List Int) : List Number := row.casesOn fun d => fold (fun z => .cons (.fraction z d)) []

variable {K : Type} [Lean.Grind.Field K] (x : Nat → K)

theorem eval_numbers (row : Nat × List Int) : (numbers row).map (Number.eval x) = fractions row := by
  obtain ⟨d, u⟩ := row
  induction u with
  | nil => rfl
  | cons z u ih => exact congrArg (_ :: ·) ih

theorem eval_rows (rows : List (Nat × List Int)) :
    Matrix.entrywise (Number.eval x) (rows.map numbers) = rows.map fractions := by
  simp only [Matrix.entrywise, List.map_map, Function.comp_def, eval_numbers]

theorem eval_matrices (matrices : List (List (Nat × List Int))) :
    (matrices.map (·.map numbers)).map (Matrix.entrywise (Number.eval x)) = matrices.map (·.map fractions) := by
  simp only [List.map_map, Function.comp_def, eval_rows]

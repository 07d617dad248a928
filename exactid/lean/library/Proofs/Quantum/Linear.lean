import Proofs.Process
import Proofs.Quantum.Sums
/-! ## A process that is linear in some coordinates is an automaton -/
open Lean.Grind
namespace Quantum
variable {K ι : Type} [Field K]

def table {α : Type} (index : List ι) (t : ι → ι → α) : Matrix α := index.map fun p => index.map (t p)

theorem dot_map (index : List ι) (u v : ι → K) : dot (index.map u) (index.map v) = sum index fun p => u p * v p := by
  induction index with
  | nil => rfl
  | cons p index ih => exact congrArg (u p * v p + ·) ih

/-- (u·T)·v = u·(T·v), by induction on the columns. -/
theorem dot_table (rows columns : List ι) (u : ι → K) (t : ι → ι → K) (v : List K) :
    dot (columns.map fun q => sum rows fun p => u p * t p q) v = sum rows fun p => u p * dot (columns.map (t p)) v := by
  induction columns generalizing v with
  | nil => exact (sum_zero fun _ _ => Semiring.mul_zero _).symm
  | cons q columns ih => cases v with
    | nil => exact (sum_zero fun _ _ => Semiring.mul_zero _).symm
    | cons y v =>
      simp only [List.map_cons, dot, ih, Semiring.left_distrib, sum_add, CommSemiring.mul_comm _ y, real_mul_sum,
        CommSemiring.mul_left_comm y]

/-- Suppose that each symbol acts on the coordinates x of a state by a matrix, and that the state's value is linear in
them. By induction on a word, the automaton's column for it gives the value that it leads to from any state. -/
theorem weight_of_linear {State : Type} {alphabet : List String} {index : List ι} {t : String → ι → ι → K}
    {final : ι → K} (Good : State → Prop) (next : State → String → State) (value : State → K) (x : State → ι → K)
    (keeps : ∀ s a, Good s → Good (next s a))
    (moves : ∀ s a, Good s → x (next s a) = fun q => sum index fun p => x s p * t a p q)
    (ends : ∀ s, Good s → value s = sum index fun p => x s p * final p)
    (outside : ∀ a, a ∉ alphabet → ∀ p ∈ index, ∀ q, t a p q = 0) {start : State} (good : Good start) (word : List String) :
    value (word.foldl next start) =
      Automaton.weight ⟨alphabet, index.map (x start), alphabet.map fun a => table index (t a), index.map final⟩ word := by
  simp only [Automaton.weight, Automaton.step]
  induction word generalizing start with
  | nil => exact (ends _ good).trans (dot_map ..).symm
  | cons a word ih =>
    rw [List.foldl, ih (keeps _ a good), moves _ a good, List.foldr]
    generalize List.foldr _ _ word = v
    by_cases inside : a ∈ alphabet
    · have place := List.idxOf_lt_length_of_mem inside
      simp only [List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_eq_getElem place, List.getElem_idxOf,
        Option.map_some, Option.getD_some, table, apply, List.map_map, dot_map, dot_table, Function.comp]
    · have zero (q) : (sum index fun p => x start p * t a p q) = sum [] fun p => x start p * t a p q :=
        sum_zero fun p member => by rw [outside a inside p member, Semiring.mul_zero]
      simp only [zero, dot_table]
      simp [List.idxOf_eq_length inside, apply, sum]
end Quantum

import Proofs.Mealy
import Proofs.RoundedAutomaton
/-! ## Mealy models within the rounding: their final vector is exact -/
open Lean.Grind
variable {R : Type} [OrderedField R] {x : Nat → R} {S : Setting} {I : Interval}

theorem Mealy.enclosed (holds : S.Holds x) (inside : I.Holds x) {M near : Mealy R} {data : Mealy Number}
    (meaning : M = data.map (Number.eval x)) (start : List (Number × Number)) (steps : List (List (Number × Number)))
    (word : List String)
    (within : near.alphabet = M.alphabet ∧ near.Valid ∧ near.startprob.length = M.startprob.length ∧
      Within (start.map (Prod.map (Number.eval x) (Number.eval x))) [M.startprob] [near.startprob] ∧
      AllWithin (steps.map (·.map (Prod.map (Number.eval x) (Number.eval x)))) M.transitions near.transitions) :
    (data.automaton.ball S I start steps [] word).Has x (near.probability word) := by
  have ⟨alphabet, _, size, initial, moves⟩ := within
  refine Automaton.enclosed holds inside (A := M.automaton) (meaning ▸ automaton_map x data) _ _ _ _
    ⟨alphabet, initial, moves, ?_⟩
  simp only [automaton, List.map_const', size]
  refine fun i j => ⟨id, magnitude_le.mpr ?_⟩
  rw [AddCommGroup.sub_self]; change Bounded 0 (0 * _ + 0)
  rw [Semiring.zero_mul]; clear within initial moves holds inside; unfold Bounded; grind only

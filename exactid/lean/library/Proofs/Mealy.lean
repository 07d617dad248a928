import Definitions.Mealy
import Proofs.RationalLaw
import Proofs.Process
/-! ## Mealy models -/
open Lean.Grind
variable {K R : Type} [Field K] [OrderedField R]

def Mealy.map {α β : Type} (f : α → β) (M : Mealy α) : Mealy β :=
  ⟨M.alphabet, M.startprob.map f, M.transitions.map (Matrix.entrywise f)⟩

theorem Mealy.automaton_map (x : Nat → K) (M : Mealy Number) :
    (M.map (Number.eval x)).automaton = M.automaton.map (Number.eval x) := by
  simp [automaton, map, Automaton.map, Function.comp_def]

theorem Mealy.gives {x : Nat → K} {M : Mealy K} {data : Mealy Number} (h : M = data.map (Number.eval x)) :
    data.automaton.Gives x M.probability := fun word => by rw [h, probability, automaton_map]

def Mealy.isValid (M : Mealy Number) (isLaw : List Number → Bool) : Bool :=
  M.automaton.HasStates M.startprob.length ∧ isLaw M.startprob ∧
  ∀ i < M.startprob.length, isLaw (M.transitions.flatMap (·.getD i []))

theorem Mealy.valid {x : Nat → R} {M : Mealy R} {data : Mealy Number} {isLaw} (h : M = data.map (Number.eval x))
    (sound : IsLawTest isLaw x) (tested : data.isValid isLaw) : M.Valid := by
  have ⟨shapes, start, rows⟩ := decide_eq_true_iff.mp tested
  have size : M.startprob.length = data.startprob.length := h ▸ List.length_map _
  rw [Valid, size, h, automaton_map]
  refine ⟨Automaton.hasStates_map _ shapes, sound _ start, fun i inside => ?_⟩
  simpa only [map, List.flatMap_map, List.map_flatMap, getD_entrywise] using sound _ (rows i inside)

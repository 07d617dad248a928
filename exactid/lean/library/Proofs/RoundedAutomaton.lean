import Proofs.Balls
/-! ## The weight of a word in every automaton within the rounding -/
open Lean.Grind
variable {R : Type} [OrderedField R] {x : Nat → R} {S : Setting} {I : Interval}

def Automaton.ball (S : Setting) (I : Interval) (A : Automaton Number) (initial : List (Number × Number))
    (steps : List (List (Number × Number))) (final : List (Number × Number)) (word : List String) : Ball :=
  let step a := S.balls I (steps.getD (A.alphabet.idxOf a) []) (A.step a)
  dot ((S.balls I initial [A.initial]).getD 0 []) <|
    word.foldr (fun a => applyBalls (step a)) ((S.balls I final (A.final.map ([·]))).map (·.getD 0 0))

/-- Each step keeps the future enclosed. -/
theorem Automaton.enclosed (holds : S.Holds x) (inside : I.Holds x) {A near : Automaton R} {data : Automaton Number}
    (meaning : A = data.map (Number.eval x)) (initial : List (Number × Number)) (steps : List (List (Number × Number)))
    (final : List (Number × Number)) (word : List String)
    (within : near.alphabet = A.alphabet ∧
      Within (initial.map (Prod.map (Number.eval x) (Number.eval x))) [A.initial] [near.initial] ∧
      AllWithin (steps.map (·.map (Prod.map (Number.eval x) (Number.eval x)))) A.transitions near.transitions ∧
      Within (final.map (Prod.map (Number.eval x) (Number.eval x))) (A.final.map ([·])) (near.final.map ([·]))) :
    (data.ball S I initial steps final word).Has x (near.weight word) := by
  subst meaning
  obtain ⟨alphabet, start, moves, ends⟩ := within
  refine (Setting.balls_sound holds inside initial (M := [data.initial]) start 0).dot ?_
  induction word with
  | nil =>
    intro i
    have := Setting.balls_sound holds inside final (M := data.final.map ([·]))
      (by simpa only [Matrix.entrywise, map, List.map_map] using! ends) i 0
    have column : ((near.final.map ([·])).getD i []).getD 0 0 = near.final.getD i 0 := by
      cases found : near.final[i]? <;> simp [found]
    rwa [column, ← getD_map (List.getD · 0 (0 : Ball))] at this
  | cons a word ih =>
    refine (Setting.balls_sound holds inside _ ?_).apply ih
    rw [← step_map, ← getD_map (List.map (Prod.map (Number.eval x) (Number.eval x))), step, step, alphabet]
    exact moves _

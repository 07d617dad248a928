import Proofs.Balls
import Proofs.HMM
/-! ## The probability of a word in every HMM within the rounding

The last move adds no error, because the rows of a valid model sum to exactly 1. -/
open Lean.Grind
variable {R : Type} [OrderedField R] {x : Nat → R} {S : Setting} {I : Interval}

def HMM.ball (S : Setting) (I : Interval) (H : HMM Number) (start move emit : List (Number × Number))
    (word : List String) : Ball :=
  let ones : List Ball := H.startprob.map fun _ => ⟨1, S.size I 1, 0⟩
  let emits a := (S.balls I emit H.emissionprob).map (emitted H.alphabet a)
  -- For each suffix: its probability from each state, and after one more move.
  let futures := word.foldr (fun a rest =>
    let future := List.zipWith (· * ·) (emits a) rest.2
    (future, applyBalls (S.balls I move H.transmat) future)) (ones, ones)
  dot ((S.balls I start [H.startprob]).getD 0 []) futures.1

theorem Encloses.zipWith {as bs : List Ball} {u v : List R} (hu : Encloses x as u) (hv : Encloses x bs v) :
    Encloses x (.zipWith (· * ·) as bs) (.zipWith (· * ·) u v) := fun j => by
  have zero {y : R} (h : Ball.Has x 0 y) : y = 0 := Encloses.zero (v := [y]) (fun | 0 => h | _ + 1 => Ball.has_zero) 0
  have first := hu j; have second := hv j
  rw [getD_zipWith_mul, List.getD_eq_getElem?_getD (l := List.zipWith ..), List.getElem?_zipWith]
  rw [List.getD_eq_getElem?_getD (l := as)] at first; rw [List.getD_eq_getElem?_getD (l := bs)] at second
  revert first second
  cases as[j]? <;> cases bs[j]? <;> intro first second
  case some.some => exact first.mul second
  case some.none => rw [zero second, Semiring.mul_zero]; exact Ball.has_zero
  all_goals rw [zero first, Semiring.zero_mul]; exact Ball.has_zero

theorem HMM.Valid.moves_ones {H : HMM R} (valid : H.Valid) :
    apply H.transmat (H.startprob.map fun _ => 1) = H.startprob.map fun _ => 1 := by
  have total (row : List R) : dot row (.replicate row.length 1) = row.sum := by
    induction row <;> simp [dot, List.replicate_succ, Semiring.mul_one, *]
  have ⟨height, width⟩ := valid.1.2.1
  rw [List.map_const', List.eq_replicate_iff]
  exact ⟨(List.length_map _).trans height, List.forall_mem_map.mpr fun row member => by
    rw [← width row member, total, (valid.2 row (by simp [member])).1]⟩

theorem HMM.enclosed (holds : S.Holds x) (inside : I.Holds x) {H near : HMM R} {data : HMM Number}
    (meaning : H = data.map (Number.eval x)) (start move emit : List (Number × Number)) (word : List String)
    (within : near.alphabet = H.alphabet ∧ near.Valid ∧ near.startprob.length = H.startprob.length ∧
      Within (start.map (Prod.map (Number.eval x) (Number.eval x))) [H.startprob] [near.startprob] ∧
      Within (move.map (Prod.map (Number.eval x) (Number.eval x))) H.transmat near.transmat ∧
      Within (emit.map (Prod.map (Number.eval x) (Number.eval x))) H.emissionprob near.emissionprob) :
    (data.ball S I start move emit word).Has x (near.probability word) := by
  subst meaning
  obtain ⟨alphabet, valid, size, initial, moves, emissions⟩ := within
  refine (Setting.balls_sound holds inside start (M := [data.startprob]) initial 0).dot (List.foldr_rel
    (r := fun (balls : List Ball × List Ball) v => Encloses x balls.1 v ∧
      Encloses x balls.2 (apply near.transmat v)) ?_ ?_).1
  · rw [valid.moves_ones, and_self]
    intro j
    simp only [List.map_const', size, map, List.length_map, List.getD_eq_getElem?_getD, List.getElem?_replicate]
    split
    · exact Setting.exactly holds inside rfl
    · exact Ball.has_zero
  · intro a _ balls v rest
    have emits : Encloses x ((S.balls I emit data.emissionprob).map (emitted data.alphabet a)) (near.emits a) :=
      fun i => by
      have empty : (0 : Ball) = emitted data.alphabet a [] := by simp [emitted]
      rw [getD_emits, alphabet, empty, getD_map]
      change Ball.Has x (ite ..) (if a ∈ data.alphabet then _ else _); split
      · exact Setting.balls_sound holds inside emit emissions i _
      · exact Ball.has_zero
    exact ⟨emits.zipWith rest.2, (Setting.balls_sound holds inside move moves).apply (emits.zipWith rest.2)⟩

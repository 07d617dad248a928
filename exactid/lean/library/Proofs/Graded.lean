import Proofs.Reduction
/-! ## Graded reductions

If B joins only states that emit alike, it commutes with each diag(E[:, a]), so M·B = B·M′ is all there is to test. -/
open Lean.Grind
variable {K : Type} [Field K] [IsCharP K 0] {x : Nat → K} {S : Setting} {test : ProductTest}

def Setting.isGraded (S : Setting) (P : Emitting Number) (B : Matrix Number) (Q : Emitting Number) : Bool :=
  let symbols := P.alphabet ++ Q.alphabet.filter (· ∉ P.alphabet)
  let alike e e' := symbols.all fun a => S.equal (emitted P.alphabet a e) (emitted Q.alphabet a e')
  allPairs [] [] (fun e row => allPairs 0 [] (fun b e' => b.vanishes || alike e e') row Q.emission) P.emission B

theorem Setting.isGraded_sound (holds : S.Holds x) {P Q : Emitting Number} {B : Matrix Number} (h : S.isGraded P B Q)
    (a : String) (i j : Nat) : ((B.getD i []).getD j 0).eval x = 0 ∨
      (emitted P.alphabet a (P.emission.getD i [])).eval x = (emitted Q.alphabet a (Q.emission.getD j [])).eval x := by
  let Fits (e : List Number) (b : Number) (e' : List Number) :=
    b.eval x = 0 ∨ (emitted P.alphabet a e).eval x = (emitted Q.alphabet a e').eval x
  refine allPairs_sound (fun e row => Fits e (row.getD j 0) (Q.emission.getD j [])) h (.inl rfl) (fun e row h => ?_) i
  refine allPairs_sound (Fits e) h (.inl rfl) (fun b e' h => ?_) j
  refine (Bool.or_eq_true_iff.mp h).imp Number.vanishes_sound fun h => ?_
  by_cases first : a ∈ P.alphabet
  · exact equal_sound holds (List.all_eq_true.mp h a (List.mem_append_left _ first))
  by_cases second : a ∈ Q.alphabet
  · exact equal_sound holds (List.all_eq_true.mp h a (by simp [first, second]))
  · rw [emitted, emitted, if_neg first, if_neg second]

theorem ProductTest.Sound.graded (sound : test.Sound x) (holds : S.Holds x) (P : Emitting Number) (B : Matrix Number)
    (Q : Emitting Number) (h : S.isGraded P B Q && test.ends P.automaton B Q.automaton && test P.move B B Q.move) :
    P.automaton.SameWeights x Q.automaton := by
  simp only [Bool.and_eq_true] at h
  refine fun word => (sound.of_ends (B' := B) h.1.2 fun a v i => ?_).weight word fun _ _ => rfl
  rw [← Emitting.automaton_map, ← Emitting.automaton_map, Emitting.dot_step]
  refine (congrArg _ (sound h.2 v i)).trans (dot_scale fun j => ?_).symm
  rw [getD_apply, getD_apply, Emitting.dot_step]
  simp only [Emitting.map, getD_entrywise, getD_eval, ← eval_emitted]
  obtain zero | same := Setting.isGraded_sound holds h.1.1 a i j
  · simp only [zero, Semiring.zero_mul, Semiring.mul_zero]
  · rw [same, CommSemiring.mul_left_comm]

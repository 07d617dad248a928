import Proofs.Graded
import Proofs.HMM
import Proofs.Relabelling
/-! ## Relabelled HMMs: the permutation matrix is graded, so it keeps the emissions too -/
open Lean.Grind
variable {K : Type} [Field K] [IsCharP K 0] {x : Nat → K} {S : Setting} {test : ProductTest}

theorem ProductTest.Sound.relabelsHMM (sound : test.Sound x) (holds : S.Holds x) {A B : HMM K} {P Q : HMM Number}
    (first : A = P.map (Number.eval x)) (second : B = Q.map (Number.eval x)) (n : Nat) (σ : Nat → Nat)
    (h : IsPermutation n σ ∧ (S.isGraded P.emitting (units n σ) Q.emitting &&
      test.ends P.emitting.automaton (units n σ) Q.emitting.automaton &&
        test P.transmat (units n σ) (units n σ) Q.transmat)) :
    (∃ σ, IsPermutation n σ ∧ MovesRow n σ A.startprob B.startprob ∧ MovesMatrix n σ A.transmat B.transmat ∧
      ∀ a, MovesRow n σ (A.emits a) (B.emits a)) ∧ ∀ word, A.probability word = B.probability word := by
  refine ⟨?_, ((HMM.gives first).trans (sound.graded holds _ _ _ h.2)).same (HMM.gives second)⟩
  subst first second
  simp only [ProductTest.ends, Bool.and_eq_true] at h
  obtain ⟨permutation, ⟨graded, initial, _⟩, move⟩ := h
  refine ⟨σ, permutation, permutation.starts fun w => (sound initial w 0).trans ?_, permutation.moves (sound move),
    fun a i hi => ?_⟩
  · exact (Semiring.add_zero _).trans (Semiring.one_mul _)
  · simp only [HMM.getD_emits, HMM.map, getD_entrywise, ← eval_emitted]
    refine (Setting.isGraded_sound holds graded a i (σ i)).resolve_left ?_
    rw [← getD_eval, ← getD_entrywise, getD_units, if_pos hi, getD_unit, if_pos rfl]
    exact Field.zero_ne_one.symm

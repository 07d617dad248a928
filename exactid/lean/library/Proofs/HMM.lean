import Definitions.HMM
import Proofs.RationalLaw
import Proofs.Process
/-! ## Hidden Markov models -/
open Lean.Grind
variable {K R : Type} [Field K] [OrderedField R]

def HMM.map {α β : Type} (f : α → β) (H : HMM α) : HMM β :=
  ⟨H.alphabet, H.startprob.map f, H.transmat.entrywise f, H.emissionprob.entrywise f⟩

def HMM.emitting {α : Type} [OfNat α 1] (H : HMM α) : Emitting α :=
  ⟨H.alphabet, H.startprob, H.transmat, H.emissionprob, H.startprob.map fun _ => 1⟩

theorem getD_zipWith_mul (u v : List K) (i : Nat) : (List.zipWith (· * ·) u v).getD i 0 = u.getD i 0 * v.getD i 0 := by
  simp only [List.getD_eq_getElem?_getD, List.getElem?_zipWith]
  cases u[i]? <;> cases v[i]? <;> simp [Semiring.mul_zero, Semiring.zero_mul]

theorem HMM.getD_emits (H : HMM K) (a : String) (i : Nat) :
    (H.emits a).getD i 0 = emitted H.alphabet a (H.emissionprob.getD i []) := by
  unfold emits emitted; split
  · exact getD_map (List.getD · (H.alphabet.idxOf a) 0) H.emissionprob i []
  · rfl

/-- Emitting and then moving is one step of the automaton. -/
theorem HMM.probability_eq (H : HMM K) (word : List String) :
    H.probability word = H.emitting.automaton.weight word := by
  suffices ∀ row, dot row (word.foldr (fun a rest => .zipWith (· * ·) (H.emits a) (apply H.transmat rest))
      (H.startprob.map fun _ => 1)) = dot row (H.emitting.automaton.future word) from this _
  induction word with
  | nil => exact fun _ => rfl
  | cons a word ih =>
    refine fun _ => dot_congr fun i => congrArg _ (Eq.trans ?_ (getD_apply _ (Automaton.future _ word) i).symm)
    rw [List.foldr, getD_zipWith_mul, getD_apply, ih, getD_emits, Emitting.dot_step]; rfl

theorem HMM.gives {x : Nat → K} {H : HMM K} {data : HMM Number} (h : H = data.map (Number.eval x)) :
    data.emitting.automaton.Gives x H.probability := Emitting.gives fun word => by
  simp [h, probability_eq, emitting, map, Emitting.map, Function.comp_def]

def HMM.isValid (H : HMM Number) (isLaw : List Number → Bool) : Bool :=
  let n := H.startprob.length
  (H.alphabet.Nodup ∧ H.transmat.HasShape n n ∧ H.emissionprob.HasShape n H.alphabet.length) &&
  (H.startprob :: H.transmat ++ H.emissionprob).all isLaw

theorem HMM.valid {x : Nat → R} {H : HMM R} {data : HMM Number} {isLaw} (h : H = data.map (Number.eval x))
    (sound : IsLawTest isLaw x) (tested : data.isValid isLaw) : H.Valid := by
  have ⟨shapes, laws⟩ := Bool.and_eq_true_iff.mp tested
  subst h
  refine ⟨by simpa [map] using shapes, ?_⟩
  have := (List.forall_mem_map (P := IsLaw)).mpr fun row member => sound row (List.all_eq_true.mp laws row member)
  rwa [List.map_append] at this

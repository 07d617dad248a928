import Definitions.Automaton
import Proofs.Vectors
/-! ## Every process is an automaton -/
open Lean.Grind

section
variable {K L : Type} [Add K] [Mul K] [OfNat K 0]

def Automaton.map (f : K → L) (A : Automaton K) : Automaton L :=
  ⟨A.alphabet, A.initial.map f, A.transitions.map (Matrix.entrywise f), A.final.map f⟩

/-- T(a₁) ⋯ T(aₘ) · final -/
def Automaton.future (A : Automaton K) (word : List String) : List K := word.foldr (fun a => apply (A.step a)) A.final

instance (A : Automaton K) (n : Nat) : Decidable (A.HasStates n) := inferInstanceAs (Decidable (_ ∧ _))

/-- A process whose states emit: T(a) = diag(E[:, a])·M. -/
structure Emitting (K : Type) where
  alphabet : List String
  initial : List K
  move : Matrix K
  emission : Matrix K
  final : List K

def Emitting.map (f : K → L) (P : Emitting K) : Emitting L :=
  ⟨P.alphabet, P.initial.map f, P.move.entrywise f, P.emission.entrywise f, P.final.map f⟩

/-- The weight of `a` in a row of E. -/
def emitted (alphabet : List String) (a : String) (row : List K) : K :=
  if a ∈ alphabet then row.getD (alphabet.idxOf a) 0 else 0

def Emitting.automaton (P : Emitting K) : Automaton K :=
  ⟨P.alphabet, P.initial,
    P.alphabet.map fun a => .zipWith (fun e row => row.map (emitted P.alphabet a e * ·)) P.emission P.move, P.final⟩
end

variable {K : Type} [Field K] {x : Nat → K}

theorem Automaton.step_map {α β : Type} (f : α → β) (A : Automaton α) (a : String) :
    (A.map f).step a = (A.step a).entrywise f := getD_map _ A.transitions _ []

theorem Automaton.hasStates_map {α β : Type} (f : α → β) {A : Automaton α} {n : Nat} (h : A.HasStates n) :
    (A.map f).HasStates n := by simpa [HasStates, map] using h

theorem Automaton.wellShaped {A : Automaton K} {data : Automaton Number} {n : Nat} (h : A = data.map (Number.eval x))
    (shapes : data.HasStates n) : A.HasStates n := h ▸ hasStates_map _ shapes

theorem Automaton.step_outside {α : Type} {A : Automaton α} {a : String}
    (short : A.transitions.length ≤ A.alphabet.length) (outside : a ∉ A.alphabet) : A.step a = [] := by
  simp [step, List.idxOf_eq_length outside, short]

theorem Automaton.eval_weight (A : Automaton Number) (word : List String) :
    (A.weight word).eval x = (A.map (Number.eval x)).weight word := by
  refine (eval_dot ..).trans (congrArg _ ?_)
  induction word with
  | nil => rfl
  | cons a word ih => rw [List.foldr, List.foldr, eval_apply, ih, step_map]

theorem eval_emitted (alphabet : List String) (a : String) (row : List Number) :
    (emitted alphabet a row).eval x = emitted alphabet a (row.map (Number.eval x)) := by
  unfold emitted; split
  · exact (getD_eval ..).symm
  · rfl

theorem Emitting.automaton_map (P : Emitting Number) :
    (P.map (Number.eval x)).automaton = P.automaton.map (Number.eval x) := by
  simp [automaton, map, Automaton.map, Matrix.entrywise, eval_emitted, Function.comp_def]

/-- Row i of T(a) is row i of M, scaled. -/
theorem Emitting.dot_step (P : Emitting K) (a : String) (i : Nat) (v : List K) :
    dot ((P.automaton.step a).getD i []) v =
      emitted P.alphabet a (P.emission.getD i []) * dot (P.move.getD i []) v := by
  by_cases inside : a ∈ P.alphabet
  · have place := List.idxOf_lt_length_of_mem inside
    simp only [Automaton.step, automaton, List.getD_eq_getElem?_getD, List.getElem?_map,
      List.getElem?_eq_getElem place, List.getElem_idxOf, Option.map_some, Option.getD_some, List.getElem?_zipWith]
    cases P.emission[i]? <;> cases P.move[i]?
    case some.some e row =>
      refine dot_scale fun j => ?_
      have := getD_map (emitted P.alphabet a e * ·) row j 0
      rw [Semiring.mul_zero] at this
      exact (congrArg (· * _) this).trans (Semiring.mul_assoc ..)
    all_goals simp [emitted, Semiring.mul_zero, Semiring.zero_mul]
  · rw [Automaton.step_outside (by simp [automaton]) inside, emitted, if_neg inside, Semiring.zero_mul]; rfl

/-- The weights of words are those of the data A. -/
def Automaton.Gives (A : Automaton Number) (x : Nat → K) (weight : List String → K) : Prop :=
  ∀ word, weight word = (A.map (Number.eval x)).weight word

theorem Emitting.gives {P : Emitting Number} {weight : List String → K}
    (h : ∀ word, weight word = (P.map (Number.eval x)).automaton.weight word) : P.automaton.Gives x weight :=
  fun word => by rw [h, automaton_map]

theorem Automaton.gives {A : Automaton K} {data : Automaton Number} (h : A = data.map (Number.eval x)) :
    data.Gives x A.weight := fun _ => by rw [h]

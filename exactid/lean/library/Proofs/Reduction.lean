import Proofs.Process
/-! ## Reductions

If B·(final of Q) is the final vector of P, and T(a)·B = B·T′(a), then B takes each future of Q to that of P. Two
models with a common reduction are equivalent. -/
open Lean.Grind
variable {K : Type} [Field K] {x : Nat → K}

/-- B reduces P to Q, but the steps are known only on the columns that B′ keeps of B. -/
structure Reduces (P : Automaton K) (B' B : Matrix K) (Q : Automaton K) : Prop where
  initial : ∀ v, dot P.initial (apply B v) = dot Q.initial v
  final : ∀ i, P.final.getD i 0 = dot (B.getD i []) Q.final
  step : ∀ a, SameProduct (P.step a) B' B (Q.step a)

/-- Induction on the word. -/
theorem Reduces.weight {P Q : Automaton K} {B' B : Matrix K} (h : Reduces P B' B Q) (word : List String)
    (kept : ∀ u : List String, u.length < word.length → apply B' (Q.future u) = apply B (Q.future u)) :
    P.weight word = Q.weight word := by
  suffices ∀ row, dot row (P.future word) = dot row (apply B (Q.future word)) from (this _).trans (h.initial _)
  induction word with
  | nil => exact fun _ => dot_congr fun i => by rw [getD_apply]; exact congrArg _ (h.final i)
  | cons a word ih =>
    refine fun _ => dot_congr fun i => congrArg _ ?_
    change (apply _ (P.future word)).getD i 0 = (apply B (apply _ (Q.future word))).getD i 0
    rw [getD_apply, getD_apply, ih fun u short => kept u (Nat.lt_succ_of_lt short), ← kept word (Nat.lt_succ_self _),
      h.step]

def Automaton.SameWeights (x : Nat → K) (P Q : Automaton Number) : Prop :=
  ∀ word, (P.map (Number.eval x)).weight word = (Q.map (Number.eval x)).weight word

theorem Automaton.SameWeights.symm {P Q : Automaton Number} (h : P.SameWeights x Q) : Q.SameWeights x P :=
  fun word => (h word).symm

theorem Automaton.Gives.trans {P Q : Automaton Number} {weight : List String → K} (h : P.Gives x weight)
    (same : P.SameWeights x Q) : Q.Gives x weight := fun word => (h word).trans (same word)

theorem Automaton.Gives.same {Q : Automaton Number} {f g : List String → K} (hf : Q.Gives x f) (hg : Q.Gives x g)
    (word : List String) : f word = g word := (hf word).trans (hg word).symm

namespace ProductTest
variable (test : ProductTest) {P Q : Automaton Number} {B' B : Matrix Number}

/-- The conditions on the initial and final vectors, as products. -/
def ends (P : Automaton Number) (B : Matrix Number) (Q : Automaton Number) : Bool :=
  test [P.initial] B [[1]] [Q.initial] && test (P.final.map ([·])) [[1]] B (Q.final.map ([·]))

def reduces (P : Automaton Number) (B' B : Matrix Number) (Q : Automaton Number) : Bool :=
  test.ends P B Q && P.transitions.length ≤ P.alphabet.length && Q.transitions.length ≤ Q.alphabet.length &&
  (P.alphabet ++ Q.alphabet.filter (· ∉ P.alphabet)).all fun a => test (P.step a) B' B (Q.step a)

variable {test}

theorem Sound.of_ends (sound : test.Sound x) (h : test.ends P B Q)
    (step : ∀ a, SameProduct ((P.map (Number.eval x)).step a) (B'.entrywise (Number.eval x))
      (B.entrywise (Number.eval x)) ((Q.map (Number.eval x)).step a)) :
    Reduces (P.map (Number.eval x)) (B'.entrywise (Number.eval x)) (B.entrywise (Number.eval x))
      (Q.map (Number.eval x)) := by
  have ⟨initial, final⟩ := Bool.and_eq_true_iff.mp h
  have column (u : List Number) : apply (Matrix.entrywise (Number.eval x) (u.map ([·]))) [1] =
    u.map (Number.eval x) := by
    simp [apply, Matrix.entrywise, dot, Semiring.mul_one, Semiring.add_zero]
  refine ⟨fun v => (sound initial v 0).trans ?_, fun i => ?_, step⟩
  · exact (Semiring.add_zero _).trans (Semiring.one_mul _)
  · have := sound final [1] i
    rwa [column, show apply (Matrix.entrywise (Number.eval x) [[1]]) [1] = [1] from column [1], ← getD_apply,
      column] at this

/-- A symbol of neither alphabet acts as 0 on both sides. -/
theorem Sound.reduces (sound : test.Sound x) (h : test.reduces P B' B Q) :
    Reduces (P.map (Number.eval x)) (B'.entrywise (Number.eval x)) (B.entrywise (Number.eval x))
      (Q.map (Number.eval x)) := by
  simp only [ProductTest.reduces, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at h
  obtain ⟨⟨⟨ends, shortP⟩, shortQ⟩, steps⟩ := h
  refine sound.of_ends ends fun a => ?_
  rw [Automaton.step_map, Automaton.step_map]
  by_cases known : a ∈ P.alphabet ∨ a ∈ Q.alphabet
  · exact sound (steps a (by by_cases a ∈ P.alphabet <;> simp_all only [List.mem_append, List.mem_filter] <;> simp_all))
  · rw [Automaton.step_outside shortP (known ∘ .inl), Automaton.step_outside shortQ (known ∘ .inr)]
    exact fun v i => (dot_nil _).symm

theorem Sound.bySymbols (sound : test.Sound x) (P : Automaton Number) (B : Matrix Number) (Q : Automaton Number)
    (h : test.reduces P B B Q) : P.SameWeights x Q := fun word => (sound.reduces h).weight word fun _ _ => rfl
end ProductTest

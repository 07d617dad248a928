import Definitions.Quantum.Kraus
import Proofs.Quantum.Data
/-! ## The linear representation of a quantum hidden Markov model -/
open Lean.Grind
namespace Quantum.Kraus
variable {K : Type} [Field K] [IsCharP K 0] {x : Nat → K} {S : Setting} {Q : Kraus K}

def automaton (Q : Kraus K) : Automaton K :=
  let index := pairs Q.rho.length
  ⟨Q.alphabet, index.map (coordinate (entry Q.rho)), Q.alphabet.map fun a => table index (coefficient (Q.operators a)),
    index.map delta⟩

/-- ρ stays Hermitian, so the model is linear in its coordinates. A symbol outside the alphabet has no operator. -/
theorem probability_eq (normalised : Q.Normalised) (word : List String) : Q.probability word = Q.automaton.weight word := by
  refine weight_of_linear (Hermitian Q.rho.length) Q.observe Q.trace coordinate (fun _ _ h => h.channel _)
    (fun _ _ h => funext (coordinate_channel h _)) (fun _ => trace_eq) (fun a unknown p _ q => ?_) normalised.2.2.1 word
  rw [operators, List.lookup_eq_none_iff.mpr fun item member =>
    bne_iff_ne.mpr fun same => unknown (List.mem_map.mpr ⟨item, member, same.symm⟩)]
  exact Semiring.add_zero 0

/-! ### From data -/

def map {α β : Type} (f : α → β) (D : Kraus α) : Kraus β :=
  ⟨D.kraus.map fun item => (item.1, item.2.map (·.entrywise (Complex.map f))), D.rho.entrywise (Complex.map f)⟩

def isNormalised (D : Kraus Number) (S : Setting) : Bool :=
  let m := D.rho.length
  (D.alphabet.Nodup ∧ D.rho.HasShape m m) && isComplete S m (D.kraus.flatMap (·.2)) &&
  allEntries m (fun e f => equalComplex S (entry D.rho f e) (conj (entry D.rho e f))) &&
  S.equal (sum (.range m) fun e => entry D.rho e e).re 1

/-- A is the linear representation. -/
def hasForm (D : Kraus Number) (S : Setting) (A : Automaton Number) : Bool :=
  let index := pairs D.rho.length
  A.alphabet = D.alphabet && isRow S A.initial index (coordinate (entry D.rho)) &&
  matching (fun T a => isTable S T index (coefficientData (D.operators a))) A.transitions D.alphabet &&
  isRow S A.final index delta

variable {D : Kraus Number}

theorem size_eval : (D.map (Number.eval x)).rho.length = D.rho.length := List.length_map _
theorem alphabet_eval : (D.map (Number.eval x)).alphabet = D.alphabet := List.map_map

theorem operators_eval (a : String) : (D.map (Number.eval x)).operators a = (D.operators a).map (·.entrywise (Complex.eval x)) := by
  simp only [operators, map]
  induction D.kraus with
  | nil => rfl
  | cons item rest ih => simp only [List.map, List.lookup]; cases a == item.1; exact ih; rfl

variable (holds : S.Holds x) (same : Q = D.map (Number.eval x))
include holds same

theorem normalised (tested : D.isNormalised S) : Q.Normalised := by
  simp only [isNormalised, Bool.and_eq_true, decide_eq_true_eq] at tested
  obtain ⟨⟨⟨⟨distinct, square⟩, complete⟩, hermitian⟩, one⟩ := tested
  rw [same, Normalised, trace, size_eval, alphabet_eval]
  refine ⟨⟨distinct, (hasShape_entrywise ..).mpr square⟩, ?_, fun e he f hf => ?_, Eq.trans ?_ (S.equal_sound holds one)⟩
  · simpa only [map, List.flatMap_map, List.map_flatMap] using isComplete_sound holds complete
  · simpa only [map, Complex.eval_conj, eval_entry] using equalComplex_sound holds (allEntries_sound hermitian e he f hf)
  · change _ = (Complex.eval x (sum ..)).re
    simp only [Complex.eval_sum, re_sum, eval_entry, map]

theorem gives (normalised : Q.Normalised) (A : Automaton Number) (tested : D.hasForm S A) : A.Gives x Q.probability := by
  simp only [hasForm, Bool.and_eq_true, decide_eq_true_eq] at tested
  obtain ⟨⟨⟨alphabet, initial⟩, transitions⟩, final⟩ := tested
  suffices A.map (Number.eval x) = Q.automaton from fun word => this ▸ probability_eq normalised word
  simp only [same, automaton, size_eval, alphabet_eval, operators_eval]
  refine (Automaton.mk.injEq ..).mpr ⟨alphabet, isRow_sound holds initial fun p => ?_,
    matching_sound (fun T a h => ?_) transitions, isRow_sound holds final eval_delta⟩
  · exact congrArg (fun z : Complex K => z.re + z.im) (eval_entry D.rho p.1 p.2)
  · exact isTable_sound holds h (eval_coefficient (D.operators a))
end Quantum.Kraus

import Definitions.Quantum.Walk
import Proofs.Quantum.Data
/-! ## The block representation of a quantum walk

Take ρ = (Uψ)(Uψ)*, just before a measurement. The measurement keeps one vertex's diagonal block and drops the rest, so
only pairs of edges with one tail need coordinates, and each of those emits its tail. -/
open Lean.Grind
namespace Quantum
variable {K α : Type} [Field K] {x : Nat → K} {S : Setting}

/-- ψψ* -/
def outer [Add α] [Sub α] [Mul α] [Neg α] (ψ : Nat → Complex α) (e f : Nat) : Complex α := ψ e * conj (ψ f)

theorem hermitian_outer (m : Nat) (ψ : Nat → Complex K) : Hermitian m (outer ψ) := by
  intro e _ f _; unfold outer; complex_ring

namespace Walk
def blocks (W : Walk α) : List (Nat × Nat) := (pairs W.edges.length).filter fun p => W.tail p.1 = W.tail p.2
def leaves [OfNat α 0] [OfNat α 1] (W : Walk α) (p : Nat × Nat) (v : String) : α := if W.tail p.1 = v then 1 else 0

def emitting (W : Walk K) : Emitting K :=
  ⟨W.alphabet, W.blocks.map (coordinate (outer (W.evolve (W.state.getD · 0)))), table W.blocks (coefficient [W.unitary]),
    W.blocks.map fun p => W.alphabet.map (W.leaves p), W.blocks.map delta⟩

variable {W : Walk K}

/-- (Uψ)(Uψ)* = U(ψψ*)U* -/
theorem outer_evolve (ψ : Nat → Complex K) : outer (W.evolve ψ) = channel W.edges.length [W.unitary] (outer ψ) := by
  funext g h
  rw [channel, sum_singleton, outer, evolve, evolve, sum_mul_conj]
  exact sum_congr fun e _ => sum_congr fun f _ => by unfold outer; complex_ring

/-- A unitary keeps norms: sum over the rows first, which gives the entries of U*U. -/
theorem normSquared_evolve (unitary : Complete W.edges.length [W.unitary]) (ψ : Nat → Complex K) :
    W.normSquared (W.evolve ψ) = W.normSquared ψ := by
  simp only [normSquared, ← re_sum, evolve, sum_mul_conj]
  refine congrArg _ ((sum_comm ..).trans (sum_congr fun e he => (sum_comm ..).trans ?_))
  have column (f) (hf : f ∈ List.range W.edges.length) :
      (sum (.range W.edges.length) fun g => entry W.unitary g e * ψ e * conj (entry W.unitary g f * ψ f)) =
      ψ e * conj (ψ f) * ⟨if f = e then 1 else 0, 0⟩ := by
    rw [← unitary.2 f (List.mem_range.mp hf) e (List.mem_range.mp he), sum_singleton, mul_sum]
    clear unitary; exact sum_congr fun g _ => by complex_ring
  rw [sum_congr column, sum_single he fun f other => by rw [if_neg other]; exact Complex.mul_zero _, if_pos rfl]
  clear column unitary; complex_ring

/-- Measuring v keeps the coordinates whose two edges both leave v. -/
theorem coordinate_project (v : String) (ψ : Nat → Complex K) (p : Nat × Nat) :
    coordinate (outer (W.project v ψ)) p =
      if W.tail p.1 = W.tail p.2 then coordinate (outer ψ) p * W.leaves p v else 0 := by
  have zero : (0 : Complex K).re + (0 : Complex K).im = 0 := Semiring.add_zero 0
  by_cases first : W.tail p.1 = v
  · subst first
    by_cases second : W.tail p.1 = W.tail p.2
    · simp only [coordinate, outer, project, leaves, second, if_true, Semiring.mul_one]
    · simp only [coordinate, outer, project, second, Ne.symm second, if_false, conj_zero, Complex.mul_zero, zero]
  · simp only [coordinate, outer, project, leaves, first, if_false, Complex.zero_mul, zero, Semiring.mul_zero, ite_self]

theorem tail_mem (valid : W.Valid) {p : Nat × Nat} (member : p ∈ W.blocks) : W.tail p.1 ∈ W.alphabet := by
  obtain ⟨e, he, image⟩ := List.mem_flatMap.mp (List.mem_filter.mp member).1
  obtain ⟨f, -, rfl⟩ := List.mem_map.mp image
  rw [tail, ← List.getElem_eq_getD (h := List.mem_range.mp he)]
  exact (valid.1.2.1 _ (List.getElem_mem _)).1

/-- T(v) has the rows of M that emit v. -/
theorem transitions_eq : W.emitting.automaton.transitions =
    W.alphabet.map fun v => table W.blocks fun p q => W.leaves p v * coefficient [W.unitary] p q := by
  refine List.map_congr_left fun v inside => ?_
  have place := List.idxOf_lt_length_of_mem (l := W.alphabet) inside
  simp [emitting, table, emitted, show v ∈ W.alphabet from inside, List.getElem?_eq_getElem place]

variable [IsCharP K 0]

/-- The walk is linear in the block coordinates of (Uψ)(Uψ)*. -/
theorem probability_eq (valid : W.Valid) (word : List String) : W.probability word = W.emitting.automaton.weight word := by
  refine (weight_of_linear (fun _ => True) _ W.normSquared (fun ψ => coordinate (outer (W.evolve ψ))) (fun _ _ => id)
    ?moves ?ends ?outside trivial word).trans (congrArg (Automaton.weight ⟨_, _, ·, W.blocks.map delta⟩ word) transitions_eq.symm)
  case moves =>
    refine fun ψ v _ => funext fun q => ?_
    rw [outer_evolve, coordinate_channel (hermitian_outer _ _),
      ← sum_filter (fun p => W.tail p.1 = W.tail p.2) fun p apart => by
        rw [coordinate_project, if_neg (of_decide_eq_false apart), Semiring.zero_mul]]
    refine sum_congr fun p member => ?_
    rw [coordinate_project, if_pos (decide_eq_true_iff.mp (List.mem_filter.mp member).2), Semiring.mul_assoc]
  case ends =>
    intro ψ _
    rw [← normSquared_evolve valid.2.1]
    refine (trace_eq (hermitian_outer _ _)).trans (sum_filter _ fun p apart => ?_).symm
    rw [delta, if_neg fun same => of_decide_eq_false apart (congrArg _ same), Semiring.mul_zero]
  case outside =>
    intro v unknown p member q
    rw [leaves, if_neg fun same : W.tail p.1 = v => unknown (same ▸ tail_mem valid member), Semiring.zero_mul]

/-! ### From data -/

def map {β : Type} (f : α → β) (D : Walk α) : Walk β :=
  ⟨D.alphabet, D.edges, D.unitary.entrywise (Complex.map f), D.state.map (Complex.map f)⟩

def isValid (D : Walk Number) (S : Setting) : Bool :=
  (D.alphabet.Nodup ∧ (∀ e ∈ D.edges, e.1 ∈ D.alphabet ∧ e.2 ∈ D.alphabet) ∧ D.state.length = D.edges.length) &&
  isComplete S D.edges.length [D.unitary] &&
  S.equal (products (.range D.edges.length) (D.state.getD · 0) fun e => conj (D.state.getD e 0)).re 1

/-- P is the block representation. -/
def hasForm (D : Walk Number) (S : Setting) (P : Emitting Number) : Bool :=
  let first g := products (.range D.edges.length) (entry D.unitary g) (D.state.getD · 0)
  P.alphabet = D.alphabet && isRow S P.initial D.blocks (coordinate (outer first)) &&
  isTable S P.move D.blocks (coefficientData [D.unitary]) &&
  matching (fun row p => isRow S row D.alphabet (D.leaves p)) P.emission D.blocks && isRow S P.final D.blocks delta

variable {D : Walk Number} (holds : S.Holds x) (same : W = D.map (Number.eval x))
include holds same

theorem valid (tested : D.isValid S) : W.Valid := by
  simp only [isValid, Bool.and_eq_true, decide_eq_true_eq] at tested
  obtain ⟨⟨⟨distinct, ends, size⟩, unitary⟩, norm⟩ := tested
  subst same
  refine ⟨⟨distinct, ends, (List.length_map _).trans size⟩, isComplete_sound holds unitary, ?_⟩
  refine Eq.trans ?_ (S.equal_sound holds norm)
  change _ = (Complex.eval x (products ..)).re
  simp only [eval_products, re_sum, Complex.eval_conj, ← getD_map (Complex.eval x)]; rfl

theorem gives (valid : W.Valid) (P : Emitting Number) (tested : D.hasForm S P) : P.automaton.Gives x W.probability := by
  simp only [hasForm, Bool.and_eq_true, decide_eq_true_eq] at tested
  obtain ⟨⟨⟨⟨alphabet, initial⟩, move⟩, emission⟩, final⟩ := tested
  suffices P.map (Number.eval x) = W.emitting from Emitting.gives (this ▸ probability_eq valid)
  subst same
  refine (Emitting.mk.injEq ..).mpr ⟨alphabet, isRow_sound holds initial fun p => ?_,
    isTable_sound holds move (eval_coefficient _), matching_sound (fun _ p row => isRow_sound holds row fun v => ?_) emission,
    isRow_sound holds final eval_delta⟩
  · change coordinate (outer fun g => Complex.eval x (products _ (entry D.unitary g) _)) p = _
    simp only [eval_products, eval_entry, ← getD_map (Complex.eval x)]; rfl
  · exact apply_ite ..
end Quantum.Walk

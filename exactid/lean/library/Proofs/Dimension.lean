import Proofs.Units
import Proofs.Words
/-! ## A lower bound on the number of states

An automaton with n states factors the Hankel matrix [p(uᵢvⱼ)] through n dimensions. The identity matrix of size d
does not factor through fewer than d. -/
open Lean.Grind
variable {K : Type} [Field K]

def IsLinear (f : List K → K) : Prop := ∃ row, ∀ v, f v = dot row v

theorem IsLinear.plus (c : K) {f g : List K → K} : IsLinear f → IsLinear g → IsLinear fun v => c * f v + g v
  | ⟨u, hf⟩, ⟨w, hg⟩ => by
    simp only [hf, hg]; clear hf hg
    induction u generalizing w with
    | nil => exact ⟨w, fun v => by simp only [nil_dot, Semiring.mul_zero, AddCommMonoid.zero_add]⟩
    | cons a u ih =>
      have ⟨row, h⟩ := ih w.tail
      refine ⟨(c * a + w.getD 0 0) :: row, fun v => ?_⟩
      simp only [dot_head_tail (_ :: _), dot_head_tail w, List.getD_cons_zero, List.tail_cons, ← h]
      clear h ih; grind only

theorem IsLinear.combination {α : Type} (row : List K) (items : List α) {f : α → List K → K} (h :
    ∀ item, IsLinear (f item)) :
    IsLinear fun v => dot row (items.map (f · v)) := by
  induction row generalizing items with
  | nil => exact ⟨[], fun _ => rfl⟩
  | cons c row ih => cases items with
    | nil => exact ⟨[], fun _ => rfl⟩
    | cons item items => exact (h item).plus c (ih items)

/-- N is a product of rows F and of columns G, each with at most n entries. -/
def FactorsThrough (n : Nat) (N : Nat → Nat → K) : Prop :=
  ∃ (F : Nat → List K → K) (G : Nat → List K), (∀ i, IsLinear (F i)) ∧ (∀ j, (G j).length ≤ n) ∧ ∀ i j, N i j =
    F i (G j)

/-- Gaussian elimination: use one row to clear the first coordinate of the others, and drop both. -/
theorem FactorsThrough.count {n : Nat} {N : Nat → Nat → K} (h : FactorsThrough n N) (rows :
    List Nat) (distinct : rows.Nodup)
    (identity : ∀ i ∈ rows, ∀ j ∈ rows, N i j = if i = j then 1 else 0) : rows.length ≤ n := by
  obtain ⟨F, G, linear, short, product⟩ := h
  have ⟨row, value⟩ := Classical.axiomOfChoice linear
  simp only [product, value] at identity
  clear product value linear F
  induction n generalizing row G rows with
  | zero => cases rows with
    | nil => exact Nat.le_refl _
    | cons i rows =>
      simpa [List.eq_nil_of_length_eq_zero (Nat.le_zero.mp (short i)), Field.zero_ne_one] using
        identity i (by simp) i (by simp)
  | succ n ih =>
    have shorter (j) : (G j).tail.length ≤ n := by have := short j; rw [List.length_tail]; omega
    by_cases pivot : ∃ p ∈ rows, (row p).getD 0 0 ≠ 0
    · obtain ⟨p, member, nonzero⟩ := pivot
      have ⟨cleared, value⟩ := Classical.axiomOfChoice fun i => IsLinear.plus (-((row i).getD 0 0 / (row p).getD 0 0))
        ⟨(row p).tail, fun _ => rfl⟩ ⟨(row i).tail, fun _ => rfl⟩
      have := ih (rows.erase p) (distinct.erase p) _ shorter cleared fun i hi j hj => by
        rw [distinct.mem_erase_iff] at hi hj
        have other := (identity p member j hj.2).trans (if_neg (Ne.symm hj.1))
        have ratio := Field.div_mul_cancel (x := (row i).getD 0 0) nonzero
        rw [dot_head_tail] at other
        rw [← identity i hi.2 j hj.2, ← value, dot_head_tail (row i)]
        generalize (row i).getD 0 0 / (row p).getD 0 0 = c at *
        clear ih identity value short shorter nonzero; grind only
      rw [List.length_erase_of_mem member] at this; omega
    · refine Nat.le_succ_of_le (ih rows distinct _ shorter (fun i => (row i).tail) fun i hi j hj => ?_)
      have zero : (row i).getD 0 0 = 0 := Classical.byContradiction fun h => pivot ⟨i, hi, h⟩
      rw [← identity i hi j hj, dot_head_tail (row i), zero, Semiring.zero_mul, AddCommMonoid.zero_add]

def IsIdentity (d : Nat) (N : Nat → Nat → K) : Prop := ∀ i < d, ∀ j < d, N i j = if i = j then 1 else 0

theorem IsIdentity.le {d n : Nat} {N : Nat → Nat → K} (identity : IsIdentity d N) (h : FactorsThrough n N) : d ≤ n := by
  simpa using h.count (.range d) List.nodup_range (by simpa [IsIdentity] using identity)

/-- X times the Hankel matrix of these prefixes and suffixes. -/
def hankel (X : Matrix K) (prefixes suffixes : List (List String)) (weight : List String → K) (i j : Nat) : K :=
  dot (X.getD i []) (prefixes.map fun u => weight (u ++ suffixes.getD j []))

/-- The columns are the futures of the suffixes. -/
theorem Automaton.HasStates.factors {A : Automaton K} {n : Nat} (size : A.HasStates n) {weight : List String → K}
    (same : ∀ word, A.weight word = weight word) (X : Matrix K) (prefixes suffixes : List (List String)) :
    FactorsThrough n (hankel X prefixes suffixes weight) := by
  have linear (u : List String) (row : List K) : IsLinear fun v => dot row (u.foldr (fun a => apply (A.step a)) v) := by
    induction u generalizing row with
    | nil => exact ⟨row, fun _ => rfl⟩
    | cons a u ih => exact .combination row (A.step a) ih
  refine ⟨_, fun j => A.future (suffixes.getD j []), fun i => .combination (X.getD i []) prefixes (linear · A.initial),
    fun j => ?_, fun i j => by simp only [hankel, ← same, Automaton.weight, List.foldr_append, future]⟩
  dsimp only; cases suffixes.getD j [] with
  | nil => exact Nat.le_of_eq size.2.2.2.1
  | cons a word =>
    rw [future, List.foldr, apply, List.length_map, step, List.getD_eq_getElem?_getD]
    cases found : A.transitions[A.alphabet.idxOf a]? with
    | none => exact Nat.zero_le _
    | some T => exact Nat.le_of_eq (size.2.2.2.2 T (List.mem_of_getElem? found)).1

def Automaton.minor (A : Automaton Number) (prefixes suffixes : List (List String)) : Matrix Number :=
  let futures := suffixes.map (·.foldr (fun a v => (apply (A.step a) v).map Number.tidy) A.final)
  prefixes.map fun u => (apply futures (A.past A.initial u)).map Number.tidy

variable [IsCharP K 0] {x : Nat → K} {test : ProductTest}

/-- The test shows that X inverts the minor. -/
theorem ProductTest.Sound.inverts (sound : test.Sound x) {A : Automaton Number} {weight : List String → K}
    (gives : A.Gives x weight) (X : Matrix Number) (prefixes suffixes : List (List String))
    (h : test X (A.minor prefixes suffixes) (units suffixes.length id) (units suffixes.length id)) :
    IsIdentity suffixes.length (hankel (X.entrywise (Number.eval x)) prefixes suffixes weight) := by
  have future (v : List String) : (v.foldr (fun a v => (apply (A.step a) v).map Number.tidy) A.final).map
    (Number.eval x) =
      (A.map (Number.eval x)).future v := by
    induction v with
    | nil => rfl
    | cons a v ih => rw [List.foldr, map_tidy, eval_apply, ih, ← Automaton.step_map]; rfl
  intro i hi j hj
  have product := sound h (unit j) i
  rw [getD_units, if_pos hi, unit_dot, getD_apply, getD_units, id, if_pos hi, unit_dot, getD_unit] at product
  simp only [id, eq_comm (a := j)] at product
  rw [← product, hankel]; congr 1
  rw [apply, Automaton.minor, Matrix.entrywise, List.map_map, List.map_map]
  refine List.map_congr_left fun u _ => ?_
  simp only [Function.comp, map_tidy, eval_apply, dot_unit, getD_apply, getD_entrywise]
  rw [gives, dot_congr fun _ => CommSemiring.mul_comm ..]
  simp only [List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_eq_getElem hj, Option.map_some,
    Option.getD_some, future]
  exact (A.dot_past A.initial u _).symm

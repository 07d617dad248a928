import Proofs.Quantum.Coordinates
import Proofs.Quantum.Linear
/-! ## Computing with a quantum model's data

Complex operations commute with taking values, by definition. Operators are often sparse, so sums skip their zeros. -/
open Lean.Grind
namespace Quantum
variable {K ι α β : Type} [Field K] {x : Nat → K} {S : Setting}

def Complex.map (f : α → β) (z : Complex α) : Complex β := ⟨f z.re, f z.im⟩
abbrev Complex.eval (x : Nat → K) : Complex Number → Complex K := map (Number.eval x)
def Complex.vanishes (z : Complex Number) : Bool := z.re.vanishes && z.im.vanishes

/-- Σ aᵢ·bᵢ -/
def products (items : List ι) (a b : ι → Complex Number) : Complex Number :=
  items.foldr (fun i rest => bif (a i).vanishes || (b i).vanishes then rest else a i * b i + rest) 0

/-- The pairs are taken apart first, so that Lean's kernel remembers each entry that it has looked up. -/
def coefficientData (operators : List (Matrix (Complex Number))) : (p q : Nat × Nat) → Number
  | (e, f), (g, h) =>
    (products operators (entry · g e) fun A => conj (entry A h f)).re +
    (products operators (entry · g f) fun A => conj (entry A h e)).im

def equalComplex (S : Setting) (a b : Complex Number) : Bool := S.equal a.re b.re && S.equal a.im b.im
def allEntries (m : Nat) (test : Nat → Nat → Bool) : Bool := (List.range m).all fun e => (List.range m).all (test e)

def isComplete (S : Setting) (m : Nat) (operators : List (Matrix (Complex Number))) : Bool :=
  operators.all (·.HasShape m m) && allEntries m fun e f => equalComplex S
    (sum operators fun A => products (.range m) (fun g => conj (entry A g e)) (entry A · f)) ⟨delta (e, f), 0⟩

/-- The lists have one length, and `test` holds at every place. -/
def matching (test : α → ι → Bool) : List α → List ι → Bool
  | [], [] => true
  | a :: given, i :: index => test a i && matching test given index
  | _, _ => false

def isRow (S : Setting) (row : List Number) (index : List ι) (f : ι → Number) : Bool :=
  matching (fun a i => S.equal a (f i)) row index

def isTable (S : Setting) (M : Matrix Number) (index : List ι) (t : ι → ι → Number) : Bool :=
  matching (fun row p => isRow S row index (t p)) M index

theorem Complex.eval_mul (a b : Complex Number) : (a * b).eval x = a.eval x * b.eval x := rfl
theorem Complex.eval_conj (a : Complex Number) : (conj a).eval x = conj (a.eval x) := rfl

theorem Complex.eval_sum (items : List ι) (f : ι → Complex Number) :
    (sum items f).eval x = sum items fun i => (f i).eval x := by
  induction items with
  | nil => rfl
  | cons i items ih => exact congrArg ((f i).eval x + ·) ih

theorem eval_entry (A : Matrix (Complex Number)) (e f : Nat) :
    (entry A e f).eval x = entry (A.entrywise (Complex.eval x)) e f := by
  rw [entry, entry, getD_entrywise]; exact (getD_map ..).symm

theorem eval_delta (p : Nat × Nat) : (delta p : Number).eval x = delta p := by
  unfold delta; split <;> rfl

theorem allEntries_sound {m test} (h : allEntries m test) (e) (he : e < m) (f) (hf : f < m) : test e f :=
  List.all_eq_true.mp (List.all_eq_true.mp h e (List.mem_range.mpr he)) f (List.mem_range.mpr hf)

theorem matching_sound {test : α → ι → Bool} {f : α → β} {g : ι → β} (sound : ∀ a i, test a i → f a = g i) :
    ∀ {given index}, matching test given index → given.map f = index.map g
  | [], [], _ => rfl
  | a :: _, i :: _, h => by
    have ⟨head, tail⟩ := Bool.and_eq_true_iff.mp h
    rw [List.map, List.map, sound a i head, matching_sound sound tail]

variable [IsCharP K 0]

/-- Each product that was skipped has a factor 0. -/
theorem eval_products (items : List ι) (a b : ι → Complex Number) :
    (products items a b).eval x = sum items fun i => (a i).eval x * (b i).eval x := by
  have zero {z : Complex Number} (h : z.vanishes) : z.eval x = 0 :=
    have ⟨re, im⟩ := Bool.and_eq_true_iff.mp h
    Complex.ext (Number.vanishes_sound re) (Number.vanishes_sound im)
  induction items with
  | nil => rfl
  | cons i items ih =>
    rw [sum_cons, ← ih, products, List.foldr]
    cases skipped : (a i).vanishes || (b i).vanishes
    · rfl
    · obtain left | right := Bool.or_eq_true_iff.mp skipped
      · rw [zero left, Complex.zero_mul, AddCommMonoid.zero_add]; rfl
      · rw [zero right, Complex.mul_zero, AddCommMonoid.zero_add]; rfl

theorem eval_coefficient (operators : List (Matrix (Complex Number))) (p q : Nat × Nat) :
    (coefficientData operators p q).eval x = coefficient (operators.map (·.entrywise (Complex.eval x))) p q := by
  change (Complex.eval x (products ..)).re + (Complex.eval x (products ..)).im = _
  simp only [eval_products, Complex.eval_conj, eval_entry, coefficient, sum_map]

/-! Each test is sound, since `S.equal` is. -/
variable (holds : S.Holds x)
include holds

theorem equalComplex_sound {a b : Complex Number} (h : equalComplex S a b) : a.eval x = b.eval x :=
  have ⟨re, im⟩ := Bool.and_eq_true_iff.mp h
  Complex.ext (S.equal_sound holds re) (S.equal_sound holds im)

theorem isComplete_sound {m operators} (h : isComplete S m operators) :
    Complete m (operators.map (·.entrywise (Complex.eval x))) := by
  have ⟨shapes, identity⟩ := Bool.and_eq_true_iff.mp h
  refine ⟨by simpa using shapes, fun e he f hf => ?_⟩
  have := equalComplex_sound holds (allEntries_sound identity e he f hf)
  simp only [Complex.eval_sum, eval_products, Complex.eval_conj, eval_entry] at this
  exact (sum_map ..).trans (this.trans (Complex.ext (eval_delta (e, f)) rfl))

theorem isRow_sound {row} {index : List ι} {f} {g : ι → K} (h : isRow S row index f) (value : ∀ i, (f i).eval x = g i) :
    row.map (Number.eval x) = index.map g :=
  matching_sound (test := fun a i => S.equal a (f i)) (fun _ i same => (S.equal_sound holds same).trans (value i)) h

theorem isTable_sound {M} {index : List ι} {t} {g : ι → ι → K} (h : isTable S M index t)
    (value : ∀ p q, (t p q).eval x = g p q) : M.entrywise (Number.eval x) = table index g :=
  matching_sound (fun _ p same => isRow_sound holds same (value p)) h
end Quantum

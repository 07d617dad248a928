import Definitions.Quantum.Complex
/-! ## Finite sums of real and complex numbers -/
open Lean.Grind
namespace Quantum
variable {K V W ι κ : Type} [Field K]

/-! Each operation on complex numbers, part by part. -/
namespace Complex
variable (a b : Complex K)
theorem ext {a b : Complex K} (re : a.re = b.re) (im : a.im = b.im) : a = b := by
  cases a; cases b; congr
theorem zero_parts : (0 : Complex K).re = 0 ∧ (0 : Complex K).im = 0 := ⟨rfl, rfl⟩
theorem add_parts : (a + b).re = a.re + b.re ∧ (a + b).im = a.im + b.im := ⟨rfl, rfl⟩
theorem mul_parts : (a * b).re = a.re * b.re - a.im * b.im ∧ (a * b).im = a.re * b.im + a.im * b.re := ⟨rfl, rfl⟩
end Complex

/-- Prove an identity in the real and imaginary parts of some complex numbers. -/
macro "by_parts" : tactic => `(tactic|
  (simp only [Complex.zero_parts, Complex.add_parts, Complex.mul_parts, conj] <;> grobner))

/-- Prove an identity between complex numbers. -/
macro "complex_ring" : tactic => `(tactic| (apply Complex.ext <;> by_parts))

instance : AddCommMonoid (Complex K) where
  zero := 0
  add_zero _ := Complex.ext (Semiring.add_zero _) (Semiring.add_zero _)
  add_comm _ _ := Complex.ext (Semiring.add_comm ..) (Semiring.add_comm ..)
  add_assoc _ _ _ := Complex.ext (Semiring.add_assoc ..) (Semiring.add_assoc ..)

theorem Complex.mul_comm (a b : Complex K) : a * b = b * a := by complex_ring
theorem Complex.mul_assoc (a b c : Complex K) : a * b * c = a * (b * c) := by complex_ring
theorem Complex.zero_mul (a : Complex K) : 0 * a = 0 := by complex_ring
theorem Complex.mul_zero (a : Complex K) : a * 0 = 0 := (mul_comm ..).trans (zero_mul a)
theorem conj_zero : conj (0 : Complex K) = 0 := Complex.ext rfl AddCommGroup.neg_zero

section
variable [AddCommMonoid V] [AddCommMonoid W] {items : List ι} {f g : ι → V}

theorem sum_cons (i : ι) : sum (i :: items) f = f i + sum items f := rfl
theorem sum_singleton (i : ι) : sum [i] f = f i := AddCommMonoid.add_zero _

/-- Only the listed terms matter. -/
theorem sum_congr (h : ∀ i ∈ items, f i = g i) : sum items f = sum items g := by
  induction items with
  | nil => rfl
  | cons i items ih => rw [sum_cons, sum_cons, h i (.head _), ih fun j member => h j (.tail _ member)]

/-- Terms that are 0 may be left out. -/
theorem sum_filter (keep : ι → Bool) (h : ∀ i, keep i = false → f i = 0) : sum (items.filter keep) f = sum items f := by
  induction items with
  | nil => rfl
  | cons i items ih =>
    rw [List.filter, sum_cons, ← ih]
    cases dropped : keep i
    · rw [h i dropped, AddCommMonoid.zero_add]
    · rfl

theorem sum_zero (h : ∀ i ∈ items, f i = 0) : sum items f = 0 := by
  rw [sum_congr h, ← sum_filter (fun _ => false) fun _ _ => rfl, List.filter_eq_nil_iff.mpr nofun]; rfl

/-- A sum over indices with one term that is not 0. -/
theorem sum_single {m e : Nat} {f : Nat → V} (inside : e ∈ List.range m) (h : ∀ i, i ≠ e → f i = 0) :
    sum (.range m) f = f e := by
  rw [← sum_filter (· == e) fun i other => h i (ne_of_beq_false other), List.filter_beq, List.nodup_range.count,
    if_pos inside]
  exact sum_singleton e

theorem sum_add : sum items (fun i => f i + g i) = sum items f + sum items g := by
  induction items with
  | nil => exact (AddCommMonoid.add_zero _).symm
  | cons i items ih => simp only [sum_cons, ih, AddCommMonoid.add_assoc, AddCommMonoid.add_left_comm]

theorem sum_map (others : List κ) (name : κ → ι) : sum (others.map name) f = sum others fun j => f (name j) :=
  List.foldr_map

theorem sum_append (more : List ι) : sum (items ++ more) f = sum items f + sum more f := by
  induction items with
  | nil => exact (AddCommMonoid.zero_add _).symm
  | cons i items ih => rw [List.cons_append, sum_cons, sum_cons, ih, AddCommMonoid.add_assoc]

/-- An additive map goes inside a sum. -/
theorem map_sum (φ : V → W) (zero : φ 0 = 0) (add : ∀ a b, φ (a + b) = φ a + φ b) :
    φ (sum items f) = sum items fun i => φ (f i) := by
  induction items with
  | nil => exact zero
  | cons i items ih => rw [sum_cons, sum_cons, add, ih]

/-- Summing is itself additive, so two sums commute. -/
theorem sum_comm (others : List κ) (f : ι → κ → V) :
    sum items (fun i => sum others (f i)) = sum others fun j => sum items (f · j) := by
  induction items with
  | nil => exact (sum_zero fun _ _ => rfl).symm
  | cons i items ih => rw [sum_cons, ih, ← sum_add]; rfl
end

/-! The additive maps that we need. -/
variable {items : List ι} {f : ι → Complex K}

theorem re_sum : (sum items f).re = sum items fun i => (f i).re := map_sum Complex.re rfl fun _ _ => rfl
theorem im_sum : (sum items f).im = sum items fun i => (f i).im := map_sum Complex.im rfl fun _ _ => rfl
theorem conj_sum : conj (sum items f) = sum items fun i => conj (f i) :=
  map_sum conj conj_zero fun _ _ => Complex.ext rfl (AddCommGroup.neg_add ..)
theorem real_mul_sum (c : K) (f : ι → K) : c * sum items f = sum items fun i => c * f i :=
  map_sum (c * ·) (Semiring.mul_zero c) (Semiring.left_distrib c)
theorem mul_sum (c : Complex K) : c * sum items f = sum items fun i => c * f i :=
  map_sum (c * ·) c.mul_zero fun _ _ => by complex_ring
theorem sum_mul (c : Complex K) : sum items f * c = sum items fun i => f i * c := by
  simp only [Complex.mul_comm _ c, mul_sum]

/-- A sum times the conjugate of a sum, multiplied out. -/
theorem sum_mul_conj (g : ι → Complex K) :
    sum items f * conj (sum items g) = sum items fun i => sum items fun j => f i * conj (g j) := by
  rw [sum_mul, conj_sum]; exact sum_congr fun _ _ => mul_sum _
end Quantum

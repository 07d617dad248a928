import Proofs.Generic
/-! ## From almost all values to all

A witness may have divisors that the models lack. An identity that holds outside their zeros holds on them too:
on a line through a good point, a product of polynomials is 0, so one of them is. -/
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] [IsCharP K 0]

/-- f is a polynomial in one variable, of degree less than n: it can be divided by any t − c. -/
def DegreeBelow : Nat → (K → K) → Prop
  | 0, f => ∀ t, f t = 0
  | n + 1, f => ∀ c, ∃ q, DegreeBelow n q ∧ ∀ t, f t = f c + (t - c) * q t

namespace DegreeBelow
theorem zero {f : K → K} (h : ∀ t, f t = 0) : ∀ n, DegreeBelow n f
  | 0 => h
  | n + 1 => fun c => ⟨f, zero h n, fun t => by rw [h, h, Semiring.mul_zero, Semiring.add_zero]⟩

theorem combination (k : K) {n m : Nat} {f g : K → K} (hf : DegreeBelow n f) (hg : DegreeBelow m g) {d : Nat}
    (hn : n ≤ d) (hm : m ≤ d) : DegreeBelow d fun t => k * f t + g t := by
  have divide {n f} (h : DegreeBelow n f) (c : K) : ∃ q, DegreeBelow (n - 1) q ∧ ∀ t, f t = f c + (t - c) * q t := by
    cases n with
    | zero => exact zero h 1 c
    | succ n => exact h c
  induction d generalizing n m f g with
  | zero =>
    obtain ⟨rfl, rfl⟩ : n = 0 ∧ m = 0 := by omega
    exact fun t => by simp only [hf t, hg t, Semiring.mul_zero, Semiring.add_zero]
  | succ d ih =>
    intro c
    have ⟨p, hp, ef⟩ := divide hf c
    have ⟨q, hq, eg⟩ := divide hg c
    refine ⟨_, ih hp hq (by omega) (by omega), fun t => ?_⟩
    simp only [ef t, eg t]; clear ef eg divide ih; grind only

/-- t·f(t) − c·f(c) = (t − c)·(f(t) + c·q(t)) -/
theorem shift : ∀ {n : Nat} {f : K → K}, DegreeBelow n f → DegreeBelow (n + 1) fun t => t * f t
  | 0, _, h => zero (fun t => by rw [h t, Semiring.mul_zero]) 1
  | n + 1, f, h => fun c =>
    have ⟨q, hq, ef⟩ := h c
    ⟨_, combination c hq h n.le_succ (Nat.le_refl _), fun t => by simp only [ef t]; clear ef; grind only⟩

theorem mul {n m : Nat} {f g : K → K} (hf : DegreeBelow n f) (hg : DegreeBelow m g) :
    DegreeBelow (n + m) fun t => f t * g t := by
  induction n generalizing f with
  | zero => exact zero (fun t => by rw [hf t, Semiring.zero_mul]) _
  | succ n ih =>
    have ⟨q, hq, ef⟩ := hf 0
    have : (fun t => f t * g t) = fun t => f 0 * g t + t * (q t * g t) := funext fun t => by
      rw [ef t]; clear ef ih; grind only
    exact this ▸ combination _ hg (ih hq).shift (by omega) (by omega)

/-- One of the two is 0 at the first of these numbers. Divide it, and go on with the next. -/
theorem domain {n m : Nat} {f g : K → K} (hf : DegreeBelow n f) (hg : DegreeBelow m g) (first : Nat)
    (h : ∀ k : Nat, first ≤ k → f k = 0 ∨ g k = 0) : (∀ t, f t = 0) ∨ ∀ t, g t = 0 := by
  have divide {n f} (hf : DegreeBelow (n + 1) f) {first : Nat} (root : f (first : K) = 0) :
      ∃ q, DegreeBelow n q ∧ (∀ k : Nat, first < k → f k = 0 → q (k : K) = 0) ∧ ((∀ t, q t = 0) → ∀ t, f t = 0) := by
    have ⟨q, hq, ef⟩ := hf first
    simp only [root, AddCommMonoid.zero_add] at ef
    refine ⟨q, hq, fun k later zero => (Field.of_mul_eq_zero (ef k ▸ zero)).resolve_left fun same => ?_,
      fun zero t => by rw [ef, zero, Semiring.mul_zero]⟩
    have := (IsCharP.natCast_ext_iff 0).mp (AddCommGroup.sub_eq_zero_iff.mp same)
    omega
  induction n generalizing m f g first with
  | zero => exact .inl hf
  | succ n outer => induction m generalizing g first with
    | zero => exact .inr hg
    | succ m inner =>
      obtain root | root := h first (Nat.le_refl _)
      · have ⟨q, hq, roots, back⟩ := divide hf root
        exact (outer hq hg (first + 1) fun k later => (h k (by omega)).imp_left (roots k later)).imp_left back
      · have ⟨q, hq, roots, back⟩ := divide hg root
        exact (inner hq (first + 1) fun k later => (h k (by omega)).imp_right (roots k later)).imp_right back
end DegreeBelow

theorem IsPolynomial.onLine {f : (Nat → K) → K} (h : IsPolynomial f) (a direction : Nat → K) :
    ∃ n, DegreeBelow n fun t => f fun k => a k + t * direction k := by
  have const (c : K) : DegreeBelow 1 fun _ => c := fun _ => ⟨fun _ => 0, fun _ => rfl, fun _ => by
    rw [Semiring.mul_zero, Semiring.add_zero]⟩
  have add {n m} {f g : K → K} (hf : DegreeBelow n f) (hg : DegreeBelow m g) :
    DegreeBelow (n + m) fun t => f t + g t := by
    simpa only [Semiring.one_mul] using hf.combination 1 hg (n.le_add_right m) (m.le_add_left n)
  induction h with
  | const c => exact ⟨_, const c⟩
  | var k => exact ⟨_, add (const _) (const _).shift⟩
  | add _ _ hf hg => exact hf.elim fun _ hf => hg.elim fun _ hg => ⟨_, add hf hg⟩
  | mul _ _ hf hg => exact hf.elim fun _ hf => hg.elim fun _ hg => ⟨_, hf.mul hg⟩

/-- A product of polynomials that is not 0 at a, times one that is not 0 at b, is not 0 somewhere between. -/
theorem Near.meet {a b : Nat → K} {P Q : (Nat → K) → Prop} : Near a P → Near b Q → ∃ z, P z ∧ Q z
  | ⟨f, hf, fa, p⟩, ⟨g, hg, gb, q⟩ => Classical.byContradiction fun apart => by
    have ⟨_, hf⟩ := hf.onLine a fun k => b k - a k
    have ⟨_, hg⟩ := hg.onLine a fun k => b k - a k
    obtain zero | zero := hf.domain hg 0 fun _ _ =>
      Classical.byContradiction fun h => apart ⟨_, p _ (h ∘ .inl), q _ (h ∘ .inr)⟩
    · exact fa (by simpa only [Semiring.zero_mul, Semiring.add_zero] using zero 0)
    · apply gb
      simpa only [Semiring.one_mul, AddCommMonoid.add_comm (a _), AddCommGroup.sub_add_cancel] using zero 1

/-- If they differed at a, they would differ nearby, and so at some point near b too. -/
theorem Regular.same {a b : Nat → K} {f g : (Nat → K) → K} (hf : Regular a f) (hg : Regular a g)
    (generic : Near b fun z => f z = g z) : f a = g a := Classical.byContradiction fun differ =>
  have ⟨_, apart, same⟩ := ((hf.sub hg).inv (differ ∘ AddCommGroup.sub_eq_zero_iff.mp)).2.meet generic
  apart (AddCommGroup.sub_eq_zero_iff.mpr same)

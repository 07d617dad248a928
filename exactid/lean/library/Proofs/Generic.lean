import Definitions.Polynomial
import Proofs.Process
import Proofs.Values
/-! ## Almost all values of the parameters -/
open Lean.Grind
variable {K : Type} [Field K] {a : Nat → K} {f g : (Nat → K) → K} {P Q : (Nat → K) → Prop}

/-- P holds outside the zeros of a polynomial that is not 0 at a. -/
def Near (a : Nat → K) (P : (Nat → K) → Prop) : Prop := ∃ g, IsPolynomial g ∧ g a ≠ 0 ∧ ∀ z, g z ≠ 0 → P z

/-- Near a, f is a quotient of polynomials. -/
def Regular (a : Nat → K) (f : (Nat → K) → K) : Prop :=
  ∃ top bottom, IsPolynomial top ∧ IsPolynomial bottom ∧ Near a fun z => bottom z ≠ 0 ∧ f z * bottom z = top z

theorem mul_ne_zero_iff {u v : K} : u * v ≠ 0 ↔ u ≠ 0 ∧ v ≠ 0 :=
  ⟨fun h => ⟨fun zero => h (zero ▸ Semiring.zero_mul v), fun zero => h (zero ▸ Semiring.mul_zero u)⟩,
    fun h zero => (Field.of_mul_eq_zero zero).elim h.1 h.2⟩

theorem Near.always (h : ∀ z, P z) : Near a P := ⟨_, .const 1, Field.zero_ne_one.symm, fun z _ => h z⟩
theorem Near.here : Near a P → P a | ⟨_, _, nonzero, h⟩ => h a nonzero
theorem Near.imp (near : Near a P) (h : ∀ z, P z → Q z) : Near a Q :=
  have ⟨g, polynomial, nonzero, holds⟩ := near
  ⟨g, polynomial, nonzero, fun z outside => h z (holds z outside)⟩

/-- Take the product of the two polynomials. -/
theorem Near.and : Near a P → Near a Q → Near a fun z => P z ∧ Q z
  | ⟨_, hf, fa, p⟩, ⟨_, hg, ga, q⟩ =>
    ⟨_, hf.mul hg, mul_ne_zero_iff.mpr ⟨fa, ga⟩, fun z h => (mul_ne_zero_iff.mp h).imp (p z) (q z)⟩

/-! The usual rules for fractions. -/

theorem IsPolynomial.regular (h : IsPolynomial f) : Regular a f :=
  ⟨f, _, h, .const 1, .always fun _ => ⟨Field.zero_ne_one.symm, Semiring.mul_one _⟩⟩

theorem Regular.const (c : K) : Regular a fun _ => c := (IsPolynomial.const c).regular

theorem Regular.add : Regular a f → Regular a g → Regular a fun z => f z + g z
  | ⟨_, _, p, q, hf⟩, ⟨_, _, r, s, hg⟩ => ⟨_, _, (p.mul s).add (r.mul q), q.mul s, (hf.and hg).imp fun z h =>
    ⟨mul_ne_zero_iff.mpr ⟨h.1.1, h.2.1⟩, by
      simp only [← h.1.2, ← h.2.2]; grind only⟩⟩

theorem Regular.mul : Regular a f → Regular a g → Regular a fun z => f z * g z
  | ⟨_, _, p, q, hf⟩, ⟨_, _, r, s, hg⟩ => ⟨_, _, p.mul r, q.mul s, (hf.and hg).imp fun z h =>
    ⟨mul_ne_zero_iff.mpr ⟨h.1.1, h.2.1⟩, by
      simp only [← h.1.2, ← h.2.2, Semiring.mul_assoc]; exact congrArg _ (CommSemiring.mul_left_comm ..)⟩⟩

theorem Regular.congr : Regular a f → Near a (fun z => g z = f z) → Regular a g
  | ⟨top, bottom, p, q, hf⟩, same => ⟨top, bottom, p, q, (hf.and same).imp fun _ h => h.2 ▸ h.1⟩

theorem Regular.neg (h : Regular a f) : Regular a fun z => -f z :=
  ((const (-1)).mul h).congr (.always fun _ => Ring.neg_eq_neg_one_mul _)

theorem Regular.sub (hf : Regular a f) (hg : Regular a g) : Regular a fun z => f z - g z :=
  (hf.add hg.neg).congr (.always fun _ => Ring.sub_eq_add_neg ..)

/-- A value that is not 0 stays so nearby, where its numerator is not 0. -/
theorem Regular.inv (h : Regular a f) (nonzero : f a ≠ 0) : (Regular a fun z => (f z)⁻¹) ∧ Near a (f · ≠ 0) := by
  have ⟨top, bottom, p, q, hf⟩ := h
  have near := hf.and (Q := (top · ≠ 0)) ⟨top, p, hf.here.2 ▸ mul_ne_zero_iff.mpr ⟨nonzero, hf.here.1⟩, fun _ => id⟩
  have stays (z) (h : (bottom z ≠ 0 ∧ f z * bottom z = top z) ∧ top z ≠ 0) := (mul_ne_zero_iff.mp (h.1.2 ▸ h.2)).1
  refine ⟨⟨bottom, top, q, p, near.imp fun z h => ⟨h.2, ?_⟩⟩, near.imp stays⟩
  rw [← h.1.2, ← Semiring.mul_assoc, Field.inv_mul_cancel (stays z h), Semiring.one_mul]

theorem Regular.eval {x : (Nat → K) → Nat → K} (h : ∀ k, Regular a (x · k)) (n : Number) :
    Regular a fun z => n.eval (x z) := by
  induction n with
  | nat | fraction => exact const _
  | var k => exact h k
  | add _ _ hf hg => exact hf.add hg
  | sub _ _ hf hg => exact hf.sub hg
  | mul _ _ hf hg => exact hf.mul hg
  | neg _ hf => exact hf.neg
  | over _ d hf => exact (hf.mul (const _)).congr (.always fun _ => Field.div_eq_mul_inv ..)
  | pow _ e hf => induction e with
    | zero => exact (const 1).congr (.always fun _ => Semiring.pow_zero _)
    | succ e ih => exact (ih.mul hf).congr (.always fun _ => Semiring.pow_succ ..)

def AllNonzero (y : Nat → K) : List Number → Prop
  | [] => True
  | divisor :: rest => divisor.eval y ≠ 0 ∧ AllNonzero y rest

theorem Regular.divisor (constants : List K) (n : Number) : Regular a fun z => n.eval (prepend constants z) := by
  refine eval (fun k => ?_) n
  unfold prepend; cases Nat.blt k constants.length
  · exact (IsPolynomial.var _).regular
  · exact const _

theorem AllNonzero.near {constants : List K} : ∀ {divisors}, AllNonzero (prepend constants a) divisors →
    Near a fun z => AllNonzero (prepend constants z) divisors
  | [], _ => .always fun _ => trivial
  | _ :: _, ⟨head, tail⟩ => ((Regular.divisor ..).inv head).2.and tail.near

/-- Where no divisor is 0, a weight is a quotient of polynomials. -/
theorem Regular.weight {A : Automaton Number} {constants : List K} {size : Nat} {divisors : List Number}
    {weight : (Nat → K) → List String → K} (nonzero : AllNonzero (prepend constants a) divisors)
    (gives : ∀ z, AllNonzero (prepend constants z) divisors →
      A.Gives (withInverses size divisors (prepend constants z)) (weight z)) (word : List String) :
    Regular a (weight · word) := by
  refine (eval (fun k => ?_) (A.weight word)).congr (nonzero.near.imp fun z h =>
    (gives z h word).trans (A.eval_weight word).symm)
  unfold withInverses; cases Nat.blt k size
  · clear gives; generalize k - size = j
    induction divisors generalizing j with
    | nil => exact const (0 : K)⁻¹
    | cons first rest ih => cases j with
      | zero => exact ((divisor constants first).inv nonzero.1).1
      | succ j => exact ih nonzero.2 j
  · exact divisor constants (.var k)

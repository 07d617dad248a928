import Proofs.Polynomial
/-! ## Equality modulo what is known of the variables

θ, i, the inverse of a divisor and a parameter at a point each satisfy a polynomial equation. A number is 0 if
its pseudo-remainder by those equations is. -/
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast
variable {K : Type} [Field K] {x : Nat → K}

/-- `zero` is 0. It has this degree in the variable `index`, and the leading coefficient `lead`. -/
structure Relation where
  index : Nat
  degree : Nat
  lead : Number
  zero : Number

abbrev Setting := List Relation

def Setting.Holds (S : Setting) (x : Nat → K) : Prop := ∀ r ∈ S, r.lead.eval x ≠ 0 ∧ r.zero.eval x = 0

/-- The quotient by variable k. Any polynomial would keep `reduce` sound, so this needs no proof. -/
def Poly.quotient : Poly → Nat → Poly
  | step _ high, 0 => high
  | step low high, k + 1 => step (low.quotient k) (high.quotient (k + 1))
  | _, _ => zero

/-- Replace p by lead·p − q·zero, which lowers its degree, until no quotient q is left. -/
def Relation.reduce (r : Relation) : (fuel : Nat) → Poly → Poly
  | 0, p => p
  | fuel + 1, p =>
    let q := r.degree.repeat (·.quotient r.index) p
    bif q.isZero then p else r.reduce fuel ((r.lead.expand.top.mul p).add ((q.mul r.zero.expand.top).scale (-1)))

namespace Setting
def reduce (S : Setting) (a : Number) : Poly := S.foldl (fun p r => r.reduce 100000 p) a.expand.top
def isZero (S : Setting) (a : Number) : Bool := (S.reduce a).isZero
def equal (S : Setting) (a b : Number) : Bool := S.isZero (.sub a b)

variable [IsCharP K 0] {S : Setting} {a b : Number}

/-- Reducing only multiplies the value by positive integers and by leading coefficients. So the factor has any
property of those that products keep, such as being non-zero or being positive. -/
theorem reduce_multiple (Good : K → Prop) (product : ∀ {c d}, Good c → Good d → Good (c * d))
    (integer : ∀ {n : Nat}, n ≠ 0 → Good n) (h : ∀ r ∈ S, Good (r.lead.eval x) ∧ r.zero.eval x = 0) (a : Number) :
    ∃ c, Good c ∧ (S.reduce a).eval x = c * a.eval x := by
  refine List.foldlRecOn (motive := fun p : Poly => ∃ c, Good c ∧ p.eval x = c * a.eval x) S _
    ⟨_, integer (a.expand_means x).1, (a.expand_means x).2⟩ fun p multiple r member => ?_
  generalize 100000 = fuel
  induction fuel generalizing p with
  | zero => exact multiple
  | succ fuel ih =>
    rw [Relation.reduce]; cases Poly.isZero _
    · have ⟨c, good, value⟩ := multiple
      have lead := r.lead.expand_means x
      refine ih _ ⟨_, product (product (integer lead.1) (h r member).1) good, ?_⟩
      simp only [Poly.eval_add, Poly.eval_scale, Poly.eval_mul, lead.2, (r.zero.expand_means x).2, (h r member).2,
        value, Semiring.mul_zero, Semiring.add_zero, Semiring.mul_assoc]
    · exact multiple

theorem isZero_sound (holds : S.Holds x) (h : S.isZero a) : a.eval x = 0 := by
  have ⟨c, nonzero, value⟩ := reduce_multiple (· ≠ 0) (fun c d h => (Field.of_mul_eq_zero h).elim c d)
    Field.natCast_ne_zero holds a
  exact (Field.of_mul_eq_zero (value.symm.trans (Poly.isZero_sound x h))).resolve_left nonzero

theorem equal_sound (holds : S.Holds x) (h : S.equal a b) : a.eval x = b.eval x :=
  AddCommGroup.sub_eq_zero_iff.mp (isZero_sound holds h)

/-- A number with an inverse is not 0. -/
theorem nonzero_sound (holds : S.Holds x) (a inverse : Number) (h : S.equal (a * inverse) 1) : a.eval x ≠ 0 := by
  intro zero
  have := equal_sound holds h
  rw [Number.eval_mul, zero, Semiring.zero_mul] at this
  exact Field.zero_ne_one this

/-! A setting is built one variable at a time. -/

def root (index degree : Nat) (monic : Number) (S : Setting) : Setting := ⟨index, degree, 1, monic⟩ :: S
def inverse (index : Nat) (divisor : Number) (S : Setting) : Setting :=
  ⟨index, 1, divisor, divisor * .var index - 1⟩ :: S
def value (index : Nat) (fraction : Number) (S : Setting) : Setting :=
  ⟨index, 1, .nat fraction.expand.bottom, .var index - fraction⟩ :: S

theorem Holds.empty (x : Nat → K) : Holds [] x := nofun

theorem Holds.root (holds : S.Holds x) (index degree : Nat) (monic : Number) (h : monic.eval x = 0) :
    (root index degree monic S).Holds x :=
  List.forall_mem_cons.mpr ⟨⟨Field.zero_ne_one.symm, h⟩, holds⟩

theorem Holds.inverse (holds : S.Holds x) (index : Nat) (divisor : Number) (h : x index = (divisor.eval x)⁻¹)
    (nonzero : divisor.eval x ≠ 0) : (inverse index divisor S).Holds x :=
  List.forall_mem_cons.mpr
    ⟨⟨nonzero, AddCommGroup.sub_eq_zero_iff.mpr ((congrArg _ h).trans (Field.mul_inv_cancel nonzero))⟩, holds⟩

theorem Holds.value (holds : S.Holds x) (index : Nat) (fraction : Number) (h : x index = fraction.eval x) :
    (value index fraction S).Holds x := by
  refine List.forall_mem_cons.mpr ⟨⟨?_, AddCommGroup.sub_eq_zero_iff.mpr h⟩, holds⟩
  rw [Number.eval, Semiring.ofNat_eq_natCast]
  exact Field.natCast_ne_zero (fraction.expand_means x).1
end Setting

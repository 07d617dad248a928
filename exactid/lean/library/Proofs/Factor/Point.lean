import Proofs.Factor.StarClaim
/-! ## A claim with parameters, at one point

The point gives each variable a constant, and the checks put those in the place of the variables. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {point : Nat → Number}

def substitute (point : Nat → Number) : Number → Number
  | .var k => point k
  | .add a b => .add (substitute point a) (substitute point b)
  | .sub a b => .sub (substitute point a) (substitute point b)
  | .mul a b => .mul (substitute point a) (substitute point b)
  | .neg a => .neg (substitute point a)
  | .pow a n => .pow (substitute point a) n
  | .over a d => .over (substitute point a) d
  | .nat n => .nat n
  | .fraction z d => .fraction z d

/-- The value after substituting is the value at the point. -/
theorem eval_substitute (a : Number) : (substitute point a).eval x = a.eval (components x point) := by
  induction a <;> simp only [substitute, Number.eval, components, *]

abbrev Context.True (X : Context) (point : Nat → Number) (f : Fact) : Prop :=
  X.Lt 0 (substitute point f.value) ∨ f.strict = false ∧ X.Eq (substitute point f.value) 0

/-- The fact's value at the point is positive, or 0 where that is allowed. -/
theorem true_sound (known : X.Holds x) {f : Fact} (h : X.True point f) : f.Holds (components x point) := by
  obtain ⟨a, strict⟩ := f
  obtain positive | ⟨rfl, zero⟩ := h
  · exact Fact.holds_of_pos (eval_substitute (x := x) a ▸ known.lt positive)
  · exact Fact.holds_of_nonneg (by rw [← eval_substitute, known.eq zero]; exact le_refl _)

abbrev Context.Nonzero (X : Context) (point : Nat → Number) (q : Number) : Prop := X.True point ⟨q * q, true⟩

/-- A number with a positive square is not 0. -/
theorem nonzero_sound (known : X.Holds x) {q : Number} (h : X.Nonzero point q) : q.eval (components x point) ≠ 0 :=
  fun zero => Preorder.ne_of_gt ((true_sound known h).2 rfl) (by rw [Number.eval_mul, zero, Semiring.mul_zero])

/-- The first `n` quotients have these values at the point. -/
abbrev Context.Quotients (X : Context) (point : Nat → Number) (n : Nat) (q : Option Number) (p value : Nat → Number) :
    Prop :=
  X.Nonzero point (q.getD 1) ∧ Every n fun i => X.Eq (substitute point (p i)) (value i * substitute point (q.getD 1))

/-- Cancel the divisor. -/
theorem quotients_sound (known : X.Holds x) {n i : Nat} {q : Option Number} {p value : Nat → Number}
    (h : X.Quotients point n q p value) (hi : i < n) : quotient (components x point) q (p i) = (value i).eval x := by
  rw [quotient_eq, ← eval_substitute, known.eq (h.2.at hi), Number.eval_mul, eval_substitute, Semiring.mul_assoc,
    Field.mul_inv_cancel (nonzero_sound known h.1), Semiring.mul_one]

/-- The point meets the hypotheses, and `α` has the loadings there. -/
abbrev Context.Admits (X : Context) (point : Nat → Number) (c : StarClaim) (α : Nat → Number) : Prop :=
  X.Quotients point c.n c.divisor (Exact.vector c.above) α ∧ (Every c.n fun i => X.Le (-1) (α i) ∧ X.Le (α i) 1) ∧
  (∀ m ∈ c.magnitudes, X.Le 0 (point m.1) ∧ X.Eq (point m.1 * point m.1) (substitute point (m.2 * m.2))) ∧
  (∀ q ∈ c.divisors, X.Nonzero point q) ∧ ∀ t ∈ c.assumptions, X.True point t.fact

/-- Each part of the check is one kind of hypothesis. -/
theorem admits_sound (known : X.Holds x) (point : Nat → Number) (c : StarClaim) (α : Nat → Number)
    (h : X.Admits point c α) : c.Holds (components x point) := by
  have ⟨same, bounded, magnitudes, divisors, assumed⟩ := h
  refine c.holds_iff.mpr ⟨fun i hi => ?_, fun m member => ?_, fun q member => nonzero_sound known (divisors q member),
    fun t member => t.fact_iff.mp (true_sound known (assumed t member))⟩
  · rw [StarClaim.loadings, vector_quotient, quotients_sound known same hi]; exact loadings_sound known α bounded i hi
  · exact eq_abs (known.le (magnitudes m member).1) ((known.eq (magnitudes m member).2).trans (eval_substitute _))
end Factor

import Proofs.Number
/-! ## Expanding an expression into a polynomial -/
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast
variable {K : Type} [Field K]

/-- Horner's form: `step low high` is low(x₁, x₂, …) + x₀·high(x₀, x₁, …). -/
inductive Poly where
  | zero
  | const (c : Int)
  | step (low high : Poly)

namespace Poly
def eval (x : Nat → K) : Poly → K
  | zero => 0
  | const c => c
  | step low high => low.eval (fun k => x (k + 1)) + x 0 * high.eval x

def addConst (c : Int) : Poly → Poly
  | zero => const c
  | const d => const (Int.add c d)
  | step low high => step (low.addConst c) high

def add : Poly → Poly → Poly
  | zero, q => q
  | const c, q => q.addConst c
  | step low high, q => match q with
    | zero => step low high
    | const c => step (low.addConst c) high
    | step low' high' => step (low.add low') (high.add high')

def scale (c : Int) : Poly → Poly
  | zero => zero
  | const d => const (Int.mul c d)
  | step low high => step (low.scale c) (high.scale c)

/-- Apply `f` to the coefficient of each power of x₀. -/
def mapCoefficients (f : Poly → Poly) : Poly → Poly
  | zero => zero
  | const c => step (f (const c)) zero
  | step low high => step (f low) (high.mapCoefficients f)

def mul : Poly → Poly → Poly
  | zero, _ => zero
  | const c, q => q.scale c
  | step low high, q => (q.mapCoefficients low.mul).add (high.mul q |> timesFirst)
where timesFirst : Poly → Poly
  | zero => zero
  | p => step zero p

def var : Nat → Poly
  | 0 => step zero (const 1)
  | k + 1 => step (var k) zero

def isZero : Poly → Bool
  | zero => true
  | const c => Nat.beq c.natAbs 0
  | step low high => low.isZero && high.isZero

/-! Each operation is right, by induction along its own recursion. -/

theorem eval_addConst (x : Nat → K) (c : Int) (p : Poly) : (p.addConst c).eval x = c + p.eval x := by
  induction p generalizing x with
  | zero => exact (Semiring.add_zero _).symm
  | const d => exact Ring.intCast_add c d
  | step low high ih => simp only [addConst, eval, ih, Semiring.add_assoc]

theorem eval_add (x : Nat → K) (p q : Poly) : (p.add q).eval x = p.eval x + q.eval x := by
  fun_induction add p q generalizing x <;> simp only [eval, eval_addConst, *] <;> grind only

theorem eval_scale (x : Nat → K) (c : Int) (p : Poly) : (p.scale c).eval x = c * p.eval x := by
  induction p generalizing x with
  | zero => exact (Semiring.mul_zero _).symm
  | const d => exact Ring.intCast_mul c d
  | step low high ih ih' => simp only [scale, eval, ih, ih']; grind only

theorem eval_mapCoefficients (x : Nat → K) {f : Poly → Poly} {c : K}
    (h : ∀ p, (f p).eval (fun k => x (k + 1)) = c * p.eval fun k => x (k + 1)) (q : Poly) :
    (q.mapCoefficients f).eval x = c * q.eval x := by
  induction q <;> simp only [mapCoefficients, eval, *] <;> grind only

theorem eval_mul (x : Nat → K) (p q : Poly) : (p.mul q).eval x = p.eval x * q.eval x := by
  induction p generalizing x q with
  | zero => exact (Semiring.zero_mul _).symm
  | const c => exact eval_scale x c q
  | step low high ih ih' =>
    have shifted (p) : (mul.timesFirst p).eval x = x 0 * p.eval x := by
      cases p <;> simp only [mul.timesFirst, eval, Semiring.mul_zero, AddCommMonoid.zero_add]
    rw [mul, eval_add, eval_mapCoefficients x (ih _), shifted, ih', eval]; grind only

theorem eval_var (x : Nat → K) (k : Nat) : (var k).eval x = x k := by
  induction k generalizing x <;> simp only [var, eval, Ring.intCast_one, *] <;> grind only

theorem isZero_sound (x : Nat → K) {p : Poly} (h : p.isZero) : p.eval x = 0 := by
  induction p generalizing x with
  | zero => rfl
  | const c => rw [Int.natAbs_eq_zero.mp (Nat.eq_of_beq_eq_true h)]; exact Ring.intCast_zero
  | step low high ih ih' =>
    have ⟨left, right⟩ := Bool.and_eq_true_iff.mp h
    rw [eval, ih _ left, ih' _ right, Semiring.mul_zero, Semiring.add_zero]
end Poly

/-- A polynomial over a positive integer. -/
structure Expanded where
  top : Poly
  bottom : Nat

namespace Expanded
/-- The sum, over the least common denominator. -/
def add : Expanded → Expanded → Expanded
  | ⟨p, d⟩, ⟨q, e⟩ => bif Nat.beq d e then ⟨p.add q, d⟩ else
    ⟨(p.scale (.ofNat (e.div (d.gcd e)))).add (q.scale (.ofNat (d.div (d.gcd e)))), d.mul (e.div (d.gcd e))⟩

def mul : Expanded → Expanded → Expanded
  | ⟨p, d⟩, ⟨q, e⟩ => ⟨p.mul q, d.mul e⟩

def neg : Expanded → Expanded
  | ⟨p, d⟩ => ⟨p.scale (.negSucc 0), d⟩

def over (a : Expanded) (d : Nat) : Expanded := bif Nat.beq d 0 then ⟨.zero, 1⟩ else ⟨a.top, a.bottom.mul d⟩

def int (z : Int) : Expanded := ⟨bif Nat.beq z.natAbs 0 then .zero else .const z, 1⟩

def Means (x : Nat → K) (a : Expanded) (value : K) : Prop := a.bottom ≠ 0 ∧ a.top.eval x = a.bottom * value

/-! The usual rules for fractions, with the denominators cleared. -/
variable {x : Nat → K} {a b : Expanded} {u v : K}

theorem Means.add (ha : a.Means x u) (hb : b.Means x v) : (a.add b).Means x (u + v) := by
  obtain ⟨p, d⟩ := a; obtain ⟨q, e⟩ := b
  simp only [Means] at ha hb
  rw [Expanded.add]; cases same : Nat.beq d e
  · have both : d * (e / d.gcd e) = d / d.gcd e * e := by
      rw [← Nat.mul_div_assoc _ (Nat.gcd_dvd_right d e), Nat.div_mul_right_comm (Nat.gcd_dvd_left d e)]
    refine ⟨Nat.mul_ne_zero ha.1 (Nat.ne_of_gt (Nat.div_gcd_pos_of_pos_right d (by omega))), ?_⟩
    change Poly.eval x (.add (.scale (e / d.gcd e : Nat) p) (.scale (d / d.gcd e : Nat) q))
      = ((d * (e / d.gcd e) : Nat) : K) * _
    rw [Poly.eval_add, Poly.eval_scale, Poly.eval_scale, ha.2, hb.2, Semiring.left_distrib]
    simp only [Ring.intCast_natCast, ← Semiring.mul_assoc, ← Semiring.natCast_mul]
    rw [← both, Nat.mul_comm]
  · cases Nat.eq_of_beq_eq_true same
    exact ⟨ha.1, by simp only [cond, Poly.eval_add, ha.2, hb.2, Semiring.left_distrib]⟩

theorem Means.mul (ha : a.Means x u) (hb : b.Means x v) : (a.mul b).Means x (u * v) :=
  ⟨Nat.mul_ne_zero ha.1 hb.1, by
    simp only [Expanded.mul, Poly.eval_mul, ha.2, hb.2, Nat.mul_eq, Semiring.natCast_mul]; grind only⟩

theorem Means.neg (ha : a.Means x u) : a.neg.Means x (-u) := by
  refine ⟨ha.1, ?_⟩
  change (a.top.scale (-1)).eval x = a.bottom * -u
  rw [Poly.eval_scale, ha.2, Ring.intCast_neg_one, Ring.neg_mul, Ring.mul_neg, Semiring.one_mul]

theorem Means.over [IsCharP K 0] (ha : a.Means x u) : ∀ d : Nat, (a.over d).Means x (u / d)
  | 0 => ⟨Nat.one_ne_zero, by rw [Semiring.natCast_zero, Field.div_zero, Semiring.mul_zero]; rfl⟩
  | d + 1 => ⟨Nat.mul_ne_zero ha.1 d.succ_ne_zero, ha.2.trans (by
      change _ = ((a.bottom * (d + 1) : Nat) : K) * _
      rw [Semiring.natCast_mul, Semiring.mul_assoc, CommSemiring.mul_comm _ (u / _),
        Field.div_mul_cancel (Field.natCast_ne_zero d.succ_ne_zero)])⟩

theorem means_whole {p : Poly} (h : p.eval x = u) : Means x ⟨p, 1⟩ u :=
  ⟨Nat.one_ne_zero, by rw [h, Semiring.natCast_one, Semiring.one_mul]⟩

theorem means_int (z : Int) : (int z).Means x z := means_whole <| by
  cases h : Nat.beq z.natAbs 0
  · rfl
  · exact (Poly.isZero_sound x (p := .const z) h).symm
end Expanded

def Number.expand : Number → Expanded
  | nat n => .int (.ofNat n)
  | fraction z d => (Expanded.int z).over d
  | var k => ⟨.var k, 1⟩
  | add a b => a.expand.add b.expand
  | sub a b => a.expand.add b.expand.neg
  | mul a b => a.expand.mul b.expand
  | neg a => a.expand.neg
  | pow a n => n.repeat (·.mul a.expand) (.int 1)
  | over a d => a.expand.over d

/-- Expanding keeps the value, since each operation does. -/
theorem Number.expand_means [IsCharP K 0] (x : Nat → K) (a : Number) : a.expand.Means x (a.eval x) := by
  induction a with
  | nat n => rw [eval, ← Ring.intCast_ofNat]; exact Expanded.means_int _
  | fraction z d => exact (Expanded.means_int z).over d
  | var k => exact Expanded.means_whole (Poly.eval_var x k)
  | add a b ha hb => exact ha.add hb
  | sub a b ha hb => rw [eval, Ring.sub_eq_add_neg]; exact ha.add hb.neg
  | mul a b ha hb => exact ha.mul hb
  | neg a ha => exact ha.neg
  | over a d ha => rw [eval, Semiring.ofNat_eq_natCast]; exact ha.over d
  | pow a n ha =>
    rw [eval]
    induction n with
    | zero => rw [Semiring.pow_zero, ← Ring.intCast_one]; exact Expanded.means_int 1
    | succ n ih => rw [Semiring.pow_succ]; exact ih.mul ha

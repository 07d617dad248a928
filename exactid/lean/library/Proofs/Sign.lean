import Definitions.Ordered
import Proofs.Setting
/-! ## Signs

Variable 0 is θ, a root of f in an interval. A number reduces to a polynomial p in θ. Halve the interval until, on
each piece, p is positive or f has no root. -/
open Lean.Grind Std
attribute [local instance] Semiring.natCast Ring.intCast
variable {R : Type} [OrderedField R] {x : Nat → R}

namespace Sign
/-- The value at t of integer coefficients, the constant first. -/
def horner (t : R) : List Int → R
  | [] => 0
  | c :: p => c + t * horner t p

/-- c + (a + b·t)·p -/
def timesLine (a b c : Int) : List Int → List Int
  | [] => [c]
  | e :: p => (c + a * e) :: timesLine a b (b * e) p

/-- A positive multiple of p((a + b·t) / d). -/
def substitute (a b : Int) (d : Nat) : List Int → List Int
  | [] => []
  | [c] => [c]
  | c :: e :: p => timesLine a b (c * (d ^ (p.length + 1) : Nat)) (substitute a b d (e :: p))

def norm : List Int → Nat
  | [] => 0
  | c :: p => c.natAbs + norm p

/-- The constant outweighs all other terms, so p is positive from −1 to 1. -/
def dominant : List Int → Bool
  | [] => false
  | c :: p => norm p < c

/-- p is negative or 0 throughout, and f has a root, so halving is of no use. This needs no proof. -/
def hopeless (f p : List Int) : Bool := (dominant (p.map (-·)) || norm p = 0) && f.sum * f.foldr (· - ·) 0 ≤ 0

def bisect : (fuel : Nat) → (f p : List Int) → Bool
  | 0, _, _ => false
  | fuel + 1, f, p => dominant p || dominant f || dominant (timesLine (-1) 0 0 f) ||
    !hopeless f p && bisect fuel (substitute (-1) 1 2 f) (substitute (-1) 1 2 p) &&
    bisect fuel (substitute 1 1 2 f) (substitute 1 1 2 p)

theorem horner_timesLine (t : R) (a b c : Int) (p : List Int) :
    horner t (timesLine a b c p) = c + (a + b * t) * horner t p := by
  induction p generalizing c <;> simp only [timesLine, horner, Ring.intCast_add, Ring.intCast_mul, *] <;> grind only

/-- Horner's rule, with each coefficient scaled by the powers of d that are missing. -/
theorem horner_substitute {s t : R} {a b : Int} {d : Nat} (h : a + b * t = d * s) (p : List Int) :
    horner t (substitute a b d p) = (d ^ (p.length - 1) : Nat) * horner s p := by
  fun_induction substitute a b d p with
  | case1 => exact (Semiring.mul_zero _).symm
  | case2 c => simp [horner, Semiring.mul_zero, Semiring.natCast_one, Semiring.one_mul]
  | case3 c e p ih =>
    rw [horner_timesLine, ih, h, horner.eq_2 s c]
    simp only [List.length, Nat.add_sub_cancel, Ring.intCast_mul, Ring.intCast_natCast, Nat.pow_succ,
      Semiring.natCast_mul, Semiring.left_distrib]
    simp only [CommSemiring.mul_comm, CommSemiring.mul_left_comm, Semiring.mul_assoc]

/-- From −1 to 1, no term exceeds its coefficient. -/
theorem tail_bounded {t : R} (low : -1 ≤ t) (high : t ≤ 1) (p : List Int) :
    -(norm p : R) ≤ t * horner t p ∧ t * horner t p ≤ norm p := by
  have shrink (v n : R) (above : -n ≤ v) (below : v ≤ n) : -n ≤ t * v ∧ t * v ≤ n := by
    have corner {a b : R} (ha : 0 ≤ a) (hb : 0 ≤ b) := OrderedRing.mul_nonneg ha hb
    have := @corner (1 - t) (n - v); have := @corner (1 - t) (n + v)
    have := @corner (1 + t) (n - v); have := @corner (1 + t) (n + v)
    clear corner; grind only
  induction p with
  | nil => simp only [horner, norm, Semiring.natCast_zero]; grind only
  | cons c p ih =>
    have above := OrderedRing.nonneg_intCast_of_nonneg (R := R) (c.natAbs + c) (by omega)
    have below := OrderedRing.nonneg_intCast_of_nonneg (R := R) (c.natAbs - c) (by omega)
    simp only [Ring.intCast_add, Ring.intCast_sub, Ring.intCast_natCast] at above below
    rw [horner, norm, Semiring.natCast_add]
    generalize t * horner t p = v, (c.natAbs : R) = m, (norm p : R) = n, (c : R) = e at *
    apply shrink <;> clear shrink <;> grind only

theorem dominant_sound {t : R} (low : -1 ≤ t) (high : t ≤ 1) : ∀ {p}, dominant p → 0 < horner t p
  | c :: p, h => by
    have gap := OrderedRing.pos_intCast_of_pos (R := R) (c - norm p) (Int.sub_pos.mpr (of_decide_eq_true h))
    have := (tail_bounded low high p).1
    rw [Ring.intCast_sub, Ring.intCast_natCast] at gap
    rw [horner]; generalize t * horner t p = v, (norm p : R) = n, (c : R) = e at *; grind only

theorem pos_of_mul {c v : R} (hc : 0 < c) (h : 0 < c * v) : 0 < v :=
  (Field.IsOrdered.mul_lt_mul_iff_of_pos_left hc).mp (by rwa [Semiring.mul_zero])

/-- A change of variable keeps roots and signs. -/
theorem transfer {s t : R} {a b : Int} {d : Nat} {f p : List Int} (h : a + b * t = d * s) (positive : 0 < d)
    (moved : horner t (substitute a b d f) = 0 → 0 < horner t (substitute a b d p)) (root : horner s f = 0) :
    0 < horner s p := by
  rw [horner_substitute h, horner_substitute h, root] at moved
  exact pos_of_mul (OrderedRing.pos_natCast_of_pos _ (Nat.pow_pos positive)) (moved (Semiring.mul_zero _))

/-- The root lies in one of the two halves. -/
theorem bisect_sound {fuel f p} (h : bisect fuel f p) {t : R} (low : -1 ≤ t) (high : t ≤ 1) (root : horner t f = 0) :
    0 < horner t p := by
  induction fuel generalizing f p t with
  | zero => cases h
  | succ fuel ih =>
    simp only [bisect, Bool.or_eq_true, Bool.and_eq_true] at h
    obtain ((h | h) | h) | ⟨⟨_, left⟩, right⟩ := h
    · exact dominant_sound low high h
    · exact absurd (root ▸ dominant_sound low high h) (Preorder.lt_irrefl _)
    · have := dominant_sound low high h
      rw [horner_timesLine, root, Ring.intCast_zero, Semiring.mul_zero, Semiring.add_zero] at this
      exact absurd this (Preorder.lt_irrefl _)
    · have halves : (-1 ≤ 2 * t + 1 ∧ 2 * t + 1 ≤ 1) ∨ (-1 ≤ 2 * t - 1 ∧ 2 * t - 1 ≤ 1) := by
        clear ih root left right; grind only
      obtain ⟨low, high⟩ | ⟨low, high⟩ := halves
      · refine transfer ?_ Nat.two_pos (ih left low high) root
        rw [Ring.intCast_neg_one, Ring.intCast_one, ← Semiring.ofNat_eq_natCast 2]; clear ih; grind only
      · refine transfer ?_ Nat.two_pos (ih right low high) root
        rw [Ring.intCast_one, ← Semiring.ofNat_eq_natCast 2]; clear ih; grind only

/-- The coefficients of the powers of θ alone. -/
def coefficients : Poly → List Int
  | .zero => []
  | .const c => [c]
  | .step low high => (coefficients low).headD 0 :: coefficients high

def ofCoefficients : List Int → Poly
  | [] => .zero
  | c :: p => .step (.const c) (ofCoefficients p)

def onlyRoot (p : Poly) : Bool := (p.add ((ofCoefficients (coefficients p)).scale (-1))).isZero

theorem onlyRoot_sound {p : Poly} (h : onlyRoot p) : horner (x 0) (coefficients p) = p.eval x := by
  have value (q) : (ofCoefficients q).eval x = horner (x 0) q := by
    induction q <;> simp only [ofCoefficients, Poly.eval, horner, *]
  have := Poly.isZero_sound x h
  rw [Poly.eval_add, Poly.eval_scale, value, Ring.intCast_neg_one] at this
  clear value; grind only
end Sign

/-- θ is a root of `zero`, between low / d and high / d. -/
structure Interval where
  zero : Number
  low : Int
  high : Int
  d : Nat

/-- θ is (low + high + (high − low)·t) / 2d for some t from −1 to 1. -/
def Interval.Holds (I : Interval) (x : Nat → R) : Prop :=
  I.zero.eval x = 0 ∧ 0 < I.d ∧
    ∃ t : R, -1 ≤ t ∧ t ≤ 1 ∧ (I.low + I.high : Int) + (I.high - I.low : Int) * t = (2 * I.d : Nat) * x 0

/-- With no θ, variable 0 is 0. -/
def Interval.none : Interval := ⟨0, 0, 0, 1⟩

theorem Interval.holds_none (h : x 0 = 0) : none.Holds x :=
  ⟨rfl, Nat.one_pos, 0, by grind only, by grind only, by
    simp only [none, h, Semiring.mul_zero, Semiring.add_zero]; exact Ring.intCast_zero⟩

/-- Solve for t. The bounds may be written in any way that equals low / d and high / d. -/
theorem Interval.holds (I : Interval) (low high : Number) (root : I.zero.eval x = 0)
    (above : low.eval x ≤ x 0) (below : x 0 ≤ high.eval x)
    (h : I.low < I.high ∧ 0 < I.d ∧
      Setting.equal [] low (.fraction I.low I.d) ∧ Setting.equal [] high (.fraction I.high I.d)) : I.Holds x := by
  have d := OrderedRing.pos_natCast_of_pos (R := R) _ h.2.1
  have width := OrderedRing.pos_intCast_of_pos (R := R) _ (Int.sub_pos.mpr h.1)
  rw [Setting.equal_sound (.empty x) h.2.2.1] at above
  rw [Setting.equal_sound (.empty x) h.2.2.2] at below
  replace above := OrderedRing.mul_le_mul_of_nonneg_right above (Preorder.le_of_lt d)
  replace below := OrderedRing.mul_le_mul_of_nonneg_right below (Preorder.le_of_lt d)
  rw [Number.eval, Field.div_mul_cancel (Preorder.ne_of_gt d)] at above below
  have ⟨t, solved⟩ : ∃ t : R, t * (I.high - I.low : Int) = 2 * (x 0 * I.d) - I.low - I.high :=
    ⟨_, Field.div_mul_cancel (Preorder.ne_of_gt width)⟩
  refine ⟨root, h.2.1, t, (Field.IsOrdered.mul_le_mul_iff_of_pos_right width).mp ?_,
    (Field.IsOrdered.mul_le_mul_iff_of_pos_right width).mp ?_, ?_⟩ <;> clear h root width d <;>
  simp only [Ring.intCast_add, Ring.intCast_sub, Semiring.natCast_mul, ← Semiring.ofNat_eq_natCast 2] at solved ⊢ <;>
  generalize (I.low : R) = a, (I.high : R) = b, (I.d : R) = d at * <;> grind only

namespace Setting
open Sign
/-- Each relation times its leading coefficient, so that reducing keeps signs. -/
def squared (S : Setting) : Setting := S.map fun r => { r with lead := r.lead * r.lead, zero := r.lead * r.zero }

def isPositive (S : Setting) (I : Interval) (a : Number) : Bool :=
  let p := S.squared.reduce a
  let f := I.zero.expand.top
  let centred := substitute (I.low + I.high) (I.high - I.low) (2 * I.d)
  onlyRoot p && onlyRoot f && bisect 4096 (centred (coefficients f)) (centred (coefficients p))

def isNonneg (S : Setting) (I : Interval) (a : Number) : Bool := S.isZero a || S.isPositive I a

variable {S : Setting} {I : Interval} {a : Number}

theorem isPositive_sound (holds : S.Holds x) (inside : I.Holds x) (h : S.isPositive I a) : 0 < a.eval x := by
  have ⟨c, positive, value⟩ := reduce_multiple (S := S.squared) (x := x) (0 < ·) OrderedRing.mul_pos
    (fun h => OrderedRing.pos_natCast_of_pos _ (Nat.pos_of_ne_zero h))
    (List.forall_mem_map.mpr fun r member =>
      ⟨by simpa only [Semiring.pow_two, Number.eval_mul] using OrderedRing.sq_pos (holds r member).1,
       (congrArg _ (holds r member).2).trans (Semiring.mul_zero _)⟩) a
  have ⟨root, d, t, low, high, place⟩ := inside
  simp only [isPositive, Bool.and_eq_true] at h
  have := transfer place (by omega) (bisect_sound h.2 low high)
    (by rw [onlyRoot_sound h.1.2, (I.zero.expand_means x).2, root, Semiring.mul_zero])
  rw [onlyRoot_sound h.1.1, value] at this
  exact pos_of_mul positive this

theorem isNonneg_sound (holds : S.Holds x) (inside : I.Holds x) (h : S.isNonneg I a) : 0 ≤ a.eval x :=
  (Bool.or_eq_true_iff.mp h).elim (fun h => by rw [isZero_sound holds h]; exact le_refl _)
    fun h => Preorder.le_of_lt (isPositive_sound holds inside h)

theorem allPositive (holds : S.Holds x) (inside : I.Holds x) (row : List Number) (h : row.all (S.isPositive I)) :
    ∀ entry ∈ row.map (Number.eval x), 0 < entry :=
  List.forall_mem_map.mpr fun a member => isPositive_sound holds inside (List.all_eq_true.mp h a member)
end Setting

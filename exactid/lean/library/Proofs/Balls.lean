import Definitions.Rounding
import Proofs.Sign
import Proofs.Words
/-! ## Balls

A ball holds the numbers within `radius` of `middle`, and `size` bounds the middle. Computing a weight on balls
encloses the weights of all models within the rounding. -/
open Lean.Grind Std
variable {R : Type} [OrderedField R] {x : Nat → R} {S : Setting} {I : Interval}

def Bounded (v bound : R) : Prop := -bound ≤ v ∧ v ≤ bound

theorem Bounded.add {u v a b : R} (hu : Bounded u a) (hv : Bounded v b) : Bounded (u + v) (a + b) := by
  unfold Bounded at *; grind only

/-- Each of the four products (a ± u)·(b ± v) is not negative. -/
theorem Bounded.mul {u v a b : R} (hu : Bounded u a) (hv : Bounded v b) : Bounded (u * v) (a * b) := by
  have sides {v b : R} (h : Bounded v b) : 0 ≤ b - v ∧ 0 ≤ b + v := by unfold Bounded at h; clear hu hv; grind only
  have := OrderedRing.mul_nonneg (sides hu).1 (sides hv).1
  have := OrderedRing.mul_nonneg (sides hu).1 (sides hv).2
  have := OrderedRing.mul_nonneg (sides hu).2 (sides hv).1
  have := OrderedRing.mul_nonneg (sides hu).2 (sides hv).2
  clear sides hu hv; unfold Bounded; grind only

theorem magnitude_le {v b : R} : magnitude v ≤ b ↔ Bounded v b := by unfold magnitude Bounded; grind only

structure Ball where
  middle : Number
  size : Number
  radius : Number

namespace Ball
instance : OfNat Ball 0 := ⟨0, 0, 0⟩
instance : Add Ball := ⟨fun a b => ⟨a.middle + b.middle, a.size + b.size, a.radius + b.radius⟩⟩
instance : Mul Ball :=
  ⟨fun a b => ⟨a.middle * b.middle, a.size * b.size, a.size * b.radius + a.radius * (b.size + b.radius)⟩⟩
def tidy (b : Ball) : Ball := ⟨b.middle.tidy, b.size.tidy, b.radius.tidy⟩

def Has (x : Nat → R) (b : Ball) (v : R) : Prop :=
  Bounded (b.middle.eval x) (b.size.eval x) ∧ Bounded (v - b.middle.eval x) (b.radius.eval x)

variable {a b : Ball} {u v : R}

theorem has_zero : Has x 0 0 := by change Bounded 0 0 ∧ Bounded (0 - 0) 0; unfold Bounded; grind only

theorem Has.add (ha : a.Has x u) (hb : b.Has x v) : (a + b).Has x (u + v) := by
  have split (m n : R) : u + v - (m + n) = (u - m) + (v - n) := by clear ha hb; grind only
  exact ⟨ha.1.add hb.1, split .. ▸ ha.2.add hb.2⟩

theorem Has.mul (ha : a.Has x u) (hb : b.Has x v) : (a * b).Has x (u * v) := by
  have split (m n : R) : u * v - m * n = m * (v - n) + (u - m) * (n + (v - n)) := by clear ha hb; grind only
  exact ⟨ha.1.mul hb.1, split .. ▸ (ha.1.mul hb.2).add (ha.2.mul (hb.1.add hb.2))⟩

theorem has_tidy : a.tidy.Has x u ↔ a.Has x u := by simp only [Has, tidy, Number.eval_tidy]

def apart (S : Setting) (I : Interval) (a b : Ball) : Bool :=
  S.isPositive I (a.middle - b.middle - a.radius - b.radius) ||
    S.isPositive I (b.middle - a.middle - a.radius - b.radius)

theorem Has.differ (holds : S.Holds x) (inside : I.Holds x) (ha : a.Has x u) (hb : b.Has x v) (h :
    apart S I a b) : u ≠ v := by
  have gap := (Bool.or_eq_true_iff.mp h).imp (Setting.isPositive_sound holds inside)
    (Setting.isPositive_sound holds inside)
  replace ha := ha.2; replace hb := hb.2
  simp only [Number.eval_sub, Bounded] at gap ha hb
  clear holds inside h; grind only
end Ball

def Encloses (x : Nat → R) (balls : List Ball) (v : List R) : Prop := ∀ j, (balls.getD j 0).Has x (v.getD j 0)
def EnclosesRows (x : Nat → R) (balls : Matrix Ball) (M : Matrix R) : Prop :=
  ∀ i, Encloses x (balls.getD i []) (M.getD i [])

/-- The empty list encloses only zeros. -/
theorem Encloses.zero {v : List R} (h : Encloses x [] v) (j : Nat) : v.getD j 0 = 0 := by
  have : Bounded (v.getD j 0 - 0) 0 := (h j).2
  unfold Bounded at this; clear h; generalize v.getD j 0 = y at *; grind only

theorem Encloses.dot {as bs : List Ball} {u v : List R} (hu : Encloses x as u) (hv : Encloses x bs v) :
    (dot as bs).Has x (dot u v) := by
  have vanish {u v : List R} (h : ∀ j, u.getD j 0 * v.getD j 0 = 0) : _root_.dot u v = 0 :=
    dot_congr (u' := []) (v' := []) fun j => (h j).trans (Semiring.mul_zero _).symm
  induction as generalizing bs u v with
  | nil => rw [vanish fun j => by rw [hu.zero, Semiring.zero_mul]]; exact Ball.has_zero
  | cons a as ih => cases bs with
    | nil => rw [vanish fun j => by rw [hv.zero, Semiring.mul_zero]]; exact Ball.has_zero
    | cons b bs =>
      rw [dot_head_tail]
      exact ((hu 0).mul (hv 0)).add (ih (fun j => by simpa using hu (j + 1)) fun j => by simpa using hv (j + 1))

def applyBalls (M : Matrix Ball) (v : List Ball) : List Ball := M.map fun row => (dot row v).tidy

theorem EnclosesRows.apply {balls : Matrix Ball} {M : Matrix R} {bs : List Ball} {v : List R} (hM :
    EnclosesRows x balls M)
    (hv : Encloses x bs v) : Encloses x (applyBalls balls bs) (apply M v) := fun i => by
  have := (hM i).dot hv
  rw [getD_apply, applyBalls, List.getD_eq_getElem?_getD (l := List.map ..), List.getElem?_map]
  rw [List.getD_eq_getElem?_getD (l := balls)] at this
  cases found : balls[i]? <;> rw [found] at this
  · exact this
  · exact Ball.has_tidy.mpr this

namespace Setting
/-- The absolute value, or a bound on it if no sign is found. -/
def size (S : Setting) (I : Interval) (a : Number) : Number :=
  bif S.isNonneg I a then a else bif S.isNonneg I (-a) then -a else a * a + 1

def around (S : Setting) (I : Interval) (error : Number × Number) (a : Number) : Ball :=
  bif S.isZero a then 0 else ⟨a, S.size I a, S.size I error.1 * S.size I a + error.2⟩

def balls (S : Setting) (I : Interval) (errors : List (Number × Number)) (M : Matrix Number) : Matrix Ball :=
  M.mapIdx fun i row => row.map (S.around I (errors.getD i (0, 0)))

variable (holds : S.Holds x) (inside : I.Holds x)
include holds inside

theorem size_sound (a : Number) : Bounded (a.eval x) ((S.size I a).eval x) := by
  have up := isNonneg_sound (a := a) holds inside
  have down := isNonneg_sound (a := -a) holds inside
  have := OrderedRing.sq_nonneg (a := 2 * a.eval x + 1)
  have := OrderedRing.sq_nonneg (a := 2 * a.eval x - 1)
  unfold size Bounded; clear holds inside
  revert up down
  cases S.isNonneg I a <;> cases S.isNonneg I (-a) <;>
    simp only [cond, Number.eval_neg, Number.eval_add, Number.eval_mul, Number.eval_one] <;> grind only

theorem exactly {v : R} {a : Number} (h : v = a.eval x) : Ball.Has x ⟨a, S.size I a, 0⟩ v :=
  ⟨size_sound holds inside a, by rw [h]; change Bounded _ 0; unfold Bounded; clear holds inside h; grind only⟩

/-- The radius is at least r·|x| + a. -/
theorem balls_sound (errors : List (Number × Number)) {M : Matrix Number} {near : Matrix R}
    (h : Within (errors.map (Prod.map (Number.eval x) (Number.eval x))) (M.entrywise (Number.eval x)) near) :
    EnclosesRows x (S.balls I errors M) near := by
  intro i j
  have ⟨zero, close⟩ := h i j
  rw [getD_entrywise, getD_eval] at zero close
  rw [show (errors.map (Prod.map (Number.eval x) (Number.eval x))).getD i (0, 0) = _ from
    getD_map _ errors i (0, 0)] at close
  have entry : ((S.balls I errors M).getD i []).getD j 0 = S.around I (errors.getD i (0, 0)) ((M.getD i []).getD j 0) ∨
      ((S.balls I errors M).getD i []).getD j 0 = 0 ∧ (M.getD i []).getD j 0 = 0 := by
    simp only [balls, List.getD_eq_getElem?_getD, List.getElem?_mapIdx]
    cases M[i]? with
    | none => exact .inr ⟨rfl, rfl⟩
    | some row => cases found : row[j]? <;> simp [found]
  obtain entry | ⟨entry, missing⟩ := entry
  · rw [entry, around]; generalize (M.getD i []).getD j 0 = a, errors.getD i (0, 0) = error at *
    cases vanishes : S.isZero a
    · have size := size_sound holds inside a
      have outer : Bounded (magnitude (a.eval x)) ((S.size I a).eval x) := by
        unfold magnitude; split
        · exact size
        · unfold Bounded at size ⊢; clear holds inside h zero close entry; grind only
      exact ⟨size, magnitude_le.mp (le_trans close
        ((OrderedAdd.add_le_left_iff _).mp ((size_sound holds inside error.1).mul outer).2))⟩
    · rw [zero (isZero_sound holds vanishes)]; exact Ball.has_zero
  · rw [entry, zero (by rw [missing]; rfl)]; exact Ball.has_zero
end Setting

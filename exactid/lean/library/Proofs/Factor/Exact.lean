import Definitions.Factor.Lists
import Proofs.Factor.Sums
import Proofs.Sign
/-! ## Sums, vectors and matrices of exact numbers

Each definition here mirrors one over a field, and each lemma says that taking values respects it. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

/-- What is known of the variables. -/
structure Context where
  setting : Setting
  interval : Interval

def Context.Holds (X : Context) (x : Nat → R) : Prop := X.setting.Holds x ∧ X.interval.Holds x

open Sign in
/-- The sign of p at the root of f, by following the half on which f changes sign. The proof of a sign takes long
to fail, so this guess comes first. It only ever prevents a proof, and needs none itself. -/
def seemsPositive : (fuel : Nat) → (f p : List Int) → Bool
  | 0, _, _ => false
  | fuel + 1, f, p =>
    let left := substitute (-1) 1 2 f
    let side := if left.sum * left.foldr (· - ·) 0 ≤ 0 then -1 else 1
    dominant p || norm p != 0 && !dominant (p.map (-·)) &&
      seemsPositive fuel (substitute side 1 2 f) (substitute side 1 2 p)

namespace Context
variable (X : Context) (a b : Number)

def isPositive : Bool :=
  let I := X.interval
  let centred p := Sign.substitute (I.low + I.high) (I.high - I.low) (2 * I.d) (Sign.coefficients p)
  seemsPositive 4096 (centred I.zero.expand.top) (centred (X.setting.squared.reduce a)) && X.setting.isPositive I a

/-! Three tests, each of which implies the relation between the values. -/

def Eq : Prop := X.setting.equal a b
def Lt : Prop := X.isPositive (b - a)
def Le : Prop := X.Eq b a ∨ X.Lt a b
instance : Decidable (X.Eq a b) := inferInstanceAs (Decidable (_ = true))
instance : Decidable (X.Lt a b) := inferInstanceAs (Decidable (_ = true))
instance : Decidable (X.Le a b) := inferInstanceAs (Decidable (_ ∨ _))

variable {X a b} {x : Nat → R} (known : X.Holds x)
include known

/-- Their difference reduces to 0. -/
theorem Holds.eq (h : X.Eq a b) : a.eval x = b.eval x := Setting.equal_sound known.1 h

/-- Their difference is positive at θ. -/
theorem Holds.lt (h : X.Lt a b) : a.eval x < b.eval x :=
  OrderedAdd.sub_pos_iff.mp (Setting.isPositive_sound known.1 known.2 (Bool.and_eq_true_iff.mp h).2)

/-- One of those two. -/
theorem Holds.le (h : X.Le a b) : a.eval x ≤ b.eval x :=
  h.elim (fun same => le_of_eq (known.eq same).symm) fun less => Preorder.le_of_lt (known.lt less)
end Context

/-- `∀ i < n, p i`, in a form that Lean evaluates quickly. -/
def Every (n : Nat) (p : Nat → Prop) : Prop := ∀ i ∈ List.range n, p i

instance (n : Nat) (p : Nat → Prop) [DecidablePred p] : Decidable (Every n p) :=
  decidable_of_iff ((List.range n).all (p ·)) (by simp only [Every, List.all_eq_true, decide_eq_true_eq])

/-- The range lists exactly the indices below n. -/
theorem Every.at {n i : Nat} {p : Nat → Prop} (h : Every n p) (hi : i < n) : p i := h i (List.mem_range.mpr hi)

namespace Exact
def sum : Nat → (Nat → Number) → Number
  | 0, _ => 0
  | n + 1, f => sum n f + f n

def vector (entries : List Number) (i : Nat) : Number := entries.getD i 0
def matrix (rows : List (List Number)) (i j : Nat) : Number := vector (rows.getD i []) j
def trace (n : Nat) (S : Nat → Nat → Number) : Number := sum n fun i => S i i

def less (C : Nat → Nat → Number) (d : Nat → Number) (i j : Nat) : Number :=
  if i = j then C i j - d i else C i j
end Exact

/-- The values of a vector's entries. -/
def components (x : Nat → R) (v : Nat → Number) (i : Nat) : R := (v i).eval x

/-- The values of a matrix's entries. -/
def entries (x : Nat → R) (S : Nat → Nat → Number) (i j : Nat) : R := (S i j).eval x

variable (x : Nat → R)

/-- By induction on the number of terms. -/
theorem eval_sum (n : Nat) (f : Nat → Number) : (Exact.sum n f).eval x = sum n fun i => (f i).eval x := by
  induction n with
  | zero => rfl
  | succ n ih => exact congrArg (· + (f n).eval x) ih

/-- A trace is a sum. -/
theorem eval_trace (n : Nat) (S : Nat → Nat → Number) : (Exact.trace n S).eval x = trace n (entries x S) :=
  eval_sum ..

/-- Looking up commutes with mapping, also past the end of the list. -/
theorem getD_map {A B : Type} (f : A → B) (items : List A) (i : Nat) (default : A) :
    (items.map f).getD i (f default) = f (items.getD i default) := by
  simp only [List.getD_eq_getElem?_getD, List.getElem?_map, Option.getD_map]

/-- The value of the default entry is the default 0. -/
theorem components_vector (v : List Number) : components x (Exact.vector v) = vector (v.map (Number.eval x)) :=
  funext fun i => (getD_map (Number.eval x) v i 0).symm

/-- Row by row. -/
theorem entries_matrix (rows : List (List Number)) :
    entries x (Exact.matrix rows) = matrix (rows.map (List.map (Number.eval x))) :=
  funext fun i => (components_vector x _).trans (congrArg vector (getD_map _ rows i []).symm)

/-- Taking values commutes with `if`. -/
theorem entries_less (C : Nat → Nat → Number) (d : Nat → Number) :
    entries x (Exact.less C d) = less (entries x C) (components x d) :=
  funext fun _ => funext fun _ => apply_ite ..

/-! Conditions on a model. -/

variable {x} {X : Context} {n : Nat}

/-- One triangle is enough. -/
theorem symmetric_sound (known : X.Holds x) (C : Nat → Nat → Number)
    (h : Every n fun i => Every i fun j => X.Eq (C i j) (C j i)) : Symmetric n (entries x C) := by
  intro i hi j hj
  obtain below | rfl | above := Nat.lt_trichotomy j i
  · exact known.eq ((h.at hi).at below)
  · rfl
  · exact (known.eq ((h.at hj).at above)).symm
end Factor

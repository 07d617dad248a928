/-! ## Numbers as expressions

A certificate's numbers are expressions in a few variables. Their value in a field respects every operation by
definition, so a model written with ordinary terms is the value of its data by `rfl`. -/
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast

inductive Number where
  | nat (n : Nat)
  | fraction (numerator : Int) (denominator : Nat)
  | var (index : Nat)
  | add (a b : Number)
  | sub (a b : Number)
  | mul (a b : Number)
  | neg (a : Number)
  | pow (a : Number) (exponent : Nat)
  | over (a : Number) (denominator : Nat)

namespace Number
instance (n : Nat) : OfNat Number n := ⟨nat n⟩
instance : Add Number := ⟨add⟩
instance : Sub Number := ⟨sub⟩
instance : Mul Number := ⟨mul⟩
instance : Neg Number := ⟨neg⟩

variable {K : Type} [Field K] (x : Nat → K) (a b : Number)

/-- The value, with `x k` for variable k. -/
def eval : Number → K
  | nat n => OfNat.ofNat n
  | fraction z d => (z : K) / (d : K)
  | var k => x k
  | add a b => eval a + eval b
  | sub a b => eval a - eval b
  | mul a b => eval a * eval b
  | neg a => -eval a
  | pow a n => eval a ^ n
  | over a d => eval a / OfNat.ofNat d

@[simp] theorem eval_zero : eval x 0 = 0 := rfl
@[simp] theorem eval_one : eval x 1 = 1 := rfl
@[simp] theorem eval_add : eval x (a + b) = eval x a + eval x b := rfl
@[simp] theorem eval_sub : eval x (a - b) = eval x a - eval x b := rfl
@[simp] theorem eval_mul : eval x (a * b) = eval x a * eval x b := rfl
@[simp] theorem eval_neg : eval x (-a) = -eval x a := rfl
end Number

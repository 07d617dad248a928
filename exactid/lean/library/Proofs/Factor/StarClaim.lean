import Proofs.Factor.Facts
import Proofs.Factor.ExactStar
import Proofs.Factor.Abs
/-! ## Claims about stars with parameters

The data of such a claim. Its meaning is the statement's, by unfolding the definitions. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R}

/-- A polynomial, over a divisor if there is one. -/
def quotient (x : Nat → R) : (divisor : Option Number) → Number → R
  | none, p => p.eval x
  | some q, p => p.eval x / q.eval x

/-- No divisor is the divisor 1. -/
theorem quotient_eq (q : Option Number) (p : Number) : quotient x q p = p.eval x * ((q.getD 1).eval x)⁻¹ := by
  cases q
  · exact ((congrArg _ Field.inv_one).trans (Semiring.mul_one _)).symm
  · exact Field.div_eq_mul_inv ..

/-- Multiplying by the divisor gives the polynomial back. -/
theorem quotient_mul {q : Option Number} (p : Number) (nonzero : (q.getD 1).eval x ≠ 0) :
    quotient x q p * (q.getD 1).eval x = p.eval x := by
  rw [quotient_eq, Semiring.mul_assoc, Field.inv_mul_cancel nonzero, Semiring.mul_one]

/-- The entries of a list of quotients. Those past its end are 0 either way. -/
theorem vector_quotient (q : Option Number) (v : List Number) (i : Nat) :
    vector (v.map (quotient x q)) i = quotient x q (Exact.vector v i) := by
  have zero : quotient x q 0 = 0 := (quotient_eq q 0).trans (Semiring.zero_mul _)
  rw [vector, ← zero, getD_map, Exact.vector]

/-- Likewise for a matrix. -/
theorem matrix_quotient (q : Option Number) (rows : List (List Number)) (i j : Nat) :
    matrix (rows.map (List.map (quotient x q))) i j = quotient x q (Exact.matrix rows i j) :=
  (congrArg (vector · j) (getD_map _ rows i [])).trans (vector_quotient ..)

structure Inequality where
  above : Number
  divisor : Option Number
  strict : Bool

def Inequality.Holds (t : Inequality) (x : Nat → R) : Prop :=
  match t.strict with
  | true => 0 < quotient x t.divisor t.above
  | false => 0 ≤ quotient x t.divisor t.above

def Inequality.fact (t : Inequality) : Fact := ⟨t.above * t.divisor.getD 1, t.strict⟩

/-- p/q and p·q have the same sign, since q and its inverse do. -/
theorem Inequality.fact_iff (t : Inequality) : t.fact.Holds x ↔ t.Holds x := by
  open Field.IsOrdered OrderedRing in
  have weak : 0 ≤ quotient x t.divisor t.above ↔ 0 ≤ t.fact.value.eval x := by
    simp only [quotient_eq, fact, Number.eval_mul, mul_nonneg_iff, inv_nonneg_iff, inv_nonpos_iff]
  have strong : 0 < quotient x t.divisor t.above ↔ 0 < t.fact.value.eval x := by
    simp only [quotient_eq, fact, Number.eval_mul, mul_pos_iff, inv_pos_iff, inv_neg_iff]
  obtain ⟨p, q, _ | _⟩ := t
  · exact ⟨fun h => weak.mpr h.1, fun h => Fact.holds_of_nonneg (weak.mp h)⟩
  · exact ⟨fun h => strong.mpr (h.2 rfl), fun h => Fact.holds_of_pos (strong.mp h)⟩

/-- A matrix that is defined by cases. -/
inductive Piecewise where
  | leaf (rows : List (List Number)) (divisor : Option Number)
  | branch (test : Inequality) (yes no : Piecewise)

open Classical in
noncomputable def Piecewise.eval (x : Nat → R) : Piecewise → Nat → Nat → R
  | leaf rows divisor => matrix (rows.map (List.map (quotient x divisor)))
  | branch test yes no => if test.Holds x then yes.eval x else no.eval x

/-- p₁ ∧ … ∧ pₙ, as one writes it. -/
def All : Prop → List Prop → Prop
  | p, [] => p
  | p, q :: rest => p ∧ All q rest

/-- By induction on the list. -/
theorem all_iff (p : Prop) (rest : List Prop) : All p rest ↔ p ∧ ∀ q ∈ rest, q := by
  induction rest generalizing p with
  | nil => exact ⟨fun h => ⟨h, nofun⟩, And.left⟩
  | cons q rest ih => rw [All, ih, List.forall_mem_cons]

structure StarClaim where
  n : Nat
  above : List Number
  divisor : Option Number
  /-- Pairs of a variable m and a polynomial g, with m = |g|. -/
  magnitudes : List (Nat × Number)
  divisors : List Number
  assumptions : List Inequality

namespace StarClaim
def loadings (c : StarClaim) (x : Nat → R) : Nat → R := vector (c.above.map (quotient x c.divisor))

def Holds (c : StarClaim) (x : Nat → R) : Prop :=
  All (Loadings c.n (c.loadings x)) (c.magnitudes.map (fun m => x m.1 = abs (m.2.eval x)) ++
    (c.divisors.map (·.eval x ≠ 0) ++ c.assumptions.map (·.Holds x)))

/-- The hypotheses, one kind at a time. -/
theorem holds_iff (c : StarClaim) : c.Holds x ↔ Loadings c.n (c.loadings x) ∧
    (∀ m ∈ c.magnitudes, x m.1 = abs (m.2.eval x)) ∧ (∀ q ∈ c.divisors, q.eval x ≠ 0) ∧
    ∀ t ∈ c.assumptions, t.Holds x := by
  simp only [Holds, all_iff, List.forall_mem_append, List.forall_mem_map]
end StarClaim

/-- A non-negative number with the square of p is |p|: otherwise the two add up to 0, and both are 0. -/
theorem eq_abs {s p : R} (nonneg : 0 ≤ s) (square : s * s = p * p) : s = abs p := by
  have same := abs_mul_self p
  rcases Field.of_mul_eq_zero (a := s - abs p) (b := s + abs p) (by grobner) with zero | zero
  · exact AddCommGroup.sub_eq_zero_iff.mp zero
  · exact le_antisymm (le_of_gap (nonneg_add (abs_nonneg p) (abs_nonneg p)) (by grobner))
      (le_of_gap (nonneg_add nonneg nonneg) (by grobner))

/-- Only the first `n` rows and columns matter. -/
theorem Solution.congr {constrained : Bool} {n : Nat} {C S T : Nat → Nat → R} (h : Solution constrained n C S)
    (same : ∀ i < n, ∀ j < n, T i j = S i j) : Solution constrained n C T := by
  have ⟨⟨off, definite, diagonal⟩, least⟩ := h
  refine ⟨⟨fun i hi j hj => same i hi j hj ▸ off i hi j hj, fun z => ?_,
    fun on i hi => same i hi i hi ▸ diagonal on i hi⟩, ?_⟩
  · rw [sum_congr fun i hi => by rw [sum_congr fun j hj => by rw [same i hi j hj]]]; exact definite z
  · rwa [trace, sum_congr fun i hi => same i hi i hi]
end Factor

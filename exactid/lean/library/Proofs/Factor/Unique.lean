import Definitions.Factor.Only
import Proofs.Factor.Duality
/-! ## Uniqueness

A dual matrix with a unit diagonal also shows that there is no second solution. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

/-- A semidefinite S with vᵀSv = 0 has Sv = 0. With b = (Sv)ₖ and s = Sₖₖ, the quadratic form at
(s + 1)·v − b·eₖ is −(s + 2)·b². -/
theorem Semidefinite.image_eq_zero {n k : Nat} {S : Nat → Nat → R} {v : Nat → R}
    (h : Semidefinite n S) (symmetric : ∀ i < n, S i k = S k i) (null : quadratic n S v = 0)
    (hk : k < n) : image n S v k = 0 := by
  generalize hb : image n S v k = b
  let x i := (S k k + 1) * v i + -b * unitVector k i
  have linear (f : Nat → R) :
      sum n (fun i => f i * x i) = (S k k + 1) * sum n (fun i => f i * v i) + -b * f k := by
    rw [← sum_unitVector f hk, ← sum_mul, ← sum_mul, ← sum_add]
    exact sum_congr fun i _ => by simp only [x]; clear symmetric null hb; grobner
  have atV : sum n (fun i => image n S x i * v i) = (S k k + 1) * quadratic n S v + -b * image n S v k := by
    rw [quadratic, image, ← sum_mul, ← sum_mul, ← sum_add]
    refine sum_congr fun i hi => ?_
    rw [image, linear, symmetric i hi, image]; clear symmetric null hb linear; grobner
  have value : 0 ≤ sum n fun i => x i * image n S x i := h x
  simp only [CommSemiring.mul_comm (x _)] at value
  have atK : image n S x k = (S k k + 1) * b + -b * S k k := hb ▸ linear (S k)
  rw [linear, atV, atK, null, hb] at value
  have small : b ^ 2 ≤ 0 :=
    le_of_gap (nonneg_add value (nonneg_add (OrderedRing.mul_nonneg (h.diagonal hk) (mul_self_nonneg b))
      (mul_self_nonneg b))) (by clear symmetric null hb linear atV atK value; grobner)
  exact Classical.byContradiction fun ne => Preorder.not_ge_of_lt (OrderedRing.sq_pos ne) small

/-- If non-negative terms add up to 0, each of them is 0. -/
theorem eq_zero_of_weigh {f : (Nat → R) → R} {Y : List (R × (Nat → R))} (weights : ∀ y ∈ Y, 0 ≤ y.1)
    (values : ∀ v, 0 ≤ f v) (total : weigh f Y = 0) : ∀ y ∈ Y, y.1 * f y.2 = 0 := by
  induction Y with
  | nil => nofun
  | cons y Y ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.mp weights
    have head := OrderedRing.mul_nonneg first (values y.2)
    have tail := weigh_nonneg rest values
    have total : y.1 * f y.2 + weigh f Y = 0 := total
    have zero : y.1 * f y.2 = 0 :=
      le_antisymm (le_of_gap tail (by clear ih weights rest values; grobner)) head
    exact List.forall_mem_cons.mpr ⟨zero, ih rest (by rwa [zero, AddCommMonoid.zero_add] at total)⟩

/-- A second solution S′ has ⟨S′, Y⟩ = 0, so it annihilates Y as S does. Then so does the diagonal
matrix S′ − S, and Y has no 0 on its diagonal. -/
theorem onlySolution_of_dual {constrained : Bool} {n : Nat} {C S : Nat → Nat → R}
    (Y : List (R × (Nat → R))) (symmetric : ∀ i j, C i j = C j i) (feasible : Feasible constrained n C S)
    (weights : ∀ y ∈ Y, 0 ≤ y.1) (null : ∀ y ∈ Y, ∀ i < n, image n S y.2 i = 0)
    (unit : ∀ i < n, weigh (fun v => v i * v i) Y = 1) : OnlySolution constrained n C S := by
  have flat (y) (hy : y ∈ Y) : quadratic n S y.2 = 0 :=
    sum_eq_zero fun i hi => by rw [null y hy i hi, Semiring.mul_zero]
  have solution := solution_of_dual Y feasible weights flat fun i hi => .inl (unit i hi)
  refine ⟨solution, fun S' ⟨other, least⟩ i hi j hj => ?_⟩
  have off (i) (hi : i < n) (j) (hj : j < n) (ne : i ≠ j) : S' i j = S i j :=
    (other.offDiagonal i hi j hj ne).trans (feasible.offDiagonal i hi j hj ne).symm
  refine Classical.byCases (p := i = j) (fun same => same ▸ ?_) (off i hi j hj)
  have paired : weigh (quadratic n S') Y = 0 := by
    rw [weigh_shift Y off, weigh_eq_zero fun y hy => by rw [flat y hy, Semiring.mul_zero],
      sum_congr fun i hi => by rw [unit i hi, Semiring.mul_one], ← trace_sub,
      le_antisymm (least S feasible) (solution.2 S' other), AddCommGroup.sub_self, Semiring.add_zero]
  have mirrored (l) (hl : l < n) : S' l i = S' i l := by
    refine Classical.byCases (p := l = i) (fun same => same ▸ rfl) fun ne => ?_
    rw [other.offDiagonal l hl i hi ne, other.offDiagonal i hi l hl (Ne.symm ne), symmetric]
  refine Classical.byContradiction fun differ => Field.zero_ne_one (α := R) ?_
  rw [← unit i hi, weigh_eq_zero fun y hy => ?_]
  rcases Field.of_mul_eq_zero (eq_zero_of_weigh weights other.semidefinite paired y hy) with zero | zero
  · rw [zero, Semiring.zero_mul]
  · have killed := other.semidefinite.image_eq_zero mirrored zero hi
    rw [image_shift y.2 hi off, null y hy i hi, AddCommMonoid.zero_add] at killed
    rcases Field.of_mul_eq_zero killed with zero | zero
    · exact absurd (AddCommGroup.sub_eq_zero_iff.mp zero) differ
    · simp only [zero, Semiring.mul_zero]
end Factor

import Proofs.Factor.Sums
/-! ## Weak duality

The semidefinite dual matrix Y is always given as a weighted sum of squares. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

/-- Entry `i` of Sx. -/
def image (n : Nat) (S : Nat → Nat → R) (x : Nat → R) (i : Nat) : R := sum n fun j => S i j * x j

/-- xᵀSx. -/
def quadratic (n : Nat) (S : Nat → Nat → R) (x : Nat → R) : R := sum n fun i => x i * image n S x i

/-- Σ w·f(v) over the pairs (w, v). For Y = Σ w·vvᵀ it gives Yᵢⱼ, and ⟨S, Y⟩ with f(v) = vᵀSv. -/
def weigh (f : (Nat → R) → R) : List (R × (Nat → R)) → R
  | [] => 0
  | (w, v) :: Y => w * f v + weigh f Y

/-- Non-negative weights and values have a non-negative sum. -/
theorem weigh_nonneg {f : (Nat → R) → R} {Y : List (R × (Nat → R))} (weights : ∀ y ∈ Y, 0 ≤ y.1)
    (values : ∀ v, 0 ≤ f v) : 0 ≤ weigh f Y := by
  induction Y with
  | nil => exact le_refl _
  | cons y Y ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.mp weights
    exact nonneg_add (OrderedRing.mul_nonneg first (values _)) (ih rest)

/-- A sum of zeros. -/
theorem weigh_eq_zero {f : (Nat → R) → R} {Y : List (R × (Nat → R))}
    (h : ∀ y ∈ Y, y.1 * f y.2 = 0) : weigh f Y = 0 := by
  induction Y with
  | nil => rfl
  | cons y Y ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.mp h
    rw [weigh, first, ih rest, Semiring.add_zero]

/-- Changing the diagonal of a matrix changes entry `i` of Sx by a multiple of xᵢ. -/
theorem image_shift {n i : Nat} {S T : Nat → Nat → R} (x : Nat → R) (hi : i < n)
    (off : ∀ i < n, ∀ j < n, i ≠ j → S i j = T i j) :
    image n S x i = image n T x i + (S i i - T i i) * x i := by
  rw [image, sum_change (fun j => T i j * x j) hi fun j hj ne => by rw [off i hi j hj ne.symm], image]
  clear off; grobner

/-- So ⟨S, Y⟩ changes by Σ (Sᵢᵢ − Tᵢᵢ)·Yᵢᵢ. -/
theorem weigh_shift {n : Nat} {S T : Nat → Nat → R} (Y : List (R × (Nat → R)))
    (off : ∀ i < n, ∀ j < n, i ≠ j → S i j = T i j) :
    weigh (quadratic n S) Y =
      weigh (quadratic n T) Y + sum n fun i => (S i i - T i i) * weigh (fun v => v i * v i) Y := by
  induction Y with
  | nil => simp only [weigh]; rw [sum_eq_zero fun _ _ => Semiring.mul_zero _, Semiring.add_zero]
  | cons y Y ih =>
    simp only [weigh, ih, quadratic, ← sum_mul]
    rw [AddCommMonoid.add_left_comm, AddCommMonoid.add_comm (sum n _) (weigh _ Y), Semiring.add_assoc]
    simp only [← sum_add]
    refine congrArg _ (sum_congr fun i hi => ?_)
    rw [image_shift y.2 hi off]; clear off ih; grobner

/-- The unit vector. -/
def unitVector (k i : Nat) : R := if i = k then 1 else 0

/-- A unit vector picks one term. -/
theorem sum_unitVector {n k : Nat} (f : Nat → R) (hk : k < n) :
    sum n (fun i => f i * unitVector k i) = f k := by
  rw [sum_single hk fun i _ ne => by rw [unitVector, if_neg ne, Semiring.mul_zero]]
  rw [unitVector, if_pos rfl, Semiring.mul_one]

/-- A diagonal entry is the quadratic form at a unit vector. -/
theorem Semidefinite.diagonal {n k : Nat} {S : Nat → Nat → R} (h : Semidefinite n S) (hk : k < n) :
    0 ≤ S k k := by
  have := h (unitVector k)
  simp only [sum_unitVector _ hk, CommSemiring.mul_comm (unitVector k _)] at this
  exact this

/-- The difference of two traces. -/
theorem trace_sub (n : Nat) (S T : Nat → Nat → R) :
    trace n S - trace n T = sum n fun i => S i i - T i i := by
  have : trace n S = sum n (fun i => S i i - T i i) + trace n T :=
    (sum_congr fun i _ => AddCommGroup.sub_add_cancel.symm).trans (sum_add ..)
  rw [this, AddCommGroup.add_sub_cancel]

/-- The optimality theorem. Y annihilates S, and Yᵢᵢ is 1, or more where the constraint dᵢ ≥ 0 binds.
Then 0 ≤ ⟨S′, Y⟩ = Σ (S′ᵢᵢ − Sᵢᵢ)·Yᵢᵢ ≤ trace S′ − trace S for every feasible S′. -/
theorem solution_of_dual {constrained : Bool} {n : Nat} {C S : Nat → Nat → R}
    (Y : List (R × (Nat → R))) (feasible : Feasible constrained n C S) (weights : ∀ y ∈ Y, 0 ≤ y.1)
    (null : ∀ y ∈ Y, quadratic n S y.2 = 0)
    (slack : ∀ i < n, weigh (fun v => v i * v i) Y = 1 ∨
      constrained ∧ S i i = C i i ∧ 1 ≤ weigh (fun v => v i * v i) Y) :
    Solution constrained n C S := by
  refine ⟨feasible, fun S' other => OrderedAdd.sub_nonneg_iff.mp ?_⟩
  have paired := weigh_nonneg (f := quadratic n S') weights other.semidefinite
  rw [weigh_shift (T := S) Y fun i hi j hj ne =>
      (other.offDiagonal i hi j hj ne).trans (feasible.offDiagonal i hi j hj ne).symm,
    weigh_eq_zero fun y hy => by rw [null y hy, Semiring.mul_zero], AddCommMonoid.zero_add] at paired
  refine trace_sub n S' S ▸ le_trans paired (sum_le_sum fun i hi => ?_)
  rcases slack i hi with one | ⟨on, binds, above⟩
  · rw [one, Semiring.mul_one]; exact le_refl _
  · have := OrderedRing.mul_nonneg (gap_nonneg (binds ▸ other.diagonal on i hi)) (gap_nonneg above)
    exact le_of_gap this (by clear slack null weights paired this above; grobner)
end Factor

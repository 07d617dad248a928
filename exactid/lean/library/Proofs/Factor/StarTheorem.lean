import Definitions.Factor.Dominance
import Proofs.Factor.Abs
import Proofs.Factor.Unique
/-! ## The star theorem

Each case has a dual matrix with a unit diagonal, made of one or two vectors. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]
variable {constrained : Bool} {n k : Nat} {α : Nat → R}

/-- Both of the theorem's matrices are ααᵀ plus a diagonal, so Sx is a multiple of α plus a correction. -/
theorem image_star {S : Nat → Nat → R} {i : Nat} (x : Nat → R) (hi : i < n)
    (off : ∀ i < n, ∀ j < n, i ≠ j → S i j = α i * α j) :
    image n S x i = α i * sum n (fun j => α j * x j) + (S i i - α i * α i) * x i := by
  rw [image_shift (T := fun i j => α i * α j) x hi off, image, ← sum_mul]
  simp only [Semiring.mul_assoc]

/-- A star is symmetric. -/
theorem star_symmetric (α : Nat → R) (i j : Nat) : star α i j = star α j i := by
  simp only [star, eq_comm (a := i), CommSemiring.mul_comm (α i)]

/-- The margin, from the sum of all the absolute loadings. -/
theorem margin_eq (hk : k < n) : margin n α k = 2 * abs (α k) - sum n fun i => abs (α i) := by
  rw [margin, sum_change (fun i => abs (α i)) hk fun _ _ ne => if_neg ne, if_pos rfl]; grobner

section Dominant

/-- The signs of the loadings, with that of loading `k` reversed. -/
noncomputable def against (α : Nat → R) (k i : Nat) : R := if i = k then -sign (α i) else sign (α i)

/-- Against these signs the loadings add up to −δ. -/
theorem sum_against (hk : k < n) : sum n (fun i => α i * against α k i) = -margin n α k := by
  rw [sum_change (fun i => abs (α i)) hk fun i _ ne => by rw [against, if_neg ne, abs_eq],
    margin_eq hk, against, if_pos rfl, abs_eq]
  grobner

/-- Off the diagonal the matrix is ααᵀ. -/
theorem dominated_off (i : Nat) (_ : i < n) (j : Nat) (_ : j < n) (ne : i ≠ j) :
    dominated n α k i j = α i * α j := by rw [dominated, if_neg ne, Semiring.add_zero]

/-- On the diagonal it has δ·αᵢ times those signs more. -/
theorem dominated_diagonal (i : Nat) :
    dominated n α k i i = α i * α i + margin n α k * (α i * against α k i) := by
  rw [dominated, if_pos rfl, against, abs_eq]; split <;> grobner

/-- So its trace is ‖α‖² − δ². -/
theorem trace_dominated (hk : k < n) :
    trace n (dominated n α k) = sum n (fun i => α i * α i) - margin n α k ^ 2 := by
  simp only [trace, dominated_diagonal, sum_add, sum_mul, sum_against hk]; grobner

/-- With sᵢ the sign of αᵢ and y = sₖxₖ, the quadratic form is (α·x − δy)² + δ·Σ |αᵢ|(sᵢxᵢ + y)², where
the sum leaves out `k`. -/
theorem dominated_semidefinite (hk : k < n) (wide : 0 ≤ margin n α k) :
    Semidefinite n (dominated n α k) := by
  intro x
  let y := sign (α k) * x k
  let square i := abs (α i) * ((sign (α i) * x i + y) * (sign (α i) * x i + y))
  have others : 0 ≤ sum n square - square k :=
    gap_nonneg (le_sum (f := square) (fun _ _ => OrderedRing.mul_nonneg (abs_nonneg _) (mul_self_nonneg _)) hk)
  generalize hp : sum n (fun j => α j * x j) = p
  have expand : sum n (fun i => x i * image n (dominated n α k) x i) =
      sum n (fun i => (p - 2 * margin n α k * y) * (α i * x i) + margin n α k * square i +
        -(margin n α k * y * y) * abs (α i)) + -2 * margin n α k * abs (α k) * (x k * x k) := by
    refine (sum_change _ hk fun i hi ne => ?_).trans (congrArg _ ?_)
    · rw [image_star x hi dominated_off, dominated_diagonal, hp, against, if_neg ne]
      have := sign_mul_self (α i)
      simp only [square, abs_eq]; clear hp others; grobner
    · rw [image_star x hk dominated_off, dominated_diagonal, hp, against, if_pos rfl]
      have := sign_mul_self (α k)
      simp only [square, abs_eq]; clear hp others; grobner
  simp only [sum_add, sum_mul, hp] at expand
  refine le_of_gap (nonneg_add (mul_self_nonneg (p - margin n α k * y)) (OrderedRing.mul_nonneg wide others)) ?_
  have := sign_mul_self (α k)
  have := margin_eq (α := α) hk
  refine (congrArg (· - 0) expand).trans ?_
  generalize sum n square = total
  simp only [square, y]; clear expand hp others wide; grobner

/-- Its diagonal is at most 1: for i ≠ k it is |αᵢ|(|αᵢ| + δ), and |αᵢ| + δ ≤ |αₖ|. -/
theorem dominated_le_one {i : Nat} (loadings : Loadings n α) (hk : k < n) (wide : 0 ≤ margin n α k)
    (hi : i < n) : dominated n α k i i ≤ 1 := by
  rw [dominated, if_pos rfl, ← abs_mul_self]
  have small := gap_nonneg (abs_le (loadings i hi))
  have size := abs_nonneg (α i)
  split
  · refine le_of_gap (nonneg_add small (OrderedRing.mul_nonneg size (nonneg_add small wide))) ?_
    grobner
  next ne =>
    have part := le_sum (f := fun j => if j = k then 0 else abs (α j))
      (fun j _ => by split; exact le_refl _; exact abs_nonneg _) hi
    rw [if_neg ne] at part
    have room := nonneg_add (gap_nonneg part) (gap_nonneg (abs_le (loadings k hk)))
    refine le_of_gap (nonneg_add small (OrderedRing.mul_nonneg size room)) ?_
    rw [margin]; grobner

/-- The dominant case. The dual matrix is the square of the vector of signs. -/
theorem star_dominant (loadings : Loadings n α) (hk : k < n) (wide : 0 ≤ margin n α k) :
    OnlySolution constrained n (star α) (dominated n α k) := by
  have unit (i) : against α k i * against α k i = 1 := by
    have := sign_mul_self (α i)
    unfold against; split <;> grobner
  refine onlySolution_of_dual [(1, against α k)] (star_symmetric α) ⟨?_, dominated_semidefinite hk wide, ?_⟩
    (List.forall_mem_singleton.mpr OrderedRing.zero_le_one) (List.forall_mem_singleton.mpr ?_) ?_
  · intro i hi j hj ne; rw [dominated_off i hi j hj ne, star, if_neg ne]
  · intro _ i hi; rw [star, if_pos rfl]; exact dominated_le_one loadings hk wide hi
  · intro i hi
    rw [image_star _ hi dominated_off, dominated_diagonal, sum_against hk]
    have := unit i
    clear unit; grobner
  · intro i _; simp only [weigh, unit, Semiring.mul_one, Semiring.add_zero]

end Dominant

section NonDominant

/-- Numbers of size at most b have signs that keep their sum within b: give each in turn the sign that
leads back towards 0. -/
theorem balance {b : R} (β : Nat → R) (hb : 0 ≤ b) (small : ∀ i < n, abs (β i) ≤ b) :
    ∃ s : Nat → R, (∀ i, s i * s i = 1) ∧ -b ≤ sum n (fun i => β i * s i) ∧ sum n (fun i => β i * s i) ≤ b := by
  induction n with
  | zero => exact ⟨fun _ => 1, fun _ => Semiring.mul_one 1, OrderedAdd.neg_le_iff.mp (by rwa [sum, AddCommGroup.neg_zero]), hb⟩
  | succ n ih =>
    obtain ⟨s, unit, bounds⟩ := ih fun i _ => small i (by omega)
    generalize earlier : sum n (fun i => β i * s i) = total at bounds
    refine ⟨fun i => if i = n then sign (β n) * -sign total else s i, fun i => ?_, ?_⟩
    · dsimp only; split
      · have := sign_mul_self (β n); have := sign_mul_self total; clear unit ih small earlier; grobner
      · exact unit i
    · rw [sum, sum_congr (g := fun i => β i * s i) fun i _ => by dsimp only; rw [if_neg (by omega)], earlier]
      simp only [if_true, ← Semiring.mul_assoc, ← abs_eq]
      have := small n (by omega); have := abs_nonneg (β n)
      clear unit ih small earlier; unfold sign; split <;> grind only

/-- A number between two others is a mixture of them. -/
theorem mixture {low x high : R} (above : low ≤ x) (below : x ≤ high) :
    ∃ t, 0 ≤ t ∧ 0 ≤ 1 - t ∧ t * high + (1 - t) * low = x := by
  by_cases same : high - low = 0
  · have := le_antisymm above (AddCommGroup.sub_eq_zero_iff.mp same ▸ below)
    exact ⟨0, le_refl _, gap_nonneg OrderedRing.zero_le_one, by grobner⟩
  · have cancel := Field.mul_inv_cancel same
    have positive := Field.IsOrdered.inv_nonneg_iff.mpr (gap_nonneg (le_trans above below))
    generalize (high - low)⁻¹ = inverse at cancel positive
    exact ⟨(x - low) * inverse, OrderedRing.mul_nonneg (gap_nonneg above) positive,
      le_of_gap (OrderedRing.mul_nonneg (gap_nonneg below) positive) (by grobner), by grobner⟩

/-- Finitely many numbers have a largest. -/
theorem exists_largest (f : Nat → R) (n : Nat) : ∃ k < n + 1, ∀ i < n + 1, f i ≤ f k := by
  induction n with
  | zero => exact ⟨0, by omega, fun i hi => (by omega : 0 = i) ▸ le_refl _⟩
  | succ n ih =>
    obtain ⟨k, hk, largest⟩ := ih
    rcases le_total (a := f (n + 1)) (b := f k) with h | h
    · exact ⟨k, by omega, Nat.forall_lt_succ_right.mpr ⟨largest, h⟩⟩
    · exact ⟨n + 1, by omega, Nat.forall_lt_succ_right.mpr ⟨fun i hi => le_trans (largest i hi) h, le_refl _⟩⟩

/-- If no loading dominates, some Y with a unit diagonal annihilates α. Let αₖ be the largest. Signs s for
the others make a vector orthogonal to α, with −(Σ αᵢsᵢ)/αₖ at `k`. That entry has size at least 1 for
their own signs, and at most 1 for balanced signs. Y mixes the squares of these two vectors. -/
theorem exists_dual (narrow : ∀ k < n, margin n α k ≤ 0) :
    ∃ Y : List (R × (Nat → R)), (∀ y ∈ Y, 0 ≤ y.1) ∧ (∀ y ∈ Y, sum n (fun i => α i * y.2 i) = 0) ∧
      ∀ i, weigh (fun v => v i * v i) Y = 1 := by
  obtain _ | n := n
  · exact ⟨[(1, fun _ => 1)], List.forall_mem_singleton.mpr OrderedRing.zero_le_one, fun _ _ => rfl,
      fun _ => by simp only [weigh, Semiring.mul_one, Semiring.add_zero]⟩
  obtain ⟨k, hk, largest⟩ := exists_largest (fun i => abs (α i)) n
  let β i := if i = k then 0 else α i
  have zero : abs (0 : R) = 0 := by rw [abs_eq, Semiring.zero_mul]
  obtain ⟨s, unit, balanced⟩ := balance (n := n + 1) β (abs_nonneg (α k)) fun i hi => by
    simp only [β]; split
    · rw [zero]; exact abs_nonneg _
    · exact largest i hi
  have exceeds : abs (α k) ≤ sum (n + 1) fun i => β i * sign (α i) := by
    rw [sum_congr (g := fun i => if i = k then 0 else abs (α i)) fun i _ => by
      simp only [β]; split; exact Semiring.zero_mul _; exact (abs_eq _).symm]
    exact le_of_gap (gap_nonneg (narrow k hk)) (by rw [margin]; clear narrow largest unit; grobner)
  let vector (s : Nat → R) (entry : R) i := if i = k then entry else s i
  have orthogonal (s entry) : sum (n + 1) (fun i => α i * vector s entry i) =
      sum (n + 1) (fun i => β i * s i) + α k * entry := by
    rw [sum_change (fun i => β i * s i) hk fun i _ ne => by simp only [vector, β, if_neg ne]]
    simp only [vector, β, if_true]; clear narrow largest unit; grobner
  generalize hA : sum (n + 1) (fun i => β i * s i) = A at balanced
  generalize hS : sum (n + 1) (fun i => β i * sign (α i)) = S at exceeds
  clear narrow largest
  by_cases null : α k = 0
  · rw [null, zero, AddCommGroup.neg_zero] at balanced
    refine ⟨[(1, vector s 1)], List.forall_mem_singleton.mpr OrderedRing.zero_le_one,
      List.forall_mem_singleton.mpr ?_, fun i => ?_⟩
    · rw [orthogonal, hA, null, le_antisymm balanced.2 balanced.1, Semiring.zero_mul, Semiring.add_zero]
    · simp only [weigh, vector]; split <;> simp only [unit, Semiring.one_mul, Semiring.add_zero]
  have opposite : -S ≤ abs (α k) :=
    le_of_gap (nonneg_add (le_trans (abs_nonneg _) exceeds) (abs_nonneg (α k)))
      (by clear orthogonal unit hA hS; grobner)
  obtain ⟨t, first, second, mixed⟩ := mixture (mul_self_le balanced) (mul_self_le ⟨opposite, exceeds⟩)
  rw [abs_mul_self] at mixed
  have cancel := Field.mul_inv_cancel null
  generalize (α k)⁻¹ = inverse at cancel
  refine ⟨[(t, vector (fun i => sign (α i)) (-S * inverse)), (1 - t, vector s (-A * inverse))],
    List.forall_mem_cons.mpr ⟨first, List.forall_mem_singleton.mpr second⟩,
    List.forall_mem_cons.mpr ⟨?_, List.forall_mem_singleton.mpr ?_⟩, fun i => ?_⟩
  · rw [orthogonal, hS]; clear orthogonal unit hA hS mixed; grobner
  · rw [orthogonal, hA]; clear orthogonal unit hA hS mixed; grobner
  · simp only [weigh, vector]; split
    · clear orthogonal unit hA hS; grobner
    · rw [unit, sign_mul_self]; clear orthogonal unit hA hS mixed; grobner

/-- ααᵀ is always feasible: its quadratic form is (α·x)². -/
theorem rankOne_feasible (loadings : Loadings n α) : Feasible constrained n (star α) (rankOne α) := by
  refine ⟨fun i _ j _ ne => (if_neg ne).symm, fun x => ?_, fun _ i hi => ?_⟩
  · simp only [rankOne, Semiring.mul_assoc, sum_mul]
    rw [sum_congr (g := fun i => sum n (fun j => α j * x j) * (α i * x i)) fun _ _ => by grobner, sum_mul]
    exact mul_self_nonneg _
  · rw [star, if_pos rfl, ← Semiring.mul_one (1 : R)]; exact mul_self_le (loadings i hi)

/-- The non-dominant case. What annihilates α annihilates ααᵀ. -/
theorem star_nondominant (loadings : Loadings n α) (narrow : ∀ k < n, margin n α k ≤ 0) :
    OnlySolution constrained n (star α) (rankOne α) := by
  obtain ⟨Y, weights, orthogonal, unit⟩ := exists_dual narrow
  refine onlySolution_of_dual Y (star_symmetric α) (rankOne_feasible loadings) weights ?_ fun i _ => unit i
  intro y hy i _
  simp only [image, rankOne, Semiring.mul_assoc, sum_mul, orthogonal y hy, Semiring.mul_zero]

end NonDominant

/-- The dominance condition. Where δ > 0, the other matrix is feasible and has a trace smaller by δ². -/
theorem rankOne_solution_iff (loadings : Loadings n α) :
    Solution constrained n (star α) (rankOne α) ↔ ∀ k < n, margin n α k ≤ 0 := by
  refine ⟨fun solution k hk => LinearOrder.le_of_not_lt fun wide => ?_,
    fun narrow => (star_nondominant loadings narrow).1⟩
  have least := solution.2 _ (star_dominant loadings hk (Preorder.le_of_lt wide)).1.1
  rw [trace_dominated hk] at least
  refine Preorder.not_ge_of_lt (OrderedRing.sq_pos (Preorder.ne_of_gt wide)) (le_of_gap (gap_nonneg least) ?_)
  simp only [trace, rankOne]; grobner
end Factor

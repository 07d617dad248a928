import Definitions.Factor.Weighted
import Proofs.Factor.Optimal
/-! ## Bounds on the least weighted trace -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

/-- Raising Yᵢᵢ by `raise i` makes it wᵢ, or more if d ≥ 0 is required. A feasible S then has
0 ≤ ⟨S, Y⟩ ≤ ⟨C, Y⟩ − Σ wᵢdᵢ. -/
theorem weighted_bound {constrained : Bool} {n : Nat} {C S : Nat → Nat → R} (Y : List (R × (Nat → R)))
    (w raise : Nat → R) (weights : ∀ y ∈ Y, 0 ≤ y.1) (raised : ∀ i < n, 0 ≤ raise i)
    (slack : ∀ i < n, weigh (fun v => v i * v i) Y + raise i = w i ∨
      constrained ∧ w i ≤ weigh (fun v => v i * v i) Y + raise i)
    (feasible : Feasible constrained n C S) :
    weightedTrace n w C - weigh (quadratic n C) Y - sum n (fun i => raise i * C i i) ≤ weightedTrace n w S := by
  have paired := weigh_nonneg (f := quadratic n S) weights feasible.semidefinite
  rw [weigh_shift Y feasible.offDiagonal] at paired
  have each : sum n (fun i => (S i i - C i i) * weigh (fun v => v i * v i) Y + w i * C i i) ≤
      sum n fun i => w i * S i i + raise i * C i i := sum_le_sum fun i hi => by
    have own := OrderedRing.mul_nonneg (raised i hi) (feasible.semidefinite.diagonal hi)
    rcases slack i hi with one | ⟨on, above⟩
    · exact le_of_gap own (by clear slack; grobner)
    · have more := OrderedRing.mul_nonneg (gap_nonneg (feasible.diagonal on i hi)) (gap_nonneg above)
      exact le_of_gap (nonneg_add own more) (by clear slack; grobner)
  rw [sum_add, sum_add] at each
  exact le_of_gap (nonneg_add paired (gap_nonneg each)) (by clear slack; unfold weightedTrace; grobner)

variable {x : Nat → R} {X : Context} {constrained : Bool} {n : Nat}

def Exact.weightedTrace (n : Nat) (w : Nat → Number) (S : Nat → Nat → Number) : Number :=
  Exact.sum n fun i => w i * S i i

/-- Term by term. -/
theorem eval_weightedTrace (x : Nat → R) (n : Nat) (w : Nat → Number) (S : Nat → Nat → Number) :
    (Exact.weightedTrace n w S).eval x = weightedTrace n (components x w) (entries x S) := by
  rw [Exact.weightedTrace, eval_sum]; rfl

abbrev Context.WeightedBounds (X : Context) (constrained : Bool) (n : Nat) (w : Nat → Number)
    (C : Nat → Nat → Number) (Y : Squares) (raise : Nat → Number) (lower : Number) : Prop :=
  (∀ y ∈ Y, X.Le 0 y.1) ∧
  (Every n fun i => X.Le 0 (raise i) ∧
    (X.Eq (Exact.entry Y i i + raise i) (w i) ∨ constrained ∧ X.Le (w i) (Exact.entry Y i i + raise i))) ∧
  X.Le lower
    (Exact.weightedTrace n w C - Exact.weigh (Exact.quadratic n C) Y - Exact.sum n fun i => raise i * C i i)

/-- Each part of the check is a hypothesis of that bound. -/
theorem weighted_lower_sound (known : X.Holds x) (w : Nat → Number) (C : Nat → Nat → Number) (Y : Squares)
    (raise : Nat → Number) (lower : Number) (h : X.WeightedBounds constrained n w C Y raise lower)
    (S : Nat → Nat → R) (feasible : Feasible constrained n (entries x C) S) :
    lower.eval x ≤ weightedTrace n (components x w) S := by
  have ⟨weights, slack, bound⟩ := h
  refine le_trans (known.le bound) ?_
  rw [Number.eval_sub, Number.eval_sub, eval_weightedTrace, eval_weigh Y (eval_quadratic x n C), eval_sum]
  refine weighted_bound (Y.eval x) (components x w) (components x raise)
    (List.forall_mem_map.mpr fun y hy => known.le (weights y hy))
    (fun i hi => known.le (slack.at hi).1) (fun i hi => ?_) feasible
  rw [← eval_entry]
  exact (slack.at hi).2.imp known.eq (And.imp_right known.le)

/-- Compare the weighted trace with the bound. -/
theorem weighted_upper_sound (known : X.Holds x) (w : Nat → Number) (S : Nat → Nat → Number) (upper : Number)
    (h : X.Le (Exact.weightedTrace n w S) upper) :
    weightedTrace n (components x w) (entries x S) ≤ upper.eval x := eval_weightedTrace x n w S ▸ known.le h
end Factor

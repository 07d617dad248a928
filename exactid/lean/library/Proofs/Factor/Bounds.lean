import Proofs.Factor.Optimal
/-! ## Bounds on the minimum trace -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R]

/-- The lower bound from any Y. Raising Yᵢᵢ by `raise i` makes it 1, or more if d ≥ 0 is required. A
feasible S then has 0 ≤ ⟨S, Y⟩ = ⟨C, Y⟩ − Σ dᵢYᵢᵢ ≤ ⟨C, Y⟩ − Σ dᵢ. -/
theorem lower_bound {constrained : Bool} {n : Nat} {C S : Nat → Nat → R} (Y : List (R × (Nat → R)))
    (raise : Nat → R) (weights : ∀ y ∈ Y, 0 ≤ y.1) (raised : ∀ i < n, 0 ≤ raise i)
    (slack : ∀ i < n, weigh (fun v => v i * v i) Y + raise i = 1 ∨
      constrained ∧ 1 ≤ weigh (fun v => v i * v i) Y + raise i)
    (feasible : Feasible constrained n C S) :
    trace n C - weigh (quadratic n C) Y - sum n (fun i => raise i * C i i) ≤ trace n S := by
  have paired := weigh_nonneg (f := quadratic n S) weights feasible.semidefinite
  rw [weigh_shift Y feasible.offDiagonal] at paired
  have each : sum n (fun i => (S i i - C i i) * weigh (fun v => v i * v i) Y) ≤
      sum n fun i => S i i - C i i + raise i * C i i := sum_le_sum fun i hi => by
    have own := OrderedRing.mul_nonneg (raised i hi) (feasible.semidefinite.diagonal hi)
    rcases slack i hi with one | ⟨on, above⟩
    · exact le_of_gap own (by clear slack; grobner)
    · have more := OrderedRing.mul_nonneg (gap_nonneg (feasible.diagonal on i hi)) (gap_nonneg above)
      exact le_of_gap (nonneg_add own more) (by clear slack; grobner)
  rw [sum_add, ← trace_sub] at each
  exact le_of_gap (nonneg_add paired (gap_nonneg each)) (by clear slack; grobner)

variable {x : Nat → R} {X : Context} {constrained : Bool} {n : Nat}

abbrev Context.Bounds (X : Context) (constrained : Bool) (n : Nat) (C : Nat → Nat → Number) (Y : Squares)
    (raise : Nat → Number) (lower : Number) : Prop :=
  (∀ y ∈ Y, X.Le 0 y.1) ∧
  (Every n fun i => X.Le 0 (raise i) ∧
    (X.Eq (Exact.entry Y i i + raise i) 1 ∨ constrained ∧ X.Le 1 (Exact.entry Y i i + raise i))) ∧
  X.Le lower (Exact.trace n C - Exact.weigh (Exact.quadratic n C) Y - Exact.sum n fun i => raise i * C i i)

/-- Each part of the check is a hypothesis of that bound. -/
theorem lower_sound (known : X.Holds x) (C : Nat → Nat → Number) (Y : Squares) (raise : Nat → Number)
    (lower : Number) (h : X.Bounds constrained n C Y raise lower) (S : Nat → Nat → R)
    (feasible : Feasible constrained n (entries x C) S) : lower.eval x ≤ trace n S := by
  have ⟨weights, slack, bound⟩ := h
  refine le_trans (known.le bound) ?_
  rw [Number.eval_sub, Number.eval_sub, eval_trace, eval_weigh Y (eval_quadratic x n C), eval_sum]
  refine lower_bound (Y.eval x) (components x raise) (List.forall_mem_map.mpr fun y hy => known.le (weights y hy))
    (fun i hi => known.le (slack.at hi).1) (fun i hi => ?_) feasible
  rw [← eval_entry]
  exact (slack.at hi).2.imp known.eq (And.imp_right known.le)

/-- Compare the trace with the bound. -/
theorem upper_sound (known : X.Holds x) (S : Nat → Nat → Number) (upper : Number)
    (h : X.Le (Exact.trace n S) upper) : trace n (entries x S) ≤ upper.eval x := eval_trace x n S ▸ known.le h
end Factor

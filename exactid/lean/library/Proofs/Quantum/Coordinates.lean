import Proofs.Quantum.Sums
/-! ## Real coordinates of a Hermitian matrix

The coordinates of ρ are Re ρ(e, f) + Im ρ(e, f). The map ρ ↦ ΣAρA* is linear in them, and so is the trace. -/
open Lean.Grind
namespace Quantum
variable {K : Type} [Field K] {m : Nat}

def pairs (m : Nat) : List (Nat × Nat) := (List.range m).flatMap fun e => (List.range m).map (e, ·)
def delta {α : Type} [OfNat α 0] [OfNat α 1] (p : Nat × Nat) : α := if p.1 = p.2 then 1 else 0
def coordinate {α : Type} [Add α] (ρ : Nat → Nat → Complex α) (p : Nat × Nat) : α := (ρ p.1 p.2).re + (ρ p.1 p.2).im

def Hermitian (m : Nat) (ρ : Nat → Nat → Complex K) : Prop := ∀ e < m, ∀ f < m, ρ f e = conj (ρ e f)

/-- ΣAρA* -/
def channel (m : Nat) (operators : List (Matrix (Complex K))) (ρ : Nat → Nat → Complex K) (g h : Nat) : Complex K :=
  sum operators fun A => sum (.range m) fun e => sum (.range m) fun f => entry A g e * ρ e f * conj (entry A h f)

/-- What coordinate p adds to coordinate q. -/
def coefficient (operators : List (Matrix (Complex K))) (p q : Nat × Nat) : K :=
  (sum operators fun A => entry A q.1 p.1 * conj (entry A q.2 p.2)).re +
  (sum operators fun A => entry A q.1 p.2 * conj (entry A q.2 p.1)).im

theorem sum_pairs (f : Nat × Nat → K) : sum (pairs m) f = sum (.range m) fun e => sum (.range m) fun g => f (e, g) := by
  unfold pairs; generalize List.range m = inner
  suffices ∀ outer : List Nat, sum (outer.flatMap fun e => inner.map (e, ·)) f =
    sum outer fun e => sum inner fun g => f (e, g) from this _
  intro outer
  induction outer with
  | nil => rfl
  | cons e outer ih => rw [List.flatMap_cons, sum_append, sum_map, ih, sum_cons]

/-- Conjugating ΣAρA* exchanges the two inner sums. -/
theorem Hermitian.channel {ρ : Nat → Nat → Complex K} (hermitian : Hermitian m ρ) (operators) :
    Hermitian m (channel m operators ρ) := by
  intro g _ h _
  simp only [Quantum.channel, conj_sum]
  refine sum_congr fun A _ => (sum_comm ..).trans (sum_congr fun e he => sum_congr fun f hf => ?_)
  rw [hermitian e (List.mem_range.mp he) f (List.mem_range.mp hf)]; clear hermitian; complex_ring

/-- For Hermitian ρ, Re (cρ(e, f)) + Im (cρ(e, f)) is x(e, f)·Re c + x(f, e)·Im c. Exchange e and f in the
second term. -/
theorem coordinate_channel {ρ : Nat → Nat → Complex K} (hermitian : Hermitian m ρ) (operators) (q : Nat × Nat) :
    coordinate (channel m operators ρ) q = sum (pairs m) fun p => coordinate ρ p * coefficient operators p q := by
  simp only [coefficient, re_sum, im_sum, ← sum_add, real_mul_sum]
  rw [sum_comm, coordinate, channel, re_sum, im_sum, ← sum_add]
  refine sum_congr fun A _ => Eq.symm ?_
  simp only [sum_pairs, Semiring.left_distrib, sum_add]
  conv => enter [1, 2]; rw [sum_comm]
  simp only [re_sum, im_sum, ← sum_add]
  refine sum_congr fun e he => sum_congr fun f hf => ?_
  simp only [coordinate]
  rw [hermitian e (List.mem_range.mp he) f (List.mem_range.mp hf)]; clear hermitian; by_parts

/-- The diagonal of a Hermitian matrix is real, so its coordinates add up to the trace. -/
theorem trace_eq [IsCharP K 0] {ρ : Nat → Nat → Complex K} (hermitian : Hermitian m ρ) :
    (sum (.range m) fun e => (ρ e e).re) = sum (pairs m) fun p => coordinate ρ p * delta p := by
  rw [sum_pairs]
  refine sum_congr fun e he => ?_
  rw [sum_single he fun f other => by rw [delta, if_neg other.symm, Semiring.mul_zero], delta, if_pos rfl]
  have real : (ρ e e).im = -(ρ e e).im := congrArg Complex.im (hermitian e (List.mem_range.mp he) e (List.mem_range.mp he))
  simp only [coordinate]; clear hermitian; grobner
end Quantum

import Proofs.Quantum.Kraus
import Proofs.Sign
/-! ## A mixture of pure states is semidefinite -/
open Lean.Grind Std
namespace Quantum
variable {R ι : Type} [OrderedField R] {x : Nat → R} {S : Setting} {I : Interval}

theorem sum_nonneg {items : List ι} {f : ι → R} (h : ∀ i ∈ items, 0 ≤ f i) : 0 ≤ sum items f := by
  induction items with
  | nil => exact le_refl _
  | cons i items ih =>
    exact Semiring.add_zero (0 : R) ▸ OrderedAdd.add_le_add (h i (.head _)) (ih fun j member => h j (.tail _ member))

/-- If ρ = Σ d·uu*, then v*ρv = Σ d·|v*u|². -/
theorem mixture_nonneg {m : Nat} {ρ : Nat → Nat → Complex R} {items : List ι} (d : ι → R) (u : ι → Nat → Complex R)
    (signs : ∀ i ∈ items, 0 ≤ d i)
    (mixture : ∀ e < m, ∀ f < m, ρ e f = sum items fun i => ⟨d i, 0⟩ * u i e * conj (u i f)) (v : Nat → Complex R) :
    0 ≤ (sum (.range m) fun e => sum (.range m) fun f => conj (v e) * ρ e f * v f).re := by
  let overlap i := sum (.range m) fun e => conj (v e) * u i e
  have squares : (sum (.range m) fun e => sum (.range m) fun f => conj (v e) * ρ e f * v f) =
      sum items fun i => ⟨d i, 0⟩ * (overlap i * conj (overlap i)) := by
    simp only [overlap, sum_mul_conj]; simp only [mul_sum]
    refine (sum_congr fun e he => (sum_congr fun f hf => ?_).trans (sum_comm ..)).trans (sum_comm ..)
    rw [mixture e (List.mem_range.mp he) f (List.mem_range.mp hf), mul_sum, sum_mul]
    clear mixture signs; exact sum_congr fun i _ => by complex_ring
  rw [squares, re_sum]
  refine sum_nonneg fun i member => ?_
  have value (c : R) (z : Complex R) : ((⟨c, 0⟩ : Complex R) * (z * conj z)).re = c * (z.re ^ 2 + z.im ^ 2) := by
    clear squares mixture signs; by_parts
  rw [value]
  exact OrderedRing.mul_nonneg (signs i member)
    (Semiring.add_zero (0 : R) ▸ OrderedAdd.add_le_add OrderedRing.sq_nonneg OrderedRing.sq_nonneg)

/-- ρ = Σ d·uu* over the pairs (d, u), and no d is negative. -/
def Kraus.isMixture (D : Kraus Number) (S : Setting) (I : Interval) (parts : List (Number × List (Complex Number))) : Bool :=
  parts.all (S.isNonneg I ·.1) && allEntries D.rho.length fun e f => equalComplex S (entry D.rho e f)
    (products parts (fun part => ⟨part.1, 0⟩ * part.2.getD e 0) fun part => conj (part.2.getD f 0))

theorem Kraus.valid {Q : Kraus R} {D : Kraus Number} (holds : S.Holds x) (same : Q = D.map (Number.eval x)) (inside : I.Holds x)
    (normalised : Q.Normalised) (parts) (tested : D.isMixture S I parts) : Q.Valid := by
  have ⟨signs, entries⟩ := Bool.and_eq_true_iff.mp tested
  subst same
  refine ⟨normalised, mixture_nonneg (items := parts) (·.1.eval x) (fun part e => (part.2.getD e 0).eval x)
    (fun part member => S.isNonneg_sound holds inside (List.all_eq_true.mp signs part member)) fun e he f hf => ?_⟩
  rw [size_eval] at he hf
  exact (eval_entry ..).symm.trans
    ((equalComplex_sound holds (allEntries_sound entries e he f hf)).trans (eval_products ..))
end Quantum

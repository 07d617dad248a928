import Proofs.Quantum.Descartes
import Proofs.Quantum.Kraus
import Proofs.Sign
/-! ## A density matrix is semidefinite if no symmetric function of its eigenvalues is negative

They are the coefficients of a polynomial q with q(−ρ) = 0. Horner's scheme checks that, and nothing else is used. -/
open Lean.Grind Std
namespace Quantum
variable {R ι : Type} [OrderedField R] {m : Nat} {x : Nat → R} {S : Setting} {I : Interval}

/-- Re u*v -/
def overlap (m : Nat) (u v : Nat → Complex R) : R := sum (.range m) fun e => (conj (u e) * v e).re

/-- Mv -/
def act (m : Nat) (M : Nat → Nat → Complex R) (v : Nat → Complex R) (e : Nat) : Complex R :=
  sum (.range m) fun f => M e f * v f

/-- A sum of non-negative terms is not negative, and is 0 only if they all are. -/
theorem sum_nonneg {items : List ι} {f : ι → R} (h : ∀ i, 0 ≤ f i) :
    0 ≤ sum items f ∧ (sum items f = 0 → ∀ i ∈ items, f i = 0) := by
  induction items with
  | nil => exact ⟨le_refl _, nofun⟩
  | cons i items ih => exact ⟨nonneg_add (h i) ih.1, fun zero =>
      List.forall_mem_cons.mpr ((zero_of_add (h i) ih.1 zero).imp_right ih.2)⟩

/-- Likewise for |z|², which is a sum of two squares. -/
theorem Complex.norm_nonneg (z : Complex R) : 0 ≤ (conj z * z).re ∧ ((conj z * z).re = 0 → z = 0) := by
  have root {a : R} (h : a ^ 2 = 0) : a = 0 := (Field.of_mul_eq_zero (Semiring.pow_two a ▸ h)).elim id id
  rw [show (conj z * z).re = z.re ^ 2 + z.im ^ 2 by by_parts]
  refine ⟨nonneg_add OrderedRing.sq_nonneg OrderedRing.sq_nonneg, fun zero => ?_⟩
  have ⟨re, im⟩ := zero_of_add OrderedRing.sq_nonneg OrderedRing.sq_nonneg zero
  exact Complex.ext (root re) (root im)

theorem overlap_null {u : Nat → Complex R} (h : ∀ e ∈ List.range m, u e = 0) (z : Nat → Complex R) : overlap m z u = 0 :=
  sum_zero fun e he => by rw [h e he, Complex.mul_zero]; rfl

/-- A Hermitian matrix is symmetric on the complex vectors, taken as a real space. -/
def Hermitian.space {ρ : Nat → Nat → Complex R} (hermitian : Hermitian m ρ) : Symmetric R (Nat → Complex R) where
  zero _ := 0
  plus u c v e := u e + ⟨c, 0⟩ * v e
  inner := overlap m
  basis := (List.range m).flatMap fun e => [⟨1, 0⟩, ⟨0, 1⟩].map fun unit f => if f = e then unit else 0
  H := act m ρ
  inner_zero := overlap_null fun _ _ => rfl
  inner_plus z u c v := by
    simp only [overlap, real_mul_sum, ← sum_add]; exact sum_congr fun _ _ => by by_parts
  comm u v := sum_congr fun _ _ => by by_parts
  nonneg u := (sum_nonneg fun e => (u e).norm_nonneg.1).1
  definite u h := overlap_null fun e he => (u e).norm_nonneg.2 ((sum_nonneg fun e => (u e).norm_nonneg.1).2 h e he)
  spans u h := by
    refine overlap_null (fun e he => ?_) u
    have part (unit) (listed : unit ∈ [⟨1, 0⟩, ⟨0, 1⟩]) : (conj unit * u e).re = 0 := by
      have := h _ (List.mem_flatMap.mpr ⟨e, he, List.mem_map_of_mem listed⟩)
      rwa [overlap, sum_single he fun f other => by rw [if_neg other, conj_zero, Complex.zero_mul]; rfl, if_pos rfl] at this
    exact Complex.ext (Eq.trans (by by_parts) (part _ (.head _))) (Eq.trans (by by_parts) (part _ (.tail _ (.head _))))
  symmetric u v := by
    simp only [overlap, act, conj_sum, mul_sum, sum_mul, re_sum]
    refine (sum_comm ..).trans (sum_congr fun e he => sum_congr fun f hf => ?_)
    rw [hermitian e (List.mem_range.mp he) f (List.mem_range.mp hf)]; by_parts

/-- One step of Horner's scheme, M + ρN = cI, applied to a vector. -/
theorem overlap_step {ρ M N : Nat → Nat → Complex R} {c : R}
    (h : ∀ e < m, ∀ f < m, M e f + sum (.range m) (fun g => ρ e g * N g f) = ⟨c * delta (e, f), 0⟩) (z w : Nat → Complex R) :
    overlap m z (act m M w) + overlap m z (act m ρ (act m N w)) = c * overlap m z w := by
  simp only [overlap, real_mul_sum, ← sum_add]
  refine sum_congr fun e he => ?_
  have row : act m M w e + act m ρ (act m N w) e = sum (.range m) fun f => ⟨c * delta (e, f), 0⟩ * w f := by
    simp only [act, mul_sum]
    rw [sum_comm, ← sum_add]
    refine sum_congr fun f hf => ?_
    rw [← h e (List.mem_range.mp he) f (List.mem_range.mp hf),
      sum_congr fun g _ => (Complex.mul_assoc (ρ e g) (N g f) (w f)).symm, ← sum_mul]
    complex_ring
  rw [sum_single he fun f other => by rw [delta, if_neg other.symm]; complex_ring, delta, if_pos rfl] at row
  have real := congrArg (fun y => (conj (z e) * y).re) row
  revert real; by_parts

/-- The steps (c, M) of Horner's scheme, the last one first. -/
abbrev Steps := List (Number × Matrix (Complex Number))

def Steps.last (steps : Steps) : Matrix (Complex Number) := (steps.headD (0, [])).2

def isHorner (S : Setting) (ρ : Matrix (Complex Number)) : Steps → Bool
  | [] => true
  | (c, M) :: earlier => isHorner S ρ earlier && allEntries ρ.length fun e f => equalComplex S
    (entry M e f + products (.range ρ.length) (entry ρ e) (entry (Steps.last earlier) · f)) ⟨c * delta (e, f), 0⟩

/-- The steps start from I and end in 0. The coefficients in `assumed` hold a parameter. -/
def Kraus.isSemidefinite (D : Kraus Number) (S : Setting) (I : Interval) (assumed : List Number) (steps : Steps) : Bool :=
  isHorner S D.rho steps && steps.last.isEmpty && steps.any (S.equal ·.1 1) &&
  steps.all fun step => S.isNonneg I step.1 || assumed.any (S.equal step.1)

theorem overlap_empty (z w : Nat → Complex R) : overlap m z (act m (fun e f => Complex.eval x (entry [] e f)) w) = 0 :=
  overlap_null (fun _ _ => sum_zero fun _ _ => Complex.zero_mul _) z

/-- By induction, the last matrix is q(−ρ). -/
theorem isHorner_sound (holds : S.Holds x) {ρ : Matrix (Complex Number)}
    (hermitian : Hermitian ρ.length fun e f => (entry ρ e f).eval x) {steps : Steps} (h : isHorner S ρ steps) (z w) :
    hermitian.space.alternating (steps.map (·.1.eval x)) z w =
      overlap ρ.length z (act ρ.length (fun e f => (entry steps.last e f).eval x) w) := by
  induction steps generalizing z with
  | nil => exact (overlap_empty z w).symm
  | cons step earlier ih =>
    have ⟨before, entries⟩ := Bool.and_eq_true_iff.mp h
    refine AddCommGroup.sub_eq_iff.mpr (Eq.symm ?_)
    refine (congrArg _ ((ih before _).trans (hermitian.space.symmetric ..).symm)).trans (overlap_step (fun e he f hf => ?_) z w)
    rw [← eval_products, ← eval_delta (x := x)]
    exact equalComplex_sound holds (allEntries_sound entries e he f hf)

theorem Kraus.valid {Q : Kraus R} {D : Kraus Number} (holds : S.Holds x) (same : Q = D.map (Number.eval x))
    (inside : I.Holds x) (normalised : Q.Normalised) (assumed : List Number)
    (signs : ∀ c ∈ assumed.map (Number.eval x), 0 ≤ c) (steps : Steps) (tested : D.isSemidefinite S I assumed steps) :
    Q.Valid := by
  simp only [isSemidefinite, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, Bool.or_eq_true,
    List.isEmpty_iff] at tested
  obtain ⟨⟨⟨horner, empty⟩, first, member, one⟩, coefficients⟩ := tested
  refine ⟨normalised, fun v => ?_⟩
  have hermitian : Hermitian Q.rho.length (entry Q.rho) := normalised.2.2.1
  have entries : entry Q.rho = fun e f => (entry D.rho e f).eval x := by
    funext e f; rw [same, eval_entry]; rfl
  rw [entries, same, size_eval] at hermitian ⊢
  have nonneg := hermitian.space.semidefinite (q := steps.map (·.1.eval x))
    (List.forall_mem_map.mpr fun step member => (coefficients step member).elim (S.isNonneg_sound holds inside)
      fun ⟨c, listed, equal⟩ => S.equal_sound holds equal ▸ signs _ (List.mem_map_of_mem listed))
    (List.mem_map.mpr ⟨first, member, S.equal_sound holds one⟩)
    (fun z w => by rw [isHorner_sound holds hermitian horner, empty, overlap_empty]) v
  simpa only [Hermitian.space, overlap, act, mul_sum, re_sum, Complex.mul_assoc] using nonneg
end Quantum

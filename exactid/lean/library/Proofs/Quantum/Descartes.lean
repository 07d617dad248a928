import Definitions.Ordered
/-! ## Descartes' rule of signs, without eigenvalues

Let H be symmetric, and q(−H) = 0 for a polynomial q ≠ 0 with no negative coefficient. Then H is semidefinite.
Write q(−H) = B − HA with A and B even in H. Each v is Aw + k with Ak = 0, which forces Hk = 0. So ⟨v, Hv⟩ is
⟨Aw, Bw⟩, a sum of squares. -/
open Lean.Grind Std
namespace Quantum
variable {R V : Type} [OrderedField R]

/-- A space of finite dimension with an inner product, and a symmetric map H on it. Vectors are only ever compared
through their inner products, so that no law of a vector space is needed. -/
structure Symmetric (R V : Type) [OrderedField R] where
  zero : V
  /-- u + c·v -/
  plus : V → R → V → V
  inner : V → V → R
  basis : List V
  H : V → V
  inner_zero : ∀ z, inner z zero = 0
  inner_plus : ∀ z u c v, inner z (plus u c v) = inner z u + c * inner z v
  comm : ∀ u v, inner u v = inner v u
  nonneg : ∀ u, 0 ≤ inner u u
  definite : ∀ u, inner u u = 0 → ∀ z, inner z u = 0
  spans : ∀ u, (∀ b ∈ basis, inner b u = 0) → inner u u = 0
  symmetric : ∀ u v, inner u (H v) = inner (H u) v

theorem nonneg_add {a b : R} (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a + b :=
  Semiring.add_zero (0 : R) ▸ OrderedAdd.add_le_add ha hb

theorem zero_of_add {a b : R} (ha : 0 ≤ a) (hb : 0 ≤ b) (h : a + b = 0) : a = 0 ∧ b = 0 := by grind only

/-- The coefficients of the even and of the odd powers. -/
def split : List R → List R × List R
  | [] => ([], [])
  | c :: q => (c :: (split q).2, (split q).1)

theorem mem_split {c : R} {q : List R} : c ∈ q ↔ c ∈ (split q).1 ∨ c ∈ (split q).2 := by
  induction q with
  | nil => exact ⟨.inl, (·.elim id id)⟩
  | cons d q ih => simp only [split, List.mem_cons, ih, _root_.or_assoc, or_comm (a := c ∈ (split q).1)]

namespace Symmetric
variable (X : Symmetric R V)

/-- ⟨z, q(−H)w⟩, with the constant coefficient first. -/
def alternating (X : Symmetric R V) : List R → V → V → R
  | [], _, _ => 0
  | c :: q, z, w => c * X.inner z w - X.alternating q (X.H z) w

/-- p(H²)w -/
def even (X : Symmetric R V) : List R → V → V
  | [], _ => X.zero
  | c :: p, w => X.plus (X.H (X.even p (X.H w))) c w

theorem inner_nil (z w : V) : X.inner z (X.even [] w) = 0 := X.inner_zero z

theorem inner_cons (c : R) (p : List R) (z w : V) :
    X.inner z (X.even (c :: p) w) = X.inner (X.H z) (X.even p (X.H w)) + c * X.inner z w := by
  rw [even, X.inner_plus, X.symmetric]

/-! By induction on p, the map p(H²) is symmetric, commutes with H, and is semidefinite if no coefficient is negative. -/

theorem even_symmetric (p : List R) (z w : V) : X.inner z (X.even p w) = X.inner w (X.even p z) := by
  induction p generalizing z w with
  | nil => rw [inner_nil, inner_nil]
  | cons c p ih => rw [inner_cons, inner_cons, ih, X.comm z]

theorem even_commutes (p : List R) (z w : V) : X.inner z (X.even p (X.H w)) = X.inner (X.H z) (X.even p w) := by
  induction p generalizing z w with
  | nil => rw [inner_nil, inner_nil]
  | cons c p ih => rw [inner_cons, inner_cons, ih, X.symmetric]

theorem even_nonneg {p : List R} (signs : ∀ c ∈ p, 0 ≤ c) (w : V) : 0 ≤ X.inner w (X.even p w) := by
  induction p generalizing w with
  | nil => rw [inner_nil]; exact le_refl _
  | cons c p ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.mp signs
    rw [inner_cons]; exact nonneg_add (ih tail _) (OrderedRing.mul_nonneg head (X.nonneg w))

/-- So is the product of two of them. -/
theorem even_even {p r : List R} (signs : ∀ c ∈ p, 0 ≤ c) (others : ∀ c ∈ r, 0 ≤ c) (w : V) :
    0 ≤ X.inner (X.even r w) (X.even p w) := by
  induction p generalizing w with
  | nil => rw [inner_nil]; exact le_refl _
  | cons c p ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.mp signs
    rw [inner_cons, X.comm (X.H _), X.symmetric, ← even_commutes, X.comm _ w, X.comm (X.even p _)]
    exact nonneg_add (ih tail _) (OrderedRing.mul_nonneg head (X.even_nonneg others w))

/-- ⟨k, p(H²)k⟩ is a sum of squares. If it is 0 then some Hʲk is, and H²u = 0 gives Hu = 0. -/
theorem even_kernel {p : List R} (signs : ∀ c ∈ p, 0 ≤ c) (nonzero : 1 ∈ p) {k : V} (h : X.inner k (X.even p k) = 0) :
    ∀ z, X.inner z (X.H k) = 0 := by
  induction p generalizing k with
  | nil => cases nonzero
  | cons c p ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.mp signs
    rw [inner_cons] at h
    have ⟨rest, first⟩ := zero_of_add (X.even_nonneg tail _) (OrderedRing.mul_nonneg head (X.nonneg k)) h
    obtain rfl | later := List.mem_cons.mp nonzero
    · exact fun z => (X.symmetric z k).trans (X.definite k ((Semiring.one_mul _).symm.trans first) _)
    · exact X.definite _ ((X.symmetric ..).symm.trans (ih tail later rest k))

/-- q(−H) = B − HA -/
theorem alternating_eq (q : List R) (z w : V) :
    X.alternating q z w = X.inner z (X.even (split q).1 w) - X.inner (X.H z) (X.even (split q).2 w) := by
  induction q generalizing z with
  | nil => simp only [alternating, split, inner_nil]; grobner
  | cons c q ih => simp only [alternating, split, inner_cons, ih, even_commutes]; clear ih; grobner

/-- Gram and Schmidt: for a symmetric A, some Aw in the span of the Ab is the projection of v onto that span. -/
theorem project {A : V → V} (symmetric : ∀ z w, X.inner z (A w) = X.inner w (A z)) (vectors : List V) (v : V) :
    ∃ w, (∀ z, (∀ b ∈ vectors, X.inner z (A b) = 0) → X.inner z (A w) = 0) ∧
      ∀ b ∈ vectors, X.inner (X.plus v (-1) (A w)) (A b) = 0 := by
  have linear (z u c v) : X.inner z (A (X.plus u c v)) = X.inner z (A u) + c * X.inner z (A v) := by
    rw [symmetric, X.comm, X.inner_plus, symmetric z, symmetric z, X.comm u, X.comm v]
  induction vectors generalizing v with
  | nil => exact ⟨X.zero, fun z _ => by rw [symmetric, X.comm, X.inner_zero], nofun⟩
  | cons b vectors ih =>
    obtain ⟨w, spanned, normal⟩ := ih v
    obtain ⟨w', spanned', normal'⟩ := ih (A b)
    generalize left : X.plus v (-1) (A w) = r at normal
    generalize left' : X.plus (A b) (-1) (A w') = r' at normal'
    obtain ⟨t, solved⟩ : ∃ t, t * X.inner r' r' = X.inner r r' := by
      by_cases null : X.inner r' r' = 0
      · exact ⟨0, by rw [X.definite _ null r, Semiring.zero_mul]⟩
      · exact ⟨_, Field.div_mul_cancel null⟩
    refine ⟨X.plus w t (X.plus b (-1) w'), fun z h => ?_, ?_⟩
    · have ⟨head, tail⟩ := List.forall_mem_cons.mp h
      simp only [linear, head, spanned z tail, spanned' z tail, Semiring.mul_zero, Semiring.add_zero]
    have residue (z) : X.inner (X.plus v (-1) (A (X.plus w t (X.plus b (-1) w')))) z = X.inner r z - t * X.inner r' z := by
      simp only [X.comm _ z, ← left, ← left', X.inner_plus, linear]; grobner
    have along (z) (h : X.inner z (A w') = 0) : X.inner z (A b) = X.inner z r' := by
      rw [← left', X.inner_plus, h, Semiring.mul_zero, Semiring.add_zero]
    refine List.forall_mem_cons.mpr ⟨?_, fun a member => ?_⟩
    · rw [residue, along r (spanned' r normal), along r' (spanned' r' normal'), solved, AddCommGroup.sub_self]
    · rw [residue, normal a member, normal' a member, Semiring.mul_zero, AddCommGroup.sub_self]

/-- The rule, proved as at the top. -/
theorem semidefinite {q : List R} (signs : ∀ c ∈ q, 0 ≤ c) (nonzero : 1 ∈ q) (zero : ∀ z w, X.alternating q z w = 0)
    (v : V) : 0 ≤ X.inner v (X.H v) := by
  have evens (c) (h : c ∈ (split q).1) := signs c (mem_split.mpr (.inl h))
  have odds (c) (h : c ∈ (split q).2) := signs c (mem_split.mpr (.inr h))
  have relation (z w) := AddCommGroup.sub_eq_zero_iff.mp ((X.alternating_eq q z w).symm.trans (zero z w))
  obtain ⟨w, -, normal⟩ := X.project (X.even_symmetric (split q).2) X.basis v
  generalize left : X.plus v (-1) (X.even (split q).2 w) = k at normal
  have killed := X.definite _ (X.spans _ fun b member => (X.even_symmetric ..).trans (normal b member))
  have null : ∀ z, X.inner z (X.H k) = 0 := (mem_split.mp nonzero).elim
    (X.even_kernel evens · ((relation k k).trans (killed _))) (X.even_kernel odds · (killed k))
  have same (z) : X.inner z (X.H v) = X.inner (X.H z) (X.even (split q).2 w) := by
    have := null z
    rw [X.symmetric, ← left, X.inner_plus] at this
    rw [X.symmetric]; grobner
  rw [same, X.comm, same, ← relation]
  exact X.even_even evens odds w
end Symmetric
end Quantum

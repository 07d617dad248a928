import Definitions.Relabelling
import Proofs.Reduction
import Proofs.Units
/-! ## A relabelling is a reduction by a permutation matrix -/
open Lean.Grind
variable {K : Type} [Field K] {x : Nat → K} {n : Nat} {σ : Nat → Nat} {test : ProductTest}

instance (n : Nat) (σ : Nat → Nat) : Decidable (IsPermutation n σ) := inferInstanceAs (Decidable (∀ i < n, _))

/-- The matrix takes unit vector σ j to unit vector j. -/
theorem IsPermutation.dot_units (h : IsPermutation n σ) {j : Nat} (inside : j < n) (u : List K) :
    dot u (apply ((units n σ).entrywise (Number.eval x)) (unit (σ j))) = u.getD j 0 := by
  refine (dot_congr fun i => congrArg _ ?_).trans (dot_unit j u)
  rw [getD_apply, getD_units, dot_unit, getD_unit]
  by_cases within : i < n
  · have : σ i = σ j ↔ j = i := ⟨fun same => ((h i within).2 j inside same).symm, fun same => same ▸ rfl⟩
    simp only [if_pos within, getD_unit, this]
  · rw [if_neg within, if_neg (by omega)]; rfl

theorem IsPermutation.moves (h : IsPermutation n σ) {M N : Matrix K}
    (same : SameProduct M ((units n σ).entrywise (Number.eval x)) ((units n σ).entrywise (Number.eval x)) N) :
    MovesMatrix n σ M N := fun i hi j hj => by
  rw [← h.dot_units (x := x) hj, same, getD_units, if_pos hi, unit_dot, getD_apply, dot_unit]

theorem IsPermutation.starts (h : IsPermutation n σ) {u v : List K}
    (same : ∀ w, dot u (apply ((units n σ).entrywise (Number.eval x)) w) = dot v w) : MovesRow n σ u v :=
  fun i hi => by rw [← h.dot_units (x := x) hi, same, dot_unit]

theorem ProductTest.Sound.relabels (sound : test.Sound x) {A B : Automaton K} {P Q : Automaton Number}
    (first : A = P.map (Number.eval x)) (second : B = Q.map (Number.eval x)) (n : Nat) (σ : Nat → Nat)
    (h : IsPermutation n σ ∧ test.reduces P (units n σ) (units n σ) Q) :
    (∃ σ, IsPermutation n σ ∧ MovesRow n σ A.initial B.initial ∧ MovesRow n σ A.final B.final ∧
      ∀ a, MovesMatrix n σ (A.step a) (B.step a)) ∧ ∀ word, A.weight word = B.weight word := by
  subst first second
  have reduces := sound.reduces h.2
  exact ⟨⟨σ, h.1, h.1.starts reduces.initial, fun i hi => by rw [reduces.final, getD_units, if_pos hi, unit_dot],
    fun a => h.1.moves (reduces.step a)⟩, sound.bySymbols _ _ _ h.2⟩

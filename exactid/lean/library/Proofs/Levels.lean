import Proofs.Reduction
/-! ## Short words

Each column of B has a level. The final vector has level 0, and a step raises the level by at most 1. So words
shorter than t never meet the columns of level t, whose steps are not known. -/
open Lean.Grind
variable {K : Type} [Field K] [IsCharP K 0] {x : Nat → K} {test : ProductTest}

def Automaton.hasLevels (Q : Automaton Number) (levels : List Nat) (t : Nat) : Bool :=
  allPairs t 0 (fun level a => a.vanishes || level = 0) levels Q.final &&
  Q.transitions.all (allPairs t [] (fun level =>
    allPairs t 0 (fun level' a => a.vanishes || level ≤ level' + 1) levels) levels)

theorem dot_eq_zero {u v : List K} (h : ∀ j, u.getD j 0 = 0 ∨ v.getD j 0 = 0) : dot u v = 0 :=
  dot_congr (u' := []) (v' := []) fun j => by
    obtain h | h := h j <;> simp only [h, List.getD_nil, Semiring.zero_mul, Semiring.mul_zero]

/-- The future of a word is 0 on the levels above its length. -/
theorem Automaton.future_above {Q : Automaton Number} {levels : List Nat} {t : Nat} (h : Q.hasLevels levels t)
    (word : List String) (i : Nat) (high : word.length < levels.getD i t) :
    ((Q.map (Number.eval x)).future word).getD i 0 = 0 := by
  have ⟨final, steps⟩ := Bool.and_eq_true_iff.mp h
  induction word generalizing i with
  | nil =>
    refine (getD_eval Q.final i).trans (allPairs_sound (fun level a => 0 < level → a.eval x = 0) final (fun _ =>
      rfl) ?_ i high)
    exact fun level a h positive => Number.vanishes_sound (by simpa [Nat.ne_of_gt positive] using h)
  | cons a word ih =>
    refine (getD_apply ..).trans (dot_eq_zero fun j => ?_)
    rw [step_map, getD_entrywise, getD_eval, step, List.getD_eq_getElem?_getD (l := Q.transitions)]
    cases found : Q.transitions[Q.alphabet.idxOf a]? with
    | none => exact .inl rfl
    | some T =>
      let Fits (level level' : Nat) (a : Number) := a.eval x = 0 ∨ level ≤ level' + 1
      refine (allPairs_sound (fun level row => Fits level (levels.getD j t) (row.getD j 0))
        (List.all_eq_true.mp steps T (List.mem_of_getElem? found)) (.inl rfl) (fun level row h => ?_) i).imp_right
        fun near => ih j (by rw [List.length_cons] at high; omega)
      exact allPairs_sound (Fits level) h (.inl rfl)
        (fun _ _ h => (Bool.or_eq_true_iff.mp h).imp Number.vanishes_sound decide_eq_true_iff.mp) j

/-- The columns from `m` on have level t, so leaving them out of B changes nothing. -/
theorem ProductTest.Sound.byLevels (sound : test.Sound x) (P : Automaton Number) (B : Matrix Number) (Q :
    Automaton Number)
    (levels : List Nat) (t m : Nat)
    (h : test.reduces P (B.map (·.take m)) B Q && Q.hasLevels levels t && (levels.drop m).all (t ≤ ·))
    (word : List String) (short : word.length < t + 1) :
    (P.map (Number.eval x)).weight word = (Q.map (Number.eval x)).weight word := by
  simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at h
  refine (sound.reduces h.1.1).weight word fun u shorter => ?_
  simp only [apply, Matrix.entrywise, List.map_map]
  refine List.map_congr_left fun row _ => dot_congr fun j => ?_
  by_cases kept : j < m
  · simp [kept]
  · have top : t ≤ levels.getD j t := by
      cases found : levels[j]? with
      | none => simp [found]
      | some level =>
        have dropped : (levels.drop m)[j - m]? = some level := by rw [List.getElem?_drop, ← found]; congr 1; omega
        simpa [found] using h.2 level (List.mem_of_getElem? dropped)
    rw [Automaton.future_above h.1.2 u j (by omega), Semiring.mul_zero, Semiring.mul_zero]

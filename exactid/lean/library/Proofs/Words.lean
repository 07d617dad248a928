import Proofs.Process
/-! ## The weight of one word -/
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] [IsCharP K 0] {x : Nat → K} {S : Setting}

def Poly.number (first : Nat) : Poly → Number
  | zero => 0
  | const c => .fraction c 1
  | step low high => low.number (first + 1) + .var first * high.number first

/-- The same value, expanded, so that an expression does not grow with the length of a word. -/
def Number.tidy (a : Number) : Number := match a.expand with | ⟨top, bottom⟩ => .over (top.number 0) bottom

theorem Poly.eval_number (first : Nat) (p : Poly) : (p.number first).eval x = p.eval fun k => x (k + first) := by
  induction p generalizing first with
  | zero => rfl
  | const c => simp only [number, Number.eval, eval, Semiring.natCast_one, Field.div_eq_mul_inv, Field.inv_one,
      Semiring.mul_one]
  | step low high ih ih' => simp only [number, Number.eval_add, Number.eval_mul, Number.eval, eval, ih, ih',
      Nat.zero_add, Nat.add_assoc, Nat.add_comm 1]

theorem Number.eval_tidy (a : Number) : a.tidy.eval x = a.eval x := by
  have ⟨nonzero, value⟩ := a.expand_means x
  rw [tidy, eval, Poly.eval_number, Semiring.ofNat_eq_natCast a.expand.bottom]
  change a.expand.top.eval x / (a.expand.bottom : K) = _
  rw [value, ← Field.mul_div, CommSemiring.mul_comm, Field.div_mul_cancel (Field.natCast_ne_zero nonzero)]

theorem map_tidy (u : List Number) : (u.map Number.tidy).map (Number.eval x) = u.map (Number.eval x) := by
  simp only [List.map_map, Function.comp_def, Number.eval_tidy]

/-- row · T(a₁) ⋯ T(aₘ) -/
def Automaton.past (A : Automaton Number) (row : List Number) (word : List String) : List Number :=
  word.foldl (fun row a => (combine row (A.step a)).map Number.tidy) row

/-- Move the matrices from the future to the past, one at a time. -/
theorem Automaton.dot_past (A : Automaton Number) (row : List Number) (u v : List String) :
    dot ((A.past row u).map (Number.eval x)) ((A.map (Number.eval x)).future v) =
      dot (row.map (Number.eval x)) ((A.map (Number.eval x)).future (u ++ v)) := by
  induction u generalizing row with
  | nil => rfl
  | cons a u ih => exact (ih _).trans (by rw [map_tidy, dot_combine, ← step_map]; rfl)

theorem Automaton.Gives.value {A : Automaton Number} {weight : List String → K} (gives : A.Gives x weight)
    (holds : S.Holds x) (word : List String) (value : Number)
    (h : S.equal (dot (A.past A.initial word) A.final) value) : weight word = value.eval x := by
  rw [← Setting.equal_sound holds h, eval_dot, gives]
  simpa only [List.append_nil] using! (A.dot_past (x := x) A.initial word []).symm

/-- Two numbers differ if their gap has an inverse. -/
theorem Setting.Holds.differ (holds : S.Holds x) (a b inverse : Number) (h : S.equal ((a - b) * inverse) 1) :
    a.eval x ≠ b.eval x := fun same => nonzero_sound holds _ _ h (AddCommGroup.sub_eq_zero_iff.mpr same)

import Proofs.Factor.Exact
/-! ## Inequalities between polynomials

Sums and products of non-negative numbers are non-negative. So known inequalities contradict each other if such
a combination of them is strictly positive and also 0. -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context}

/-- `value` is at least 0, or above 0 if `strict`. -/
structure Fact where
  value : Number
  strict : Bool := false

/-- Written so that the two cases need not be told apart. -/
def Fact.Holds (f : Fact) (x : Nat → R) : Prop := 0 ≤ f.value.eval x ∧ (f.strict → 0 < f.value.eval x)

def Fact.opposite (f : Fact) : Fact := ⟨-f.value, !f.strict⟩

/-- A fact that is not strict. -/
theorem Fact.holds_of_nonneg {a : Number} (h : 0 ≤ a.eval x) : Fact.Holds ⟨a, false⟩ x := ⟨h, nofun⟩

/-- A strict fact. -/
theorem Fact.holds_of_pos {a : Number} {strict : Bool} (h : 0 < a.eval x) : Fact.Holds ⟨a, strict⟩ x :=
  ⟨Preorder.le_of_lt h, fun _ => h⟩

/-- The order is total, so exactly one of a fact and its opposite holds. -/
theorem Fact.opposite_iff (f : Fact) : f.opposite.Holds x ↔ ¬ f.Holds x := by
  obtain ⟨a, _ | _⟩ := f <;> simp only [Holds, opposite, Number.eval_neg] <;>
    generalize a.eval x = v <;> grind only

/-- A factor of a term: a known fact by its number, a square, or a positive constant. -/
inductive Part where
  | fact (index : Nat)
  | square (base : Number)
  | constant (value : Number)

/-- A sum of products. -/
abbrev Combination := List (List Part)

def Context.part (X : Context) (facts : List Fact) : Part → Fact
  | .fact index => facts.getD index ⟨0, false⟩
  | .square base => ⟨base * base, false⟩
  | .constant value => if X.Lt 0 value then ⟨value, true⟩ else ⟨0, false⟩

def Context.term (X : Context) (facts : List Fact) : List Part → Fact
  | [] => ⟨1, true⟩
  | p :: rest =>
    ⟨(X.part facts p).value * (X.term facts rest).value, (X.part facts p).strict && (X.term facts rest).strict⟩

def Context.combine (X : Context) (facts : List Fact) : Combination → Fact
  | [] => ⟨0, false⟩
  | t :: rest =>
    ⟨(X.term facts t).value + (X.combine facts rest).value, (X.term facts t).strict || (X.combine facts rest).strict⟩

/-- The combination refutes the facts together with the opposite of the goal. -/
abbrev Context.Proves (X : Context) (facts : List Fact) (goal : Fact) (proof : Combination) : Prop :=
  (X.combine (facts ++ [goal.opposite]) proof).strict ∧ X.Eq (X.combine (facts ++ [goal.opposite]) proof).value 0

variable {facts : List Fact}

/-- One more fact. -/
theorem holds_append {f : Fact} (all : ∀ f ∈ facts, f.Holds x) (h : f.Holds x) : ∀ g ∈ facts ++ [f], g.Holds x :=
  List.forall_mem_append.mpr ⟨all, List.forall_mem_singleton.mpr h⟩

/-- A part that is wrongly given counts as 0. -/
theorem part_holds (known : X.Holds x) (all : ∀ f ∈ facts, f.Holds x) : ∀ p, (X.part facts p).Holds x
  | .fact index => by
    rw [Context.part, List.getD_eq_getElem?_getD]
    cases found : facts[index]? with
    | none => exact Fact.holds_of_nonneg (le_refl _)
    | some f => exact all f (List.mem_of_getElem? found)
  | .square _ => Fact.holds_of_nonneg (mul_self_nonneg _)
  | .constant value => by
    rw [Context.part]; split
    next positive => exact Fact.holds_of_pos (known.lt positive)
    next => exact Fact.holds_of_nonneg (le_refl _)

/-- A product is positive if all its factors are. -/
theorem term_holds (known : X.Holds x) (all : ∀ f ∈ facts, f.Holds x) (t : List Part) : (X.term facts t).Holds x := by
  induction t with
  | nil => exact Fact.holds_of_pos OrderedRing.zero_lt_one
  | cons p rest ih =>
    have first := part_holds known all p
    exact ⟨OrderedRing.mul_nonneg first.1 ih.1, fun both =>
      have both := Bool.and_eq_true_iff.mp both
      OrderedRing.mul_pos (first.2 both.1) (ih.2 both.2)⟩

/-- A sum is positive if one of its terms is. -/
theorem combine_holds (known : X.Holds x) (all : ∀ f ∈ facts, f.Holds x) (proof : Combination) :
    (X.combine facts proof).Holds x := by
  induction proof with
  | nil => exact Fact.holds_of_nonneg (le_refl _)
  | cons t rest ih =>
    have first := term_holds known all t
    refine ⟨nonneg_add first.1 ih.1, fun either => (Bool.or_eq_true_iff.mp either).elim (fun h => ?_) fun h => ?_⟩
    · exact Preorder.lt_of_lt_of_le (first.2 h) (le_of_gap ih.1 (by show _ + _ - _ = _; grobner))
    · exact Preorder.lt_of_lt_of_le (ih.2 h) (le_of_gap first.1 (by show _ + _ - _ = _; grobner))

/-- Otherwise 0 < 0. -/
theorem proves_sound (known : X.Holds x) (all : ∀ f ∈ facts, f.Holds x) {goal : Fact} {proof : Combination}
    (h : X.Proves facts goal proof) : goal.Holds x := Classical.byContradiction fun fails =>
  Preorder.ne_of_gt ((combine_holds known (holds_append all (goal.opposite_iff.mpr fails)) proof).2 h.1) (known.eq h.2)
end Factor

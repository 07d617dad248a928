import Definitions.Matrix
import Proofs.Fold
import Proofs.Setting
/-! ## Vectors and matrices

A list stands for the vector that goes on with zeros, so no lemma needs to know a length. -/
open Lean.Grind
variable {K : Type} [Field K] {x : Nat → K}

def Matrix.entrywise {α β : Type} (f : α → β) (M : Matrix α) : Matrix β := M.map (·.map f)

@[simp] theorem dot_nil (u : List K) : dot u [] = 0 := by cases u <;> rfl
@[simp] theorem nil_dot (u : List K) : dot [] u = 0 := rfl

theorem dot_head_tail (u v : List K) : dot u v = u.getD 0 0 * v.getD 0 0 + dot u.tail v.tail := by
  cases u <;> cases v <;> simp [dot, Semiring.zero_mul, Semiring.mul_zero, Semiring.add_zero]

/-- Sums of products can be compared term by term. -/
theorem dot_scale {c : K} {u v u' v' : List K} (h : ∀ j, u.getD j 0 * v.getD j 0 = c * (u'.getD j 0 * v'.getD j 0)) :
    dot u v = c * dot u' v' := by
  generalize bound : u.length + u'.length = n
  induction n using Nat.strongRecOn generalizing u v u' v' with | _ n ih =>
  by_cases empty : n = 0
  · obtain ⟨rfl, rfl⟩ : u = [] ∧ u' = [] := by simpa [empty] using bound
    exact (Semiring.mul_zero c).symm
  · rw [dot_head_tail u, dot_head_tail u', h 0, Semiring.left_distrib,
      ih _ (by simp only [List.length_tail]; omega) (u' := u'.tail) (v' := v'.tail)
        (by simpa using fun j => h (j + 1)) rfl]

theorem dot_congr {u v u' v' : List K} (h : ∀ j, u.getD j 0 * v.getD j 0 = u'.getD j 0 * v'.getD j 0) :
    dot u v = dot u' v' :=
  (dot_scale fun j => (h j).trans (Semiring.one_mul _).symm).trans (Semiring.one_mul _)

theorem getD_map {α β : Type} (f : α → β) (u : List α) (j : Nat) (zero : α) :
    (u.map f).getD j (f zero) = f (u.getD j zero) := by simp

theorem getD_apply (M : Matrix K) (v : List K) (i : Nat) : (apply M v).getD i 0 = dot (M.getD i []) v :=
  getD_map (dot · v) M i []

theorem getD_eval (u : List Number) (j : Nat) : (u.map (Number.eval x)).getD j 0 = (u.getD j 0).eval x :=
  getD_map _ u j 0

theorem getD_entrywise {α β : Type} (f : α → β) (M : Matrix α) (i : Nat) :
    (M.entrywise f).getD i [] = (M.getD i []).map f := getD_map _ M i []

theorem eval_dot (u v : List Number) : (dot u v).eval x = dot (u.map (Number.eval x)) (v.map (Number.eval x)) := by
  induction u generalizing v with
  | nil => rfl
  | cons a u ih => cases v with
    | nil => rfl
    | cons b v => exact congrArg (a.eval x * b.eval x + ·) (ih v)

theorem eval_apply (M : Matrix Number) (v : List Number) :
    (apply M v).map (Number.eval x) = apply (M.entrywise (Number.eval x)) (v.map (Number.eval x)) := by
  simp only [apply, Matrix.entrywise, List.map_map, Function.comp_def, eval_dot]

instance {α : Type} (M : Matrix α) (m n : Nat) : Decidable (M.HasShape m n) :=
  have length (row : List α) : fold (fun _ => Nat.succ) 0 row = row.length := by
    induction row with
    | nil => rfl
    | cons a row ih => exact congrArg Nat.succ ih
  decidable_of_iff (M.length = m ∧ ∀ row ∈ M, fold (fun _ => Nat.succ) 0 row = n) (by simp only [length]; rfl)

@[simp] theorem hasShape_entrywise {α β : Type} (f : α → β) (M : Matrix α) (m n : Nat) :
    (M.entrywise f).HasShape m n ↔ M.HasShape m n := by simp [Matrix.HasShape, Matrix.entrywise]

/-- `test` holds at every place of two lists, which go on with `a₀` and `b₀`. -/
def allPairs {α β : Type} (a₀ : α) (b₀ : β) (test : α → β → Bool) : List α → List β → Bool :=
  fold (fun a rest bs => bs.casesOn (test a b₀ && rest []) fun b bs => (test a b).casesOn false (rest bs))
    (·.all (test a₀))

theorem allPairs_sound {α β : Type} {a₀ : α} {b₀ : β} {test : α → β → Bool} {as bs} (P : α → β → Prop)
    (h : allPairs a₀ b₀ test as bs) (beyond : P a₀ b₀) (sound : ∀ a b, test a b → P a b) (j : Nat) :
    P (as.getD j a₀) (bs.getD j b₀) := by
  induction as generalizing bs j with
  | nil =>
    rw [List.getD_eq_getElem?_getD (l := bs)]
    cases found : bs[j]? with
    | none => exact beyond
    | some b => exact sound _ _ (List.all_eq_true.mp h b (List.mem_of_getElem? found))
  | cons a as ih =>
    have ⟨head, tail⟩ : test a (bs.headD b₀) ∧ allPairs a₀ b₀ test as bs.tail := by
      cases bs with
      | nil => exact Bool.and_eq_true_iff.mp h
      | cons b bs => exact Bool.and_eq_true_iff.mp ((Bool.and'_eq_and ..).symm.trans h)
    cases j with
    | zero => cases bs <;> exact sound _ _ head
    | succ j => have := ih tail j; cases bs <;> exact this

attribute [irreducible] allPairs

/-- A quick test for 0, which may miss one. -/
def Number.vanishes : Number → Bool
  | fraction z _ => Nat.beq z.natAbs 0
  | a => a.expand.top.isZero

/-- c·u + v -/
def addScaled (c : Number) : List Number → List Number → List Number
  | [], v => v
  | a :: u, v => (bif a.vanishes then v.headD 0 else c * a + v.headD 0) :: addScaled c u v.tail

/-- The row u·M. -/
def combine : List Number → Matrix Number → List Number
  | c :: u, row :: M => bif c.vanishes then combine u M else addScaled c row (combine u M)
  | _, _ => []

def Setting.equalRows (S : Setting) : List Number → List Number → Bool := allPairs 0 0 S.equal

variable [IsCharP K 0] {S : Setting}

theorem Number.vanishes_sound {a : Number} (h : a.vanishes) : a.eval x = 0 := by
  unfold vanishes at h; split at h
  · rw [eval, Int.natAbs_eq_zero.mp (Nat.eq_of_beq_eq_true h), Ring.intCast_zero, Field.div_eq_mul_inv,
      Semiring.zero_mul]
  · exact Setting.isZero_sound (.empty x) h

theorem dot_addScaled (c : Number) (u v : List Number) (w : List K) : dot ((addScaled c u v).map (Number.eval x)) w =
    c.eval x * dot (u.map (Number.eval x)) w + dot (v.map (Number.eval x)) w := by
  induction u generalizing v w with
  | nil => simp [addScaled, Semiring.mul_zero, AddCommMonoid.zero_add]
  | cons a u ih =>
    have head : (bif a.vanishes then v.headD 0 else c * a + v.headD 0).eval x =
        c.eval x * a.eval x + (v.map (Number.eval x)).getD 0 0 := by
      cases zero : a.vanishes
      · cases v <;> rfl
      · rw [Number.vanishes_sound zero, Semiring.mul_zero, AddCommMonoid.zero_add]; cases v <;> rfl
    rw [dot_head_tail, dot_head_tail (v.map _), dot_head_tail ((a :: u).map _)]
    simp only [addScaled, List.map_cons, List.getD_cons_zero, List.tail_cons, head, ih, List.map_tail,
      Semiring.left_distrib, Semiring.right_distrib, Semiring.mul_assoc]
    simp only [Semiring.add_assoc, AddCommMonoid.add_left_comm]

/-- (u·M)·w = u·(M·w) -/
theorem dot_combine (u : List Number) (M : Matrix Number) (w : List K) :
    dot ((combine u M).map (Number.eval x)) w =
      dot (u.map (Number.eval x)) (apply (M.entrywise (Number.eval x)) w) := by
  induction u generalizing M with
  | nil => rfl
  | cons c u ih => cases M with
    | nil => rfl
    | cons row M =>
      rw [combine]; cases zero : c.vanishes
      · exact (dot_addScaled ..).trans (congrArg _ (ih M))
      · refine (ih M).trans (Eq.symm ?_)
        change c.eval x * _ + _ = _
        rw [Number.vanishes_sound zero, Semiring.zero_mul, AddCommMonoid.zero_add]; rfl

theorem Setting.equalRows_sound (holds : S.Holds x) {u v : List Number} (h : S.equalRows u v) (j : Nat) :
    (u.map (Number.eval x)).getD j 0 = (v.map (Number.eval x)).getD j 0 := by
  rw [getD_eval, getD_eval]
  exact allPairs_sound (·.eval x = ·.eval x) h rfl (fun _ _ => equal_sound holds) j

/-- X·B = Y·C -/
def SameProduct (X B Y C : Matrix K) : Prop := ∀ v i, dot (X.getD i []) (apply B v) = dot (Y.getD i []) (apply C v)

/-- A way to test X·B = Y·C. -/
abbrev ProductTest := (X B Y C : Matrix Number) → Bool

def ProductTest.Sound (test : ProductTest) (x : Nat → K) : Prop := ∀ {X B Y C}, test X B Y C →
  SameProduct (X.entrywise (Number.eval x)) (B.entrywise (Number.eval x)) (Y.entrywise (Number.eval x))
    (C.entrywise (Number.eval x))

/-- The plain way: multiply out. -/
def Setting.sameProduct (S : Setting) : ProductTest := fun X B Y C =>
  allPairs [] [] (fun u v => S.equalRows (combine u B) (combine v C)) X Y

theorem Setting.Holds.multiplying (holds : S.Holds x) : S.sameProduct.Sound x := by
  intro X B Y C h w i
  rw [getD_entrywise, getD_entrywise, ← dot_combine, ← dot_combine]
  exact allPairs_sound (fun u v => dot ((combine u B).map (Number.eval x)) w =
    dot ((combine v C).map (Number.eval x)) w)
    h rfl (fun _ _ same => dot_congr fun j => by rw [equalRows_sound holds same]) i

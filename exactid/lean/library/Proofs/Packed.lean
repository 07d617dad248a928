import Proofs.Vectors
/-! ## Products of rational matrices, quickly

Clear the denominators, and pack each row of integers into one big number, as its digits in a base T. A row of a
product then costs n operations and not n². If T exceeds every entry, equal numbers have equal digits. -/
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast
variable {K : Type} [Field K] [IsCharP K 0] {x : Nat → K}

namespace Packed
/-- A rational number as a numerator and a denominator. Any other number gets the denominator 0. -/
def split : Number → Int × Nat
  | .fraction z e => (z, e)
  | a => match a.expand with
    | ⟨.const c, e⟩ => (c, e)
    | ⟨.zero, e⟩ => (0, e)
    | _ => (0, 0)

def leastDenominator (row : List Number) : Nat := row.foldr (fun a => Nat.lcm (split a).2) 1

/-- A guess at a common denominator, which `allFit` confirms. -/
def denominator : List Number → Nat
  | .fraction _ d :: _ => d
  | row => leastDenominator row

def numerator (d : Nat) (a : Number) : Int :=
  (split a).casesOn fun z e => (Nat.beq e d).casesOn (z * (d / e : Nat)) z

/-- m − n -/
def difference (m n : Nat) : Int := (Nat.ble n m).casesOn (.negSucc (Nat.sub n m.succ)) (.ofNat (Nat.sub m n))

/-- a·b + c, with short cuts where a is not negative. -/
def mulAdd (a b c : Int) : Int :=
  a.casesOn (fun m => (Nat.beq m 0).casesOn
    (b.casesOn
      (fun n => c.casesOn (fun k => .ofNat (Nat.add (Nat.mul m n) k)) fun k => difference (Nat.mul m n) k.succ)
      fun n => c.casesOn (fun k => difference k (Nat.mul m n.succ)) fun k => .negSucc (Nat.add (Nat.mul m n.succ) k))
    c) fun _ => a * b + c

def allFit (d : Nat) : List Number → Bool :=
  fold (fun a rest => (Nat.beq (Nat.mod d (split a).2) 0).casesOn false rest) (d != 0)
def numerators (d : Nat) : List Number → List Int := fold (fun a => .cons (numerator d a)) []
def norm : List Int → Nat := fold (fun z => Nat.add (z.casesOn id Nat.succ)) 0
def pack (T : Nat) : List Int → Int := fold (fun z rest => mulAdd (.ofNat T) rest z) 0
def inner : List Int → List Int → Int :=
  fold (fun z rest v => v.casesOn 0 fun y v => mulAdd z y (rest v)) fun _ => 0

/-- A matrix over one denominator. `size` bounds its entries. -/
structure Cleared where
  fit : Bool
  d : Nat
  rows : List (List Int)
  size : Nat

def clear (B : Matrix Number) : Cleared :=
  let d := B.foldr (fun row => Nat.lcm (denominator row)) 1
  let rows := B.map (numerators d)
  ⟨d != 0 && B.all (allFit d), d, rows, (rows.map norm).sum⟩

/-- A bound on the entries of u·B, cleared of the denominator of v·C. -/
def bound (u : List Number) (B : Cleared) (v : List Number) (C : Cleared) : Nat :=
  denominator v * C.d * (norm (numerators (denominator u) u) * B.size)

def sameRow (T : Nat) (B C : Cleared) (packedB packedC : List Int) (u v : List Number) : Bool :=
  allFit (denominator u) u && allFit (denominator v) v && bound u B v C + bound v C u B < T &&
  (denominator v * C.d : Nat) * inner (numerators (denominator u) u) packedB =
    (denominator u * B.d : Nat) * inner (numerators (denominator v) v) packedC

def sameProduct : ProductTest := fun X B Y C =>
  let B := clear B
  let C := clear C
  let T := (X.zipWith (fun u v => bound u B v C + bound v C u B) (Y ++ X.map fun _ => [])).foldr max 0 +
    ((Y.drop X.length).map (bound · C [] B)).foldr max 0 + 1
  let packedB := B.rows.map (pack T)
  let packedC := C.rows.map (pack T)
  B.fit && C.fit && allPairs [] [] (sameRow T B C packedB packedC) X Y

/-! The proof follows the integer rows that packing stands for. -/

/-- c·u + v -/
def plus (c : Int) : List Int → List Int → List Int
  | a :: u, b :: v => (c * a + b) :: plus c u v
  | a :: u, [] => (c * a) :: plus c u []
  | [], v => v

/-- u·B -/
def times : List Int → List (List Int) → List Int
  | c :: u, row :: B => plus c row (times u B)
  | _, _ => []

def cast (u : List Int) : List K := u.map Int.cast

theorem difference_eq (m n : Nat) : difference m n = m - n := by
  unfold difference; cases h : Nat.ble n m
  · have : ¬n ≤ m := by simp [← Nat.ble_eq, h]
    change Int.negSucc (n - (m + 1)) = _; omega
  · have := Nat.le_of_ble_eq_true h
    change ((m - n : Nat) : Int) = _; omega

/-- One case for each choice of signs. -/
theorem mulAdd_eq (a b c : Int) : mulAdd a b c = a * b + c := by
  obtain (_ | m) | m := a
  · change c = 0 * b + c; omega
  · obtain n | n := b <;> obtain k | k := c
    · rfl
    · exact difference_eq ((m + 1) * n) (k + 1)
    · exact (difference_eq k ((m + 1) * (n + 1))).trans (Int.add_comm k (-((m + 1) * (n + 1) : Nat)))
    · change Int.negSucc ((m + 1) * (n + 1) + k) = -((m + 1) * (n + 1) : Nat) + Int.negSucc k; omega
  · rfl

theorem pack_cons (T : Nat) (z : Int) (u : List Int) : pack T (z :: u) = z + T * pack T u :=
  (mulAdd_eq (.ofNat T) (pack T u) z).trans (Int.add_comm ..)
theorem norm_cons (z : Int) (u : List Int) : norm (z :: u) = z.natAbs + norm u := by cases z <;> rfl

/-- Packing is linear. -/
theorem pack_plus (T : Nat) (c : Int) (u v : List Int) : pack T (plus c u v) = c * pack T u + pack T v := by
  fun_induction plus c u v <;> simp only [pack_cons, show pack T [] = 0 from rfl, *] <;> grind only

theorem pack_times (T : Nat) (u : List Int) (B : List (List Int)) : pack T (times u B) = inner u (B.map (pack T)) := by
  induction u generalizing B with
  | nil => rfl
  | cons c u ih => cases B with
    | nil => rfl
    | cons row B => exact (pack_plus ..).trans ((congrArg _ (ih B)).trans (mulAdd_eq ..).symm)

/-- The triangle inequality. -/
theorem norm_plus (c : Int) (u v : List Int) : norm (plus c u v) ≤ c.natAbs * norm u + norm v := by
  fun_induction plus c u v <;> simp only [norm_cons, Nat.mul_add, ← Int.natAbs_mul, Nat.le_add_left] <;> omega

theorem norm_times (u : List Int) (B : List (List Int)) : norm (times u B) ≤ norm u * (B.map norm).sum := by
  fun_induction times u B with
  | case1 c u row B ih =>
    have := norm_plus c row (times u B)
    simp only [norm_cons, List.map_cons, List.sum_cons, Nat.mul_add, Nat.add_mul]; omega
  | case2 => exact Nat.zero_le _

theorem dot_plus (c : Int) (u v : List Int) (w : List K) :
    dot (cast (plus c u v)) w = c * dot (cast u) w + dot (cast v) w := by
  unfold cast
  fun_induction plus c u v generalizing w <;> cases w <;>
    simp only [List.map, dot, Ring.intCast_add, Ring.intCast_mul, Semiring.mul_zero, Semiring.add_zero,
      AddCommMonoid.zero_add, Semiring.left_distrib, Semiring.right_distrib, Semiring.mul_assoc, Semiring.add_assoc,
      AddCommMonoid.add_left_comm, *]

theorem dot_times (u : List Int) (B : List (List Int)) (w : List K) :
    dot (cast (times u B)) w = dot (cast u) (apply (B.map cast) w) := by
  induction u generalizing B with
  | nil => rfl
  | cons c u ih => cases B with
    | nil => rfl
    | cons row B => exact (dot_plus ..).trans (congrArg _ (ih B))

/-- The lowest digit of 0 is a multiple of T, and smaller than T, so it is 0. So are the others. -/
theorem unpack {T : Nat} {u : List Int} (zero : pack T u = 0) (small : norm u < T) (w : List K) :
    dot (cast u) w = 0 := by
  induction u generalizing w with
  | nil => rfl
  | cons z u ih =>
    rw [pack_cons] at zero; rw [norm_cons] at small
    obtain rfl : z = 0 :=
      Int.eq_zero_of_dvd_of_natAbs_lt_natAbs (d := T) ⟨-pack T u, by rw [Int.mul_neg]; omega⟩ (by omega)
    have rest : pack T u = 0 := (Int.mul_eq_zero.mp (Int.zero_add _ ▸ zero)).resolve_left (by omega)
    rw [dot_head_tail]
    change ((0 : Int) : K) * _ + dot (cast u) _ = 0
    rw [ih rest (by omega), Ring.intCast_zero, Semiring.zero_mul, Semiring.add_zero]

theorem split_sound (a : Number) (nonzero : (split a).2 ≠ 0) : ((split a).1 : K) = (split a).2 * a.eval x := by
  have value := (a.expand_means x).2
  revert nonzero; unfold split; split
  · exact fun nonzero => (Field.div_mul_cancel (Field.natCast_ne_zero nonzero)).symm.trans (CommSemiring.mul_comm ..)
  · split
    next same => rw [same] at value; exact fun _ => value
    next same => rw [same] at value; exact fun _ => Ring.intCast_zero.trans value
    next => exact fun nonzero => absurd rfl nonzero

theorem numerator_sound {d : Nat} {a : Number} (positive : d ≠ 0) (divides : (split a).2 ∣ d) :
    (numerator d a : K) = d * a.eval x := by
  obtain ⟨k, rfl⟩ := divides
  have nonzero : (split a).2 ≠ 0 := fun zero => positive (by simp [zero])
  have value := split_sound (x := x) a nonzero
  unfold numerator; generalize split a = parts at *
  obtain ⟨z, e⟩ := parts
  dsimp only; cases same : Nat.beq e (e * k)
  · change ((z * (e * k / e : Nat) : Int) : K) = _
    rw [Nat.mul_div_cancel_left _ (Nat.pos_of_ne_zero nonzero), Int.mul_comm, Ring.intCast_mul, value, Nat.mul_comm,
      Semiring.natCast_mul, Semiring.mul_assoc, Ring.intCast_natCast]
  · exact Nat.eq_of_beq_eq_true same ▸ value

theorem allFit_sound {d : Nat} {u : List Number} (h : allFit d u) :
    d ≠ 0 ∧ (cast (numerators d u) : List K) = u.map fun a => (d : K) * a.eval x := by
  induction u with
  | nil => exact ⟨bne_iff_ne.mp h, rfl⟩
  | cons a u ih =>
    change (Nat.beq (d % (split a).2) 0).casesOn (motive := fun _ => Bool) false (allFit d u) = true at h
    cases divides : Nat.beq (d % (split a).2) 0 <;> rw [divides] at h
    · cases h
    · exact ⟨(ih h).1, List.cons_eq_cons.mpr
        ⟨numerator_sound (ih h).1 (Nat.dvd_of_mod_eq_zero (Nat.eq_of_beq_eq_true divides)), (ih h).2⟩⟩

theorem dot_scaled {α : Type} (c : K) (f : α → K) (u : List α) (w : List K) :
    dot (u.map (c * f ·)) w = c * dot (u.map f) w ∧ dot w (u.map (c * f ·)) = c * dot w (u.map f) := by
  have entry (j : Nat) : (u.map (c * f ·)).getD j 0 = c * (u.map f).getD j 0 := by
    simp only [List.getD_eq_getElem?_getD, List.getElem?_map]; cases u[j]? <;> simp [Semiring.mul_zero]
  exact ⟨dot_scale fun j => by rw [entry, Semiring.mul_assoc],
    dot_scale fun j => by rw [entry, CommSemiring.mul_left_comm]⟩

/-- The integer row u·B is the true one times both denominators. -/
theorem dot_cleared {u : List Number} {B : Matrix Number} {d : Nat} (row : allFit d u) (fit :
    (clear B).fit) (w : List K) :
    dot (cast (times (numerators d u) (clear B).rows)) w =
      (d * (clear B).d : Nat) * dot (u.map (Number.eval x)) (apply (B.entrywise (Number.eval x)) w) := by
  have : apply ((clear B).rows.map cast) w = B.map fun row => ((clear B).d : K) * dot (row.map (Number.eval x)) w := by
    change List.map _ (List.map _ (B.map (numerators (clear B).d))) = _
    rw [List.map_map, List.map_map]
    refine List.map_congr_left fun row member => Eq.trans ?_ (dot_scaled ..).1
    exact congrArg (dot · w) (allFit_sound (List.all_eq_true.mp (Bool.and_eq_true_iff.mp fit).2 row member)).2
  rw [dot_times, this, (allFit_sound (x := x) row).2, (dot_scaled ..).1, (dot_scaled ..).2, Semiring.natCast_mul,
    Semiring.mul_assoc, apply, Matrix.entrywise, List.map_map]; rfl

/-- The difference of the two cleared rows packs to 0, and is smaller than T. -/
theorem sameRow_sound {T : Nat} {B C : Matrix Number} {u v : List Number} (fitB : (clear B).fit) (fitC : (clear C).fit)
    (h : sameRow T (clear B) (clear C) ((clear B).rows.map (pack T)) ((clear C).rows.map (pack T)) u v) (w : List K) :
    dot (u.map (Number.eval x)) (apply (B.entrywise (Number.eval x)) w) =
      dot (v.map (Number.eval x)) (apply (C.entrywise (Number.eval x)) w) := by
  simp only [sameRow, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨⟨fitU, fitV⟩, small⟩, same⟩ := h
  have leftValue := dot_cleared (x := x) fitU fitB w
  have rightValue := dot_cleared (x := x) fitV fitC w
  have leftNorm : _ ≤ bound u (clear B) v (clear C) := Nat.mul_le_mul_left _ (norm_times _ (clear B).rows)
  have rightNorm : _ ≤ bound v (clear C) u (clear B) := Nat.mul_le_mul_left _ (norm_times _ (clear C).rows)
  have hp := Nat.mul_ne_zero (allFit_sound (x := x) fitV).1 (show (clear C).d ≠ 0 from
    bne_iff_ne.mp (Bool.and_eq_true_iff.mp fitC).1)
  have hq := Nat.mul_ne_zero (allFit_sound (x := x) fitU).1 (show (clear B).d ≠ 0 from
    bne_iff_ne.mp (Bool.and_eq_true_iff.mp fitB).1)
  rw [← pack_times, ← pack_times] at same
  generalize times _ (clear B).rows = left, times _ (clear C).rows = right, denominator v * (clear C).d = p,
    denominator u * (clear B).d = q at *
  have zero := unpack (T := T) (u := plus p left (plus (-q) right []))
    (by rw [pack_plus, pack_plus, same, Int.neg_mul, show pack T [] = 0 from rfl]; omega)
    (by have outer := norm_plus p left (plus (-q) right [])
        have inner := norm_plus (-q) right []
        simp only [Int.natAbs_neg, Int.natAbs_natCast, show norm [] = 0 from rfl] at outer inner; omega) w
  rw [dot_plus, dot_plus, leftValue, rightValue, Ring.intCast_neg, Ring.intCast_natCast, Ring.intCast_natCast,
    Ring.neg_mul, CommSemiring.mul_left_comm (q : K), show dot (cast []) w = 0 from rfl, Semiring.add_zero,
    ← Ring.mul_neg, ← Ring.mul_neg, ← Semiring.left_distrib, ← Semiring.left_distrib, ← Ring.sub_eq_add_neg] at zero
  exact AddCommGroup.sub_eq_zero_iff.mp <| (Field.of_mul_eq_zero <|
    (Field.of_mul_eq_zero zero).resolve_left (Field.natCast_ne_zero hp)).resolve_left (Field.natCast_ne_zero hq)

theorem multiplying (x : Nat → K) : sameProduct.Sound x := by
  intro X B Y C h w i
  simp only [sameProduct, Bool.and_eq_true] at h
  rw [getD_entrywise, getD_entrywise]
  exact allPairs_sound (fun u v => dot (u.map (Number.eval x)) (apply (B.entrywise (Number.eval x)) w) =
    dot (v.map (Number.eval x)) (apply (C.entrywise (Number.eval x)) w)) h.2 rfl
    (fun _ _ same => sameRow_sound h.1.1 h.1.2 same w) i
end Packed

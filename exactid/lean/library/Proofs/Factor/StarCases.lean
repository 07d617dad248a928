import Proofs.Factor.StarClaim
import Proofs.Factor.StarTheorem
/-! ## The star theorem, applied to loadings with parameters

The loadings are pᵢ/q. The witness gives polynomials sᵢ = |pᵢ| and sₙ = |q|, and for each case of the claimed
matrix the proof of a margin's sign. Working with the pᵢ and sᵢ multiplies the theorem's matrices by q². -/
open Lean.Grind Std
namespace Factor
variable {R : Type} [OrderedField R] {x : Nat → R} {X : Context} {c : StarClaim}

/-- Why a claimed matrix is right, with the same branches as it has. -/
inductive Argument where
  | impossible (proof : Combination)
  | dominant (k : Nat) (proof : Combination)
  | nondominant (proofs : List Combination)
  | branch (yes no : Argument)

def Exact.margin (n : Nat) (s : Nat → Number) (k : Nat) : Number := s k - sum n fun i => if i = k then 0 else s i

def Exact.dominated (n : Nat) (p s : Nat → Number) (k i j : Nat) : Number :=
  p i * p j + if i = j then margin n s k * (if i = k then -s i else s i) else 0

/-- Also use m² = g² for a magnitude m = |g|. -/
def Context.magnitude (X : Context) (m : Nat × Number) : Context :=
  let zero := .var m.1 * .var m.1 - m.2 * m.2
  ⟨⟨m.1, 2, .nat zero.expand.bottom, zero⟩ :: X.setting, X.interval⟩

/-- Those equations hold, since |g|² = g². -/
theorem Context.Holds.magnitudes (known : X.Holds x) (magnitudes : List (Nat × Number))
    (h : ∀ m ∈ magnitudes, x m.1 = abs (m.2.eval x)) : (magnitudes.foldl Context.magnitude X).Holds x := by
  refine List.foldlRecOn (motive := fun X : Context => X.Holds x) _ _ known fun X known m member => ?_
  refine ⟨List.forall_mem_cons.mpr ⟨⟨?_, ?_⟩, known.1⟩, known.2⟩
  · rw [Number.eval, Semiring.ofNat_eq_natCast]; exact Field.natCast_ne_zero (Number.expand_means x _).1
  · exact AddCommGroup.sub_eq_zero_iff.mpr (show x m.1 * x m.1 = _ from h m member ▸ abs_mul_self _)

namespace StarClaim
def p (c : StarClaim) : Nat → Number := Exact.vector c.above
def q (c : StarClaim) : Number := c.divisor.getD 1

/-- The hypotheses as facts, numbered as in a certificate. -/
def facts (c : StarClaim) : List Fact :=
  (List.range c.n).flatMap (fun i => [⟨(c.q - c.p i) * c.q, false⟩, ⟨(c.q + c.p i) * c.q, false⟩]) ++
  c.magnitudes.flatMap (fun m => [⟨.var m.1, false⟩, ⟨.var m.1 - m.2, false⟩, ⟨.var m.1 + m.2, false⟩]) ++
  c.assumptions.map (·.fact)

/-- What is known of the sizes. -/
def sizeFacts (c : StarClaim) (s : Nat → Number) : List Fact :=
  (List.range (c.n + 1)).map (fun i => ⟨s i, false⟩) ++ (List.range c.n).map fun i => ⟨s c.n - s i, false⟩

/-- The hypotheses say that this divisor is not 0. -/
abbrev Divides (c : StarClaim) (X : Context) (r : Number) : Prop := ∃ listed ∈ 1 :: c.divisors, X.Eq r listed

/-- rows / r = M / q² -/
abbrev Matches (c : StarClaim) (X : Context) (rows : List (List Number)) (r : Number) (M : Nat → Nat → Number) : Prop :=
  c.Divides X r ∧ Every c.n fun i => Every c.n fun j => X.Eq (c.q * c.q * Exact.matrix rows i j) (r * M i j)

def follows (c : StarClaim) (X : Context) (s : Nat → Number) (facts : List Fact) : Argument → Piecewise → Bool
  | .branch first second, .branch test yes no =>
    c.follows X s (facts ++ [test.fact]) first yes && c.follows X s (facts ++ [test.fact.opposite]) second no
  | .impossible proof, _ => X.Proves facts ⟨0, true⟩ proof
  | .dominant k proof, .leaf rows r => k < c.n ∧ X.Proves facts ⟨Exact.margin c.n s k, false⟩ proof ∧
    c.Matches X rows (r.getD 1) (Exact.dominated c.n c.p s k)
  | .nondominant proofs, .leaf rows r =>
    (Every c.n fun k => X.Proves facts ⟨-Exact.margin c.n s k, false⟩ (proofs.getD k [])) ∧
    c.Matches X rows (r.getD 1) fun i j => c.p i * c.p j
  | _, _ => false

abbrev Sizes (c : StarClaim) (X : Context) (s : Nat → Number) (proofs : List Combination) : Prop :=
  c.Divides X c.q ∧ X.Eq (s c.n * s c.n) (c.q * c.q) ∧ (Every c.n fun i => X.Eq (s i * s i) (c.p i * c.p i)) ∧
    Every (c.n + 1) fun i => X.Proves c.facts ⟨s i, false⟩ (proofs.getD i [])

/-- It equals 1 or a listed divisor. -/
theorem divides_sound (known : X.Holds x) (holds : c.Holds x) {r : Number} (h : c.Divides X r) : r.eval x ≠ 0 :=
  have ⟨listed, member, same⟩ := h
  known.eq same ▸ (List.forall_mem_cons (p := (·.eval x ≠ 0))).mpr
    ⟨Field.zero_ne_one.symm, (c.holds_iff.mp holds).2.2.1⟩ listed member

/-- pᵢ = αᵢq -/
theorem p_eq (nonzero : c.q.eval x ≠ 0) (i : Nat) : (c.p i).eval x = c.loadings x i * c.q.eval x := by
  rw [loadings, vector_quotient]; exact (quotient_mul _ nonzero).symm

/-- The facts on a loading are (1 ∓ αᵢ)·q² ≥ 0. -/
theorem facts_hold (holds : c.Holds x) (nonzero : c.q.eval x ≠ 0) : ∀ f ∈ c.facts, f.Holds x := by
  have ⟨bounded, magnitudes, _, assumed⟩ := c.holds_iff.mp holds
  simp only [facts, List.forall_mem_append, List.forall_mem_flatMap, List.forall_mem_map, List.forall_mem_cons,
    List.mem_range]
  refine ⟨⟨fun i hi => ?_, fun m member => ?_⟩, fun t member => t.fact_iff.mpr (assumed t member)⟩
  · have scaled {a b : R} (h : a ≤ b) := OrderedRing.mul_nonneg (gap_nonneg h) (mul_self_nonneg (c.q.eval x))
    have := p_eq nonzero i
    refine ⟨Fact.holds_of_nonneg (le_of_gap (scaled (bounded i hi).2) ?_),
      Fact.holds_of_nonneg (le_of_gap (scaled (bounded i hi).1) ?_), nofun⟩ <;>
    simp only [Number.eval_mul, Number.eval_sub, Number.eval_add, this] <;> grobner
  · have bounds := And.intro (abs_nonneg (m.2.eval x)) (abs_bounds (m.2.eval x))
    rw [← magnitudes m member] at bounds
    exact ⟨Fact.holds_of_nonneg bounds.1, Fact.holds_of_nonneg bounds.2.1, Fact.holds_of_nonneg bounds.2.2, nofun⟩

/-- The sizes are those of the loadings, times one positive number t with the square of q. -/
structure Scaled (c : StarClaim) (x : Nat → R) (s : Nat → Number) (t : R) : Prop where
  nonzero : c.q.eval x ≠ 0
  positive : 0 < t
  square : t * t = c.q.eval x * c.q.eval x
  size : ∀ i < c.n, (s i).eval x = t * abs (c.loadings x i)

variable {s : Nat → Number} {t : R}

/-- Non-negative numbers with equal squares are equal. -/
theorem sizes_sound (known : X.Holds x) (holds : c.Holds x) {proofs : List Combination} (h : c.Sizes X s proofs) :
    c.Scaled x s ((s c.n).eval x) := by
  have ⟨divides, last, squares, signs⟩ := h
  have nonzero := divides_sound known holds divides
  have nonneg (i) (hi : i < c.n + 1) : 0 ≤ (s i).eval x :=
    (proves_sound known (facts_hold holds nonzero) (signs.at hi)).1
  have last : (s c.n).eval x * (s c.n).eval x = c.q.eval x * c.q.eval x := known.eq last
  refine ⟨nonzero, ?_, last, fun i hi => ?_⟩
  · refine (PartialOrder.le_iff_lt_or_eq.mp (nonneg _ (by omega))).resolve_right fun zero => ?_
    rw [← zero, Semiring.zero_mul] at last
    exact (Field.of_mul_eq_zero last.symm).elim nonzero nonzero
  · refine (eq_abs (nonneg i (by omega)) (known.eq (squares.at hi))).trans
      (eq_abs (OrderedRing.mul_nonneg (nonneg _ (by omega)) (abs_nonneg _)) ?_).symm
    have := abs_mul_self (c.loadings x i)
    rw [p_eq nonzero]; grobner

/-- sₙ − sᵢ = t·(1 − |αᵢ|) -/
theorem sizeFacts_hold (holds : c.Holds x) (scaled : c.Scaled x s ((s c.n).eval x)) :
    ∀ f ∈ c.sizeFacts s, f.Holds x := by
  have nonneg := Preorder.le_of_lt scaled.positive
  simp only [sizeFacts, List.forall_mem_append, List.forall_mem_map, List.mem_range, Nat.forall_lt_succ_right]
  refine ⟨⟨fun i hi => Fact.holds_of_nonneg ?_, Fact.holds_of_nonneg nonneg⟩, fun i hi => Fact.holds_of_nonneg ?_⟩
  · rw [scaled.size i hi]; exact OrderedRing.mul_nonneg nonneg (abs_nonneg _)
  · rw [Number.eval_sub, scaled.size i hi]
    exact le_of_gap (OrderedRing.mul_nonneg nonneg (gap_nonneg (abs_le ((c.holds_iff.mp holds).1 i hi)))) (by grobner)

/-- The margin of the sizes is t times that of the loadings. -/
theorem Scaled.margin (scaled : c.Scaled x s t) {k : Nat} (hk : k < c.n) :
    (Exact.margin c.n s k).eval x = t * margin c.n (c.loadings x) k := by
  rw [Exact.margin, Number.eval_sub, eval_sum, scaled.size k hk, Factor.margin,
    sum_congr (g := fun i => t * if i = k then 0 else abs (c.loadings x i)) fun i hi => by
      split; exact (Semiring.mul_zero _).symm; exact scaled.size i hi, sum_mul]
  grobner

/-- Cancel q² and the leaf's own divisor. -/
theorem matches_sound (known : X.Holds x) (holds : c.Holds x) (nonzero : c.q.eval x ≠ 0) {constrained : Bool}
    {rows : List (List Number)} {r : Option Number} {M : Nat → Nat → Number} {C S : Nat → Nat → R}
    (h : c.Matches X rows (r.getD 1) M) (only : OnlySolution constrained c.n C S)
    (scaled : ∀ i < c.n, ∀ j < c.n, (M i j).eval x = c.q.eval x * c.q.eval x * S i j) :
    OnlySolution constrained c.n C ((Piecewise.leaf rows r).eval x) := by
  have same (i) (hi : i < c.n) (j) (hj : j < c.n) : (Piecewise.leaf rows r).eval x i j = S i j := by
    have cleared := known.eq ((h.2.at hi).at hj)
    simp only [Number.eval_mul, scaled i hi j hj] at cleared
    have := Field.mul_inv_cancel nonzero
    have := Field.mul_inv_cancel (divides_sound known holds h.1)
    rw [Piecewise.eval, matrix_quotient, quotient_eq]
    generalize (c.q.eval x)⁻¹ = u, ((r.getD 1).eval x)⁻¹ = v at *
    grobner
  exact ⟨only.1.congr same, fun S' other i hi j hj => (only.2 S' other i hi j hj).trans (same i hi j hj).symm⟩

/-- Follow the branches that the point takes, and apply the star theorem at the leaf. -/
theorem follows_sound (known : X.Holds x) (holds : c.Holds x) (scaled : c.Scaled x s t) (constrained : Bool)
    {facts : List Fact} {argument : Argument} {claimed : Piecewise} (all : ∀ f ∈ facts, f.Holds x)
    (h : c.follows X s facts argument claimed) :
    OnlySolution constrained c.n (star (c.loadings x)) (claimed.eval x) := by
  have bounded := (c.holds_iff.mp holds).1
  have unscale {v : R} (h : 0 ≤ t * v) : 0 ≤ v :=
    (Field.IsOrdered.mul_le_mul_iff_of_pos_left scaled.positive).mp (by rwa [Semiring.mul_zero])
  induction argument generalizing facts claimed with
  | impossible proof =>
    exact absurd ((proves_sound known all (decide_eq_true_iff.mp h)).2 rfl) (Preorder.lt_irrefl _)
  | branch first second ihFirst ihSecond =>
    obtain _ | ⟨test, yes, no⟩ := claimed
    · cases h
    have h := Bool.and_eq_true_iff.mp h
    rw [Piecewise.eval]; split
    next taken => exact ihFirst (holds_append all (test.fact_iff.mpr taken)) h.1
    next fails => exact ihSecond (holds_append all (test.fact.opposite_iff.mpr (mt test.fact_iff.mp fails))) h.2
  | dominant k proof =>
    obtain ⟨rows, r⟩ | _ := claimed
    case branch => cases h
    have ⟨hk, sign, same⟩ := decide_eq_true_iff.mp h
    have wide := unscale (scaled.margin hk ▸ (proves_sound known all sign).1)
    refine matches_sound known holds scaled.nonzero same (star_dominant bounded hk wide) fun i hi j _ => ?_
    have := scaled.square
    simp only [Exact.dominated, dominated, Number.eval_add, Number.eval_mul, apply_ite (Number.eval x),
      Number.eval_neg, Number.eval_zero, p_eq scaled.nonzero, scaled.margin hk, scaled.size i hi]
    split
    · split <;> grobner
    · grobner
  | nondominant proofs =>
    obtain ⟨rows, r⟩ | _ := claimed
    case branch => cases h
    have ⟨signs, same⟩ := decide_eq_true_iff.mp h
    refine matches_sound known holds scaled.nonzero same (star_nondominant bounded fun k hk => ?_) fun i _ j _ => ?_
    · have sign := (proves_sound known all (signs.at hk)).1
      rw [Number.eval_neg, scaled.margin hk, ← Ring.mul_neg] at sign
      exact OrderedAdd.neg_nonneg_iff.mp (unscale sign)
    · simp only [Number.eval_mul, p_eq scaled.nonzero, rankOne]; grobner

/-- The two checks together. -/
theorem cases_sound (known : X.Holds x) (c : StarClaim) (claimed : Piecewise) (s : Nat → Number)
    (proofs : List Combination) (argument : Argument)
    (h : let X := c.magnitudes.foldl Context.magnitude X
      c.Sizes X s proofs ∧ c.follows X s (c.facts ++ c.sizeFacts s) argument claimed)
    (holds : c.Holds x) (constrained : Bool) :
    OnlySolution constrained c.n (star (c.loadings x)) (claimed.eval x) :=
  have known := known.magnitudes _ (c.holds_iff.mp holds).2.1
  have scaled := sizes_sound known holds h.1
  follows_sound known holds scaled constrained
    (List.forall_mem_append.mpr ⟨facts_hold holds scaled.nonzero, sizeFacts_hold holds scaled⟩) h.2
end StarClaim
end Factor

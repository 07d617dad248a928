import Proofs.Dimension
import Proofs.Generic
/-! ## The lower bound for almost all values

A matrix that is the identity at one point can be brought to the identity nearby, a column at a time, because its
pivots are 1 at that point. -/
open Lean.Grind
variable {K : Type} [Field K] {a : Nat → K} {d : Nat}

/-- Subtract multiples of row k, so that column k becomes that of the identity. -/
def eliminated (k : Nat) (N : Nat → Nat → K) (i j : Nat) : K :=
  ((if i = k then 1 else 0) - N i k) * (N k k)⁻¹ * N k j + N i j

theorem IsIdentity.nearFrom {N : (Nat → K) → Nat → Nat → K} (identity : IsIdentity d (N a))
    (regular : ∀ i j, Regular a (N · i j)) (left k : Nat) (total : k + left = d) :
    Near a fun z => (∀ i < d, ∀ j < k, N z i j = if i = j then 1 else 0) → ∀ n, FactorsThrough n (N z) → d ≤ n := by
  induction left generalizing N k with
  | zero => exact .always fun z done n => IsIdentity.le fun i hi j hj => done i hi j (by omega)
  | succ left ih =>
    have inside : k < d := by omega
    have ⟨inverse, pivot⟩ := (regular k k).inv
      (by rw [identity k inside k inside, if_pos rfl]; exact Field.zero_ne_one.symm)
    have next := ih (N := fun z => eliminated k (N z))
      (fun i hi j hj => by
        simp only [eliminated, identity i hi k inside, identity i hi j hj, AddCommGroup.sub_self, Semiring.zero_mul,
          AddCommMonoid.zero_add])
      (fun i j => ((((Regular.const _).sub (regular i k)).mul inverse).mul (regular k j)).add (regular i j))
        (k + 1) (by omega)
    refine (next.and pivot).imp fun z ⟨next, pivot⟩ done n ⟨F, G, linear, short, product⟩ =>
      next (fun i hi j hj => ?_) n ?_
    · by_cases same : j = k
      · rw [eliminated, same, Semiring.mul_assoc, Field.inv_mul_cancel pivot, Semiring.mul_one,
          AddCommGroup.sub_add_cancel]
      · rw [eliminated, done k inside j (by omega), if_neg (Ne.symm same), Semiring.mul_zero, AddCommMonoid.zero_add,
          done i hi j (by omega)]
    · exact ⟨_, G, fun i => (linear k).plus (((if i = k then 1 else 0) - N z i k) * (N z k k)⁻¹) (linear i), short,
        fun i j => by simp only [eliminated, product]⟩

theorem IsIdentity.near {weight : (Nat → K) → List String → K} {X : Matrix K} {prefixes suffixes : List (List String)}
    (identity : IsIdentity d (hankel X prefixes suffixes (weight a))) (regular : ∀ word, Regular a (weight · word)) :
    Near a fun z => ∀ (rival : Automaton K) n, rival.HasStates n → (∀ word, rival.weight word = weight z word) →
      d ≤ n := by
  have entries (i j : Nat) : Regular a fun z => hankel X prefixes suffixes (weight z) i j := by
    clear identity; unfold hankel
    induction X.getD i [] generalizing prefixes with
    | nil => exact .const 0
    | cons c row ih => cases prefixes with
      | nil => exact .const 0
      | cons u prefixes => exact ((Regular.const c).mul (regular _)).add ih
  exact (IsIdentity.nearFrom (N := fun z => hankel X prefixes suffixes (weight z)) identity entries d 0 d.zero_add).imp
    fun z h rival n size same => h nofun n (size.factors same X prefixes suffixes)

/-! ## A quick loop

Lean's kernel evaluates the bare recursor and `casesOn` several times faster than pattern matching, so the inner
loops use those. -/
noncomputable def fold {α β : Type} (f : α → β → β) (start : β) (list : List α) : β := list.rec start fun a _ => f a

def compiledFold {α β : Type} (f : α → β → β) (start : β) (list : List α) : β := list.foldr f start

/-- The compiler cannot run a recursor, and uses this in its place. -/
@[csimp] theorem fold_eq_compiled : @fold = @compiledFold := by
  funext α β f start list
  induction list with
  | nil => rfl
  | cons a list ih => exact congrArg (f a) ih

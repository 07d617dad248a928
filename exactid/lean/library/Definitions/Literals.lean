import Lean
/-- `ints% "1 -2 3"` is the list [1, -2, 3]. Lean reads it many times faster. -/
elab "ints%" text:str : term => do
  let int := Lean.mkConst ``Int
  (text.getString.splitOn " ").foldrM (init := .app (.const ``List.nil [0]) int) fun word rest => do
    let some z := word.toInt? | throwError "not an integer: {word}"
    return Lean.mkApp3 (.const ``List.cons [0]) int (match z with
      | .ofNat n => .app (.const ``Int.ofNat []) (Lean.mkRawNatLit n)
      | .negSucc n => .app (.const ``Int.negSucc []) (Lean.mkRawNatLit n)) rest

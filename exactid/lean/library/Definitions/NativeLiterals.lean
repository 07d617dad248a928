/-- `ints% "1 -2 3"` is the list [1, -2, 3]. Lean compiles it many times faster. -/
@[noinline] def readIntegers (text : String) : List Int := (text.splitOn " ").map String.toInt!
prefix:max "ints%" => readIntegers

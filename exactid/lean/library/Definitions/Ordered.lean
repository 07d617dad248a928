/-- An ordered field, such as the real numbers. -/
class abbrev OrderedField (R : Type) :=
  Lean.Grind.Field R, LE R, LT R, Std.LawfulOrderLT R, Std.IsLinearOrder R, Lean.Grind.OrderedRing R

"""Read a SymPy expression by walking its tree. SymPy itself computes nothing."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import sympy
from flint import fmpq

from exactid.fields.algebraic import IMAGINARY_UNIT, indexed_root
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.fields.limits import LONG_BITS, MAX_NESTING, shorten
from exactid.fields.rationals import rational
from exactid.inputs.bounded import FUNCTIONS, PI, Arithmetic, Finite, Value, finite, short_sum, transcendental
from exactid.inputs.floats import exact_value, from_sympy


def symbols_in(entries: Iterable[Any]) -> set[Any]:
    return {symbol for entry in entries if isinstance(entry, sympy.Basic) for symbol in entry.free_symbols}


class SymbolicReader(Arithmetic):
    """Reads the expressions of one model, and each distinct part of them once."""

    def __init__(self, parameters: Callable[[], Field]) -> None:
        super().__init__()
        self.parameters = parameters
        self.seen: dict[Any, Value] = {sympy.pi: PI, sympy.I: IMAGINARY_UNIT}

    def read(self, expression: Any) -> Finite:
        self.work = 0
        value = self._short_sum(expression.args) if expression.is_Add else None
        return finite(self._value(expression, 3 * MAX_NESTING)) if value is None else value

    def read_angle(self, expression: Any) -> Value:
        """As `read`, but the value may hold π."""
        return self._value(expression, 3 * MAX_NESTING)

    def _short_sum(self, arguments: Sequence[Any]) -> Finite | None:
        """Most entries are like 1/4 + 3*sqrt(2)/4, and are read three times as fast here. None for others."""
        terms: list[tuple[int, int, Finite | None]] = []
        for term in arguments:
            factor: Any = None
            if term.is_Mul and len(term.args) == 2:
                term, node = term.args
                factor = self.seen.get(node)
                if not isinstance(factor, Number) or not (node.is_Symbol or not factor.field.parameters):
                    return None
            if not term.is_Rational or (abs(term.p) | term.q).bit_length() * len(arguments) > LONG_BITS:
                return None
            terms.append((term.p, term.q, factor))
        return short_sum(terms)

    def _value(self, node: Any, depth: int) -> Value:
        if node.is_Rational:
            return self._charge(fmpq(node.p, node.q))
        if not depth:
            raise InputError("it is nested too deeply; write it more simply")
        if node not in self.seen:
            self.seen[node] = self._compute(node, depth - 1)
        return self.seen[node]

    def _compute(self, node: Any, depth: int) -> Value:
        name = type(node).__name__
        if node.is_Add:
            return self.total([self._value(term, depth) for term in node.args])
        if node.is_Mul:
            return self.product_of([self._value(factor, depth) for factor in node.args])
        if node.is_Pow:
            return self.power(self._value(node.base, depth), self._value(node.exp, depth))
        if isinstance(node, sympy.Symbol):
            if node.is_extended_real is False or not node.is_commutative:
                raise InputError(f"parameters are real, and {node} is not; write it as a + b*I")
            return self.parameters().parameter(node.name)
        if node.is_Float:
            return rational(exact_value(from_sympy(node)))
        if name in FUNCTIONS and not isinstance(node, sympy.core.function.AppliedUndef):
            return self.call(name, self._value(node.args[0], depth))
        if isinstance(node, sympy.CRootOf):
            return indexed_root(tuple(int(c) for c in reversed(node.poly.all_coeffs())), node.index)
        if isinstance(node, sympy.AlgebraicNumber):
            return self._value(node.as_expr(), depth)
        if isinstance(node, sympy.UnevaluatedExpr):
            return self._value(node.args[0], depth)
        if node in (sympy.GoldenRatio, sympy.TribonacciConstant):
            return self._value(node.expand(func=True), depth)
        if node in (sympy.nan, sympy.oo, -sympy.oo, sympy.zoo):
            raise InputError("it is not a finite number")
        if isinstance(node, sympy.NumberSymbol | sympy.Function):
            raise transcendental(shorten(str(node)) if node.is_Atom else f"a value of {name}")
        raise InputError(f"a SymPy {name} is not a number or a rational function of symbols")

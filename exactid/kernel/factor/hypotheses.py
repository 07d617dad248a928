"""The hypotheses of a claim about a covariance matrix with parameters: magnitudes and inequalities."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.factor.inequality import Fact, above_and_below, quotient_fact, read_polynomial
from exactid.kernel.matrix import Matrix, ring_variables
from exactid.kernel.reading import matrices_in, read_flag, read_index, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_number
from exactid.kernel.terms import EXPONENT_BITS, ONE, Terms
from exactid.kernel.theorem import require


def occurs_in(variable: Matrix, matrix: Matrix, power: int = 1) -> bool:
    """Whether a term has at least this power of the variable."""
    (unit,) = variable.rows[0]
    field, least = unit * ((1 << EXPONENT_BITS) - 1), unit * power
    return any(key & field >= least for row in (*matrix.rows, matrix.divisor) for key in row)


def with_power_replaced(matrix: Matrix, variable: Matrix, power: int, value: Matrix) -> Matrix:
    """A matrix of polynomials with a polynomial in the place of a power of a variable, by Horner's rule."""
    if not occurs_in(variable, matrix, power):
        return matrix
    (unit,) = variable.rows[0]
    shift, field = unit.bit_length() - 1, unit * ((1 << EXPONENT_BITS) - 1)
    parts: dict[int, list[Terms]] = {}
    for i, row in enumerate(matrix.rows):
        for key, coefficient in row.items():
            times = ((key & field) >> shift) // power
            if times not in parts:
                parts[times] = [{} for _ in matrix.rows]
            parts[times][i][key - times * power * unit] = coefficient
    total = Matrix(matrix.ring, matrix.width, parts[max(parts)], matrix.denominators)
    for times in reversed(range(max(parts))):
        total = total.times(value)
        if times in parts:
            total += Matrix(matrix.ring, matrix.width, parts[times], matrix.denominators)
    return total


class ParametricClaim:
    """A claim's hypotheses, as `facts` and in `words`. They begin with those that its model brings.

    A magnitude is a parameter m that stands for |g|. It is defined once, from the free parameters and
    earlier magnitudes, so any values of the free parameters give every magnitude exactly one value.
    """

    def __init__(
        self, claim: dict[str, Any], ring: Ring, facts: Sequence[Fact] = (), words: Sequence[str] = ()
    ) -> None:
        require(not ring.imaginary, "this claim needs a real field")
        self.ring, self.facts, self.words = ring, list(facts), list(words)
        self.conditions = list(facts)  # the facts that do not hold by definition
        self.model_parts = [read_matrix(data, ring, "a matrix") for data in matrices_in(claim["models"])]
        self.variables, self.magnitudes = ring_variables(ring), dict[int, Matrix]()
        self.relations: list[tuple[Matrix, int, Matrix]] = []  # a variable, a power, and what that equals
        for item in read_list(claim["magnitudes"], "the list of magnitudes"):
            self.read_magnitude(read_object(item, "a magnitude", "parameter of"))
        for item in read_list(claim["assumptions"], "the list of assumptions"):
            fact, text, _ = self.read_inequality(item)
            self.facts.append(fact)
            self.conditions.append(fact)
            self.words.append(text)
        divisors = [above_and_below(read_matrix(data, ring, "a matrix"))[1] for data in matrices_in(claim)]
        self.divisors = [divisor for divisor in divisors if divisor.rows != [ONE]]
        for divisor in self.divisors:
            self.require_nonzero(divisor)

    def read_magnitude(self, item: dict[str, Any]) -> None:
        place = read_index(item["parameter"], "a magnitude's parameter", len(self.variables))
        variable, value = self.variables[place], read_polynomial(item["of"], self.ring, "a magnitude")
        require(place not in self.magnitudes, "a magnitude is defined twice")
        self.magnitudes[place] = value
        used = any(occurs_in(variable, other) for other in self.magnitudes.values())
        require(not used, "a magnitude is used before it is defined")
        require(
            not any(occurs_in(variable, part) for part in self.model_parts), "a magnitude occurs in the model"
        )
        self.facts += [Fact(variable), Fact(variable - value), Fact(variable + value)]
        self.relations.insert(0, (variable, 2, value @ value))
        self.words.append(f"{spell_number(variable)} = abs({spell_number(value)})")

    def as_fact(self, value: Matrix, strict: bool) -> Fact:
        return quotient_fact(value, strict)

    def read_inequality(self, data: Any) -> tuple[Fact, str, str]:
        """The inequality, and the words for it and for its opposite."""
        read_object(data, "an inequality", "value strict")
        value = read_matrix(data["value"], self.ring, "an inequality", 1, 1)
        strict, text = read_flag(data["strict"], "strict"), spell_number(value)
        holds, fails = (">", "<=") if strict else (">=", "<")
        return self.as_fact(value, strict), f"{text} {holds} 0", f"{text} {fails} 0"

    def require_nonzero(self, divisor: Matrix) -> None:
        """A polynomial that is not 0 for any choice of m = ±g is 0 only on a set with no interior."""
        branches = [divisor]
        for place, value in reversed(self.magnitudes.items()):
            variable = self.variables[place]
            if any(occurs_in(variable, branch) for branch in branches):
                signed = value, -value
                branches = [with_power_replaced(b, variable, 1, g) for b in branches for g in signed]
        require(
            all(branch.is_nonzero() for branch in branches),
            "a divisor is identically 0 once each magnitude is plus or minus its polynomial",
        )

    def vanishes(self, matrix: Matrix) -> bool:
        """Whether the numerators are 0 by the `relations`, such as m² = g² for each magnitude m = |g|."""
        numerators = above_and_below(matrix)[0]
        for i in range(matrix.height):
            row = numerators.take([i])
            for variable, power, value in self.relations if matrix.rows[i] else ():
                row = with_power_replaced(row, variable, power, value)
            if not row.is_zero():
                return False
        return True

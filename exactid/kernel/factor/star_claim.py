"""What a claim about a star with parameters is made of: magnitudes, assumptions and a tree of matrices."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.factor.inequality import Fact, above_and_below, quotient_fact, read_polynomial
from exactid.kernel.matrix import Matrix, ring_variables, stack
from exactid.kernel.reading import matrices_in, read_flag, read_index, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_number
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
    parts: dict[int, list[Terms]] = {}
    for i, row in enumerate(matrix.rows):
        for key, coefficient in row.items():
            times = key // unit % (1 << EXPONENT_BITS) // power
            if times not in parts:
                parts[times] = [{} for _ in matrix.rows]
            parts[times][i][key - times * power * unit] = coefficient
    total = Matrix(matrix.ring, matrix.width, parts[max(parts)], matrix.denominators)
    for times in reversed(range(max(parts))):
        total = total.times(value)
        if times in parts:
            total += Matrix(matrix.ring, matrix.width, parts[times], matrix.denominators)
    return total


class StarClaim:
    """A claim's star, with its hypotheses as `facts` and in `words`.

    A magnitude is a parameter m that stands for |g|. It is defined once, from the free parameters and
    earlier magnitudes, so any values of the free parameters give every magnitude exactly one value.
    """

    def __init__(self, claim: dict[str, Any], ring: Ring) -> None:
        require(not ring.imaginary, "this claim needs a real field")
        (model,) = read_list(claim["models"], "the list of models", 1)
        require(isinstance(model, dict) and model.get("type") == "star", "the model is not a star")
        self.ring, self.size = ring, read_gaussian(model, ring).size
        self.alpha = read_matrix(model["alpha"], ring, "alpha")
        column, one = self.alpha.transposed(), Matrix.constant(ring, 1)
        loadings = [column.take([i]) for i in range(self.size)]
        self.facts = [quotient_fact(one + side) for x in loadings for side in (-x, x)]
        self.conditions = self.facts.copy()  # the facts that do not hold by definition
        self.words = ["the loadings of model 1 are from -1 to 1"]
        self.variables, self.magnitudes = ring_variables(ring), dict[int, Matrix]()
        for item in read_list(claim["magnitudes"], "the list of magnitudes"):
            self.read_magnitude(read_object(item, "a magnitude", "parameter of"))
        for item in read_list(claim["assumptions"], "the list of assumptions"):
            fact, words, _ = self.read_inequality(item)
            self.facts.append(fact)
            self.conditions.append(fact)
            self.words.append(words)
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
        require(not occurs_in(variable, self.alpha), "a magnitude occurs in the model")
        self.facts += [Fact(variable), Fact(variable - value), Fact(variable + value)]
        self.words.append(f"{spell_number(variable)} = abs({spell_number(value)})")

    def read_inequality(self, data: Any) -> tuple[Fact, str, str]:
        """The inequality, and the words for it and for its opposite."""
        read_object(data, "an inequality", "value strict")
        value = read_matrix(data["value"], self.ring, "an inequality", 1, 1)
        strict, text = read_flag(data["strict"], "strict"), spell_number(value)
        holds, fails = (">", "<=") if strict else (">=", "<")
        return quotient_fact(value, strict), f"{text} {holds} 0", f"{text} {fails} 0"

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
        """Whether a matrix of polynomials is 0 once m² is replaced by g² for each magnitude m = |g|."""
        squares = [(self.variables[place], g @ g) for place, g in reversed(self.magnitudes.items())]
        for i in range(matrix.height):
            row = matrix.take([i])
            for variable, square in squares:
                row = with_power_replaced(row, variable, 2, square)
            if not row.is_zero():
                return False
        return True

    def leaves(
        self, tree: Any, path: Sequence[Fact] = (), words: Sequence[str] = ()
    ) -> Iterator[tuple[Matrix, Sequence[Fact], Sequence[str]]]:
        """Each matrix of a decision tree, with the inequalities on the way to it. Every point reaches one."""
        if isinstance(tree, dict) and "if" in tree:
            read_object(tree, "a branching", "if then else")
            fact, holds, fails = self.read_inequality(tree["if"])
            yield from self.leaves(tree["then"], [*path, fact], [*words, holds])
            yield from self.leaves(tree["else"], [*path, fact.negated()], [*words, fails])
        else:
            data = read_object(tree, "a case", "sigma_t")["sigma_t"]
            yield read_matrix(data, self.ring, "sigma_t", self.size, self.size), path, words


class StarPoint:
    """Rational values of the parameters that are not magnitudes."""

    def __init__(self, star: StarClaim, values: Sequence[Fraction]) -> None:
        self.star, self.constants = star, star.ring.constants()
        free = [place for place in range(len(star.variables)) if place not in star.magnitudes]
        given = dict(zip(free, read_list(values, "the point", len(free)), strict=True))
        self.words = ", ".join(
            f"{spell_number(star.variables[k])} = {spell_fraction(given[k])}" for k in free
        )
        self.values = [given.get(place, Fraction(0)) for place in range(len(star.variables))]
        self.signed: list[tuple[Matrix, Matrix]] = []  # each magnitude with ±g, the last one first
        for place, value in star.magnitudes.items():
            self.signed.insert(0, (star.variables[place], value if self.of(value).sign() >= 0 else -value))

    def of(self, polynomials: Matrix) -> Matrix:
        """The value at this point of a matrix with no divisor."""
        for variable, value in self.signed:
            polynomials = with_power_replaced(polynomials, variable, 1, value)
        return polynomials.at(self.values, self.constants)

    def meets(self, facts: Sequence[Fact]) -> bool:
        values = self.of(stack([fact.value for fact in facts])) if facts else Matrix(self.constants, 1, [])
        signs = zip(map(self.constants.sign, values.rows), facts, strict=True)
        return all(sign > 0 if fact.strict else sign >= 0 for sign, fact in signs)

    def is_admissible(self) -> bool:
        """Whether the claim speaks of this point."""
        return self.meets(self.star.conditions) and all(
            self.of(divisor).sign() for divisor in self.star.divisors
        )

"""What a claim about a star with parameters is made of: magnitudes, assumptions and a tree of matrices."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.factor.hypotheses import ParametricClaim, with_power_replaced
from exactid.kernel.factor.inequality import Fact, quotient_fact
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_number
from exactid.kernel.theorem import require


class StarClaim(ParametricClaim):
    """A claim's star, whose loadings are from −1 to 1."""

    def __init__(self, claim: dict[str, Any], ring: Ring) -> None:
        (model,) = read_list(claim["models"], "the list of models", 1)
        require(isinstance(model, dict) and model.get("type") == "star", "the model is not a star")
        self.size, self.alpha = read_gaussian(model, ring).size, read_matrix(model["alpha"], ring, "alpha")
        column, one = self.alpha.transposed(), Matrix.constant(ring, 1)
        loadings = [column.take([i]) for i in range(self.size)]
        facts = [quotient_fact(one + side) for x in loadings for side in (-x, x)]
        super().__init__(claim, ring, facts, ["the loadings of model 1 are from -1 to 1"])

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

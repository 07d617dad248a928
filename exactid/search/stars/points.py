"""Rational points that meet inequalities with absolute values, by choosing the sign inside each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from exactid.fields.field import Field, Number
from exactid.fields.polynomials import composed, occurs
from exactid.search.parametric.region import Region
from exactid.search.stars.refutation import Known

MOST_SIGN_CHOICES = 32


class Signs:
    """One choice of m = g or m = −g for each magnitude. They are keyed by place, inner ones first."""

    def __init__(self, field: Field, magnitudes: Mapping[int, Number], signs: Sequence[int]) -> None:
        self.field = field
        self.values: dict[int, Number] = {}
        for (place, value), sign in zip(magnitudes.items(), signs, strict=True):
            self.values[place] = self.plain(field.number(value) * sign)

    def plain(self, polynomial: Number) -> Number:
        """Without its magnitudes."""
        for place, value in self.values.items():
            if occurs(polynomial, place):
                polynomial = composed(polynomial, place, value)
        return polynomial

    def gaps(self) -> list[Number]:
        """Each ±g − m, which is not negative exactly where that sign holds."""
        names = self.field.parameters
        return [value - self.field.parameter(names[place]) for place, value in self.values.items()]

    def region(self, facts: Sequence[Known], nonzero: Sequence[Number]) -> Region:
        """Where these signs and the facts hold, and some polynomials are not 0."""
        weak, strict = ([self.plain(x) for x, kind in facts if kind == wanted] for wanted in (False, True))
        return Region(self.field, [*self.values.values(), *weak], strict, map(self.plain, nonzero))


def sign_choices(field: Field, magnitudes: Mapping[int, Number]) -> Iterator[Signs]:
    """No sign negative, then each alone, then all, and then some others."""
    count = len(magnitudes)
    single = (tuple(-1 if i == k else 1 for i in range(count)) for k in range(-1, count))
    others = islice(product((-1, 1), repeat=count), MOST_SIGN_CHOICES)
    return (Signs(field, magnitudes, signs) for signs in dict.fromkeys([*single, *others]))

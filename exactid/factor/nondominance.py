"""How likely clusters with independent loadings, uniform from −1 to 1, are to be non-dominant."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import count
from math import prod
from typing import Any

from flint import arb, fmpq, fmpz

from exactid.display.document import Document, Formula, Heading, Line, Table
from exactid.display.shown import Shown
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Number
from exactid.fields.precision import working_precision
from exactid.inputs.containers import describe
from exactid.inputs.lift import lift_number
from exactid.inputs.names import as_count

MAX_OBSERVED = 1_000_000
MAX_CLUSTERS = 10**18


def nondominance_probability(sizes: Any) -> Any:
    """The exact probability that every cluster is non-dominant, given one size or a list of sizes.

    It is integrated exactly, and comes to the product of 1 − 1/(n − 1)! over the sizes n.

    >>> import exactid as ex
    >>> ex.nondominance_probability(4), ex.nondominance_probability([3, 4, 5])
    (5/6, 115/288)
    """
    return RATIONALS.number(all_non_dominant(read_sizes(sizes))).sympy()


def cluster_conditions(sizes: Any, probability: Any) -> ClusterConditions:
    """Conditions (14) and (15) of Hasan, Wei and Moharrer (2020), corrected, for this wanted probability.

    >>> import exactid as ex
    >>> conditions = ex.cluster_conditions([3, 6], "1/2")
    >>> conditions.necessary, conditions.sufficient, conditions.holds, conditions.probability
    (True, False, False, 119/240)
    """
    return ClusterConditions(read_sizes(sizes), read_probability(probability))


def smallest_cluster_size(clusters: int, probability: Any) -> int:
    """The least n at which this many clusters of size n are all non-dominant with at least this probability.

    >>> import exactid as ex
    >>> ex.smallest_cluster_size(10, 0.99)
    8
    """
    number, wanted = as_count(clusters, "clusters", MAX_CLUSTERS, least=1), read_probability(probability)
    if wanted == 1:
        raise InputError("probability is 1, which no size reaches; give one below 1")

    def enough(size: int) -> bool:
        return power_reaches(1 - dominance_probability(size), number, wanted)

    limit = next(1 << doublings for doublings in count() if enough(1 << doublings))
    return 1 + bisect_left(range(1, limit), True, key=enough)


def dominance_probability(size: int) -> fmpq:
    """Let Fₖ(t) be the probability that k uniform magnitudes add up to less than t, for t from 0 to 1.

    F₀ = 1, and conditioning on the last magnitude u gives Fₖ(t) = ∫ Fₖ₋₁(t − u) du = ∫ Fₖ₋₁, from 0 to t.
    A given loading dominates with probability ∫ Fₙ₋₁ from 0 to 1, and no two loadings dominate at once.
    Integration number k turns t^(k − 1) into t^k/k, so n of them divide by the rising product 1·2·…·n.
    """
    return fmpq(size, fmpz(1).rising(size))


def all_non_dominant(sizes: Counter[int]) -> fmpq:
    return prod(
        ((1 - dominance_probability(size)) ** number for size, number in sizes.items()), start=fmpq(1)
    )


def power_reaches(base: fmpq, exponent: int, wanted: Number) -> bool:
    """Whether base^exponent ≥ wanted. Rigorous enclosures settle it, until the power itself is as short."""
    if not base or not wanted:
        return not wanted
    bits = 64
    while bits < exponent * base.q.bit_length():
        with working_precision(bits):
            power, target = arb(base) ** exponent, wanted.ball(bits)
            if power > target or power < target:
                return bool(power > target)
        bits *= 4
    return RATIONALS.number(base**exponent) >= wanted


def read_sizes(sizes: Any) -> Counter[int]:
    """How many clusters have each size."""
    if (
        not isinstance(sizes, Iterable)
        or isinstance(sizes, str | bytes | Mapping | Set)
        or not getattr(sizes, "ndim", 1)
    ):
        return Counter([as_count(sizes, "sizes", MAX_OBSERVED, least=1)])
    found, total = Counter[int](), 0
    for i, item in enumerate(sizes):
        size = as_count(item, f"sizes entry {i}", MAX_OBSERVED, least=1)
        found[size] += 1
        if (total := total + size) > MAX_OBSERVED:
            raise InputError(f"the sizes add up to more than {MAX_OBSERVED:,}, which is the limit")
    if not found:
        raise InputError("sizes is empty; give the size of at least one cluster")
    return found


def read_probability(value: Any) -> Number:
    number = lift_number(value, "probability").constant()
    if number is None or number.imag or not 0 <= number <= 1:
        raise InputError(f"probability is {describe(value)}; give a number from 0 to 1")
    return number


class ClusterConditions(Shown):
    """Whether the `necessary` (14) and the `sufficient` (15) are met, and whether the aim itself `holds`.

    With m clusters, fᵢ = (nᵢ − 1)! and the wanted probability δ, each says f ≥ 1/(1 − δ^(1/m)): the first of
    the mean of the fᵢ, and the second of the least. That is (1 − 1/f)^m ≥ δ, which needs no root.
    """

    def __init__(self, sizes: Counter[int], wanted: Number) -> None:
        self._clusters, self._wanted = sizes.total(), wanted
        odds = {size: 1 / dominance_probability(size) for size in sizes}
        self._mean = sum((odds[size] * number for size, number in sizes.items()), fmpq()) / self._clusters
        self._least = odds[min(sizes)]
        self._probability = RATIONALS.number(all_non_dominant(sizes))
        self.necessary = power_reaches(1 - 1 / self._mean, self._clusters, wanted)
        """Whether the necessary condition is met."""
        self.sufficient = power_reaches(1 - 1 / self._least, self._clusters, wanted)
        """Whether the sufficient condition is met."""
        self.holds = self._probability >= wanted
        """Whether all clusters are non-dominant with at least the wanted probability."""

    @property
    def probability(self) -> Any:
        """That every cluster is non-dominant."""
        return self._probability.sympy()

    def _document(self) -> Document:
        answer = {True: "yes", False: "no"}
        mean = Formula("mean of (nᵢ − 1)!", r"\tfrac{1}{m} \sum_i (n_i - 1)!")
        least = Formula("least (nᵢ − 1)!", r"(n_{\min} - 1)!")
        return [
            Heading(f"The wanted probability is {'reached' if self.holds else 'not reached'}"),
            Line(
                "All clusters are non-dominant with probability ",
                self._probability,
                "; wanted is δ = ",
                self._wanted,
                ".",
            ),
            Table(
                ["Condition", "f", "Value", Formula("f ≥ 1/(1 − δ^(1/m))", r"f \ge 1/(1 - \delta^{1/m})")],
                [
                    ["(14), necessary", mean, RATIONALS.number(self._mean), answer[self.necessary]],
                    ["(15), sufficient", least, RATIONALS.number(self._least), answer[self.sufficient]],
                ],
            ),
        ]

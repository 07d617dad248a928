"""Find the star or the tree in a matrix with parameters."""

from math import isqrt, prod
from typing import NamedTuple

from exactid.fields.field import Field, Number
from exactid.search.stars.prover import factorization
from exactid.search.stars.shapes import Rows


class Clusters(NamedTuple):
    """Off its diagonal, Σᵢⱼ is αᵢΨₖₘαⱼ for i in group k and j in group m."""

    groups: list[list[int]]
    loadings: list[Number]
    core: Rows


def ratio_of_rows(sigma: Rows, i: int, j: int) -> Number | None:
    """Row i over row j, outside the columns i and j, if they are proportional."""
    pairs = [(x, y) for k, (x, y) in enumerate(zip(sigma[i], sigma[j], strict=True)) if k not in (i, j)]
    ratio = next((x / y for x, y in pairs if y), None)
    if ratio is None:
        # Two variables that are tied only to each other are a cluster.
        return sigma[i][j] if sigma[i][j] and not any(x for x, _ in pairs) else None
    return ratio if all(x == ratio * y for x, y in pairs) and (ratio or not sigma[i][j]) else None


def square_root(number: Number) -> Number | None:
    """A rational function with this square."""
    constant, found = factorization(number.numerator() * number.denominator())
    whole = constant.numerator * constant.denominator
    if whole <= 0 or isqrt(whole) ** 2 != whole or any(count % 2 for _, count in found):
        return None
    root = prod((x ** (count // 2) for x, count in found), start=number.field.number(isqrt(whole)))
    return root / constant.denominator / number.denominator()


def find_clusters(field: Field, sigma: Rows) -> Clusters | None:
    """The variables whose rows are proportional, with a 1 on the diagonal of Ψ wherever that can be."""
    size, groups, alpha = len(sigma), list[list[int]](), [field.one] * len(sigma)
    for i in sorted(range(size), key=lambda i: not any(sigma[i][:i] + sigma[i][i + 1 :])):
        for group in groups:
            if (ratio := ratio_of_rows(sigma, i, group[0])) is not None:
                group.append(i)
                alpha[i] = ratio
                break
        else:
            groups.append([i])
    diagonal = []
    for first, *rest in groups:
        other = next((i for i in rest if alpha[i]), None)
        variance = sigma[first][first] if other is None else sigma[first][other] / alpha[other]
        scale = square_root(variance)
        if scale is None:
            scale = field.one
            for i in rest:
                scale *= (alpha[i] * scale).denominator()
        for i in first, *rest:
            alpha[i] *= scale
        diagonal.append(variance / scale**2)
    heads = [group[0] for group in groups]
    core = [
        [diagonal[k] if i == j else sigma[i][j] / (alpha[i] * alpha[j]) for j in heads]
        for k, i in enumerate(heads)
    ]
    owner = {i: k for k, group in enumerate(groups) for i in group}
    pairs = ((i, j) for i in range(size) for j in range(i))
    if len(groups) == size or any(
        sigma[i][j] != alpha[i] * core[owner[i]][owner[j]] * alpha[j] for i, j in pairs
    ):
        return None
    # A pole that Σ does not have would leave out some of its values.
    poles = prod((x.denominator() for row in sigma for x in row if x.below is not None), start=field.one)
    own = (x.denominator() for x in (*alpha, *(x for row in core for x in row)) if x.below is not None)
    if any(poles.real % factor.real for below in own for factor, _ in factorization(below)[1]):
        return None
    return Clusters([sorted(group) for group in groups], alpha, core)

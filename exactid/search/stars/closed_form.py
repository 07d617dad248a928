"""The optimum of a star or a latent tree by formula, with its witness. No square root is taken.

Off its diagonal Σ is FᵀΨF, where row k of F holds the loadings of cluster k. A star is one cluster. In a
cluster, a₁ is the largest absolute loading and δ is a₁ less all the others.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from exactid.fields import linear
from exactid.fields.field import Field, Number
from exactid.kernel import views
from exactid.kernel.factor.gaussian import Gaussian
from exactid.kernel.matrix import Matrix, stack
from exactid.models.star import margin
from exactid.search.splits import Proposal, Structure

Vector = dict[int, Number]
Square = tuple[Number | int, Vector]  # a weight w and a row v, which stand for w·vᵀv
ANCHOR = -1  # the place of a loading that is added to a cluster


class Solution(NamedTuple):
    """Σt = FᵀΨF + diag(correction).

    With the latent variables y = Fx placed before x, the form of Σt is yᵀ·rest·y plus the `squares`. That
    identity holds for all (y, x) up to 2(y − Fx)ᵀ·multiplier·(y, x). If Σt is optimal, it has the rank of
    `latent`, in the clusters that have loadings, plus `added_rank`.
    """

    correction: Vector
    rest: Matrix
    squares: list[Square]
    multiplier: dict[int, Vector]
    latent: Matrix
    added_rank: int


def closed_form(field: Field, given: Gaussian) -> Proposal | None:
    """The optimum of MTFA, and of CMTFA if d ≥ 0, if a formula gives it."""
    form = as_star(field, given.core) if given.plain else given
    if form is None or (found := solve_clusters(field, form)) is None:
        return None
    solution, dual = found
    if proposal := feasible_split(field, form, solution, given.plain):
        proposal.witness["dual"] = with_idle(field, form, spell_squares(field, dual, form.size))
    return proposal


def with_idle(field: Field, form: Gaussian, dual: dict[str, Matrix]) -> dict[str, Matrix]:
    """A variable with no loading has a zero row in Σt, so any unit vector serves as its row of T."""
    if not (idle := set(range(form.size)).difference(*views.supports(form.loadings))):
        return dual
    more = spell_squares(field, [(1, dict.fromkeys(sorted(idle), field.one))], form.size)
    return {key: stack([dual[key], more[key]]) for key in dual}


def dominant_form(field: Field, matrix: Matrix) -> dict[str, Any] | None:
    """The kernel's proof that a symmetric matrix is semidefinite, or None if it is not."""
    # A star needs no floats, and so does not wait for NumPy to load.
    from exactid.search.semidefinite.definite import prove_semidefinite

    found = prove_semidefinite(field, matrix)
    return None if isinstance(found, list) else found


def as_star(field: Field, sigma: Matrix) -> Gaussian | None:
    """Σ as c·βᵀβ plus a diagonal, with c > 0. The loadings β√c need not lie in the field."""
    linked = [
        i for i, row in enumerate(sigma.rows) if len(row) > field.degree or views.support(sigma, i) - {i}
    ]
    scale, beta = field.one, {}
    if linked:
        first, second, *others = linked
        scale = abs(field.scalar(sigma, first, second))
        if others:
            across = field.scalar(sigma, second, others[0])
            scale = (
                across and field.scalar(sigma, first, second) * field.scalar(sigma, first, others[0]) / across
            )
        if scale <= 0 or (others[1:] and breaks_tetrad(field, sigma, linked[:4])):
            return None
        beta = {j: entry / scale for j, entry in field.entries(sigma.take([first]))[0].items()}
        beta[first] = field.one
    core, loadings = field.matrix([[scale]]), field.sparse([beta], sigma.width)
    bare = Gaussian(core, loadings, Matrix.constant(field.ring, 0, sigma.width))
    star = Gaussian(core, loadings, sigma.diagonal() - bare.variances)
    return star if star.dense.equals(sigma) else None


def breaks_tetrad(field: Field, sigma: Matrix, variables: list[int]) -> bool:
    """Spearman's test on four variables, which tells almost every matrix from a star's at once."""
    i, j, k, m = variables
    pairings = [((i, j), (k, m)), ((i, k), (j, m)), ((i, m), (j, k))]
    first, *others = (field.scalar(sigma, *one) * field.scalar(sigma, *two) for one, two in pairings)
    return any(product != first for product in others)


def solve_clusters(field: Field, form: Gaussian) -> tuple[Solution, list[Square]] | None:
    """The optimum, and the squares whose sum is its dual Y."""
    clusters = field.entries(form.loadings)
    margins = [margin(field, cluster.values()) for cluster in clusters]
    dominant = [k for k, delta in enumerate(margins) if delta > 0]
    if not dominant:
        dual = [square for cluster in clusters if cluster for square in polygon(cluster)]
        return Solution({}, form.core, [], {}, form.core, 0), dual
    totals = [sum(map(abs, cluster.values()), field.zero) for cluster in clusters if clusters[1:]]
    for k in sorted(dominant, key=margins.__getitem__, reverse=True):
        if found := solve_dominant(field, form.core, clusters, k, margins, totals):
            return found
    return None


def polygon(loadings: Vector) -> list[Square]:
    """Y with a unit diagonal and Yα = 0, for non-dominant α: the sides aᵢ close up into a polygon.

    p and q are orthogonal to α and are ±1 except at the largest loading, where p is beyond 1 and q within.
    """
    sizes = {i: abs(x) for i, x in loadings.items()}
    field = next(iter(sizes.values())).field
    # FLINT's own fractions compare several times faster.
    keys: dict[int, Any] = (
        {i: x.real.leading_coefficient() for i, x in sizes.items()} if field.is_rational else sizes
    )
    top, *others = sorted(sizes, key=keys.__getitem__, reverse=True)
    even, odd = (sum((sizes[i] for i in others[start::2]), field.zero) for start in (0, 1))
    signs = {i: field.one if loadings[i].sign() >= 0 else -field.one for i in others}
    turned = {i: -signs[i] for i in others[1::2]}
    p, q = (
        {top: -total / loadings[top] if loadings[top] else field.one, **tail}
        for total, tail in [(even + odd, signs), (even - odd, signs | turned)]
    )
    if p[top] ** 2 == 1:
        return [(1, p)]
    share = (1 - q[top] ** 2) / (p[top] ** 2 - q[top] ** 2)
    return [(share, p), (1 - share, q)] if share else [(1, q)]


def solve_dominant(
    field: Field, core: Matrix, clusters: list[Vector], k: int, margins: list[Number], totals: list[Number]
) -> tuple[Solution, list[Square]] | None:
    """The optimum in which cluster k alone is corrected, if there is one.

    With K = Ψ⁻¹ and γ = 1/Kₖₖ, the correction is γδ·diag(−a₁, a₂, …). A null vector of Σt is then
    Φ = (s₁, −s₂, …) on cluster k and has Fx = γδ·Keₖ. So each other cluster has to close a polygon with one
    more side, of length γδ·Kₗₖ, that points along Φ.
    """
    count, cluster, delta = core.height, clusters[k], margins[k]
    unit = Matrix.identity(field.ring, count).take([k])
    if (solved := linear.solve(field, core, unit.transposed())) is None:
        return None
    (column,) = field.numbers(solved.transposed())
    if column[k] <= 0:  # Rounding has left Ψ indefinite.
        return None
    gamma = column[k].inverse()
    step = gamma * delta
    if not all(margins[j] <= abs(step * column[j]) <= totals[j] for j in range(count) if j != k):
        return None
    top = max(cluster, key=lambda i: abs(cluster[i]))
    signs = {i: field.number(loading.sign()) for i, loading in cluster.items()}
    shared = {i: sign if i == top else -sign for i, sign in signs.items()}
    dual: list[Square] = [(1, shared)]
    for other, loadings in enumerate(clusters):
        if other != k:
            along, across = split_at_anchor(polygon({**loadings, ANCHOR: -step * column[other]}))
            shared.update(along)
            dual += across
    correction = {i: step * abs(loading) * (-1 if i == top else 1) for i, loading in cluster.items()}
    squares: list[Square] = [(gamma, {k: field.one, count + top: -delta * signs[top]})]
    squares += [
        (correction[i], {count + top: signs[top], count + i: sign}) for i, sign in signs.items() if i != top
    ]
    rest = core - (unit.transposed() @ unit).times(field.matrix([[gamma]]))
    multiplier = {k: {count + top: -step * signs[top]}}
    return Solution(correction, rest, squares, multiplier, core, len(cluster) - 2), dual


def split_at_anchor(squares: list[Square]) -> tuple[Vector, list[Square]]:
    """Y, which is one or two squares, as the square of its row at the anchor plus what is left."""
    (weight, p), (other, q) = squares[0], squares[-1]
    places = [i for i in p if i != ANCHOR]
    if len(squares) == 1:
        return {i: p[ANCHOR] * p[i] for i in places}, []
    along = {i: p[ANCHOR] * weight * p[i] + q[ANCHOR] * other * q[i] for i in places}
    return along, [(weight * other, {i: q[ANCHOR] * p[i] - p[ANCHOR] * q[i] for i in places})]


def feasible_split(field: Field, form: Gaussian, solution: Solution, plain: bool = False) -> Proposal | None:
    """With the proof that Σt is semidefinite, but no dual yet. None if `rest` is indefinite."""
    count, width = form.core.height, form.core.height + form.size
    proof: dict[str, Any] = {}
    squares = solution.squares
    if count == 1 and (rest := field.scalar(solution.rest)) >= 0:
        squares = [*squares, (rest, {0: field.one})]
    elif (found := dominant_form(field, solution.rest)) is None:
        return None
    else:
        # The observed variables follow the latent ones, as zero rows and columns.
        basis = found.get("basis", list(range(count)))
        zeros = Matrix.constant(field.ring, 0, form.size, len(basis))
        relations = stack([found["relations"], zeros]) if "relations" in found else zeros
        proof["dominant"] = {**found, "basis": basis, "relations": relations}
    proof["squares"] = spell_squares(field, squares, width)
    if plain:
        proof["squares"]["vectors"] @= stack([form.loadings, Matrix.identity(field.ring, form.size)])
    else:
        proof["multiplier"] = field.sparse([solution.multiplier.get(k, {}) for k in range(count)], width)
    d = form.extra - field.matrix([[solution.correction.get(i, 0)] for i in range(form.size)])
    live = [k for k, row in enumerate(form.loadings.rows) if row]
    structure = Structure(solution.latent.take(live).columns(live), solution.added_rank, form.loadings)
    return Proposal(field, d, {"semidefinite": proof}, structure=structure)


def spell_squares(field: Field, squares: list[Square], width: int) -> dict[str, Matrix]:
    kept = [(weight, vector) for weight, vector in squares if weight]
    return {
        "weights": field.matrix([[weight] for weight, _ in kept], 1),
        "vectors": field.sparse([vector for _, vector in kept], width),
    }

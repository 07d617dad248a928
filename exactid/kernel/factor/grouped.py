"""The least weighted trace of Σ = FᵀΨF + diag(x), from a problem of the size of Ψ.

Each variable i is in one group, and has the loading αᵢ on that group's row of F. Any matrix has this form,
with a group for each variable. Take the weights w to be 1; others only scale variable i by √wᵢ, so that its
size is aᵢ = |αᵢ|√wᵢ. In a group let h = Σaᵢ and δⱼ = 2aⱼ − h, and for a vector v let y = Σαᵢvᵢ.

Each group has a role and a multiplier e, which set Σt = FᵀΨF + diag(shift):

  role       shift                       needs                          in Y
  "single"   −e                          one variable, with α = 1       Wₖₖ = 1, or Wₖₖ ≥ 1 if d = 0 in CMTFA
  dominant   eδⱼaᵢ, but −eδⱼaⱼ at j      e ≥ 0, δⱼ ≥ 0                  Wₖₖ = δⱼ²
  scaled     eaᵢ, but −eaⱼ at j          e ≥ 0, δⱼ > 0                  Wₖₖ = 1
  "aligned"  −eaᵢ                        e ≤ 0                          Wₖₖ = 1
  length L   0                           e = 0, L ≥ 0, each δⱼ ≤ L      L² ≤ Wₖₖ ≤ h²

A scaled group is a dominant one with e/δⱼ for e. Let r be δⱼ for it, h for an aligned group and 1 for the
others, and M = RΨR − diag(re). Then vᵀΣt·v is ηᵀMη, where y = rη (if h is 0, so is y), plus a term for each
group. For a dominant j it is e(z² + δⱼΣaᵢpᵢ²), with pᵢ = sᵢvᵢ + sⱼvⱼ for the signs s of α and z = Σaᵢpᵢ,
both sums over i ≠ j. For an aligned group it is −e(Σaᵢvᵢ² − hη²), which is not negative by Cauchy and
Schwarz. So Σt ⪰ 0 if M ⪰ 0.

If W ⪰ 0, then RWR is the Gram matrix of some vectors. Unit vectors tᵢ make Σαᵢtᵢ any vector whose length
is at most h and at least every δⱼ, since a polygon with such sides closes. So choose them to give those
vectors. At the length δⱼ or h they lie on one line, and the group's term is 0 on them. Their Gram matrix Y
has ⟨Σt, Y⟩ = ⟨M, W⟩. If that is 0, then 0 ≤ ⟨Σ − D′, Y⟩ = Σ(dᵢ − d′ᵢ)Yᵢᵢ ≤ Σ(dᵢ − d′ᵢ) for any feasible d′.
"""

from typing import Any, NamedTuple

from exactid.kernel.factor.gaussian import Gaussian, column_total, row_products
from exactid.kernel.factor.inequality import Fact
from exactid.kernel.factor.known import Knowledge
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_flag, read_index, read_indices, read_list, read_object
from exactid.kernel.theorem import require


class GroupTerms(NamedTuple):
    shift: Matrix  # times the weights
    scale: Matrix
    goals: list[Fact]
    zero: Matrix


class GroupedForm:
    def __init__(
        self, known: Knowledge, sigma: Gaussian, weights: Matrix, constrained: bool, data: Any
    ) -> None:
        read_object(data, "the form", "groups loadings sizes core proofs")
        ring, size, vanishes = known.ring, sigma.size, known.claim.vanishes
        self.groups = [read_indices(x, "a group", size) for x in read_list(data["groups"], "the groups")]
        self.order = [i for group in self.groups for i in group]
        require(sorted(self.order) == list(range(size)), "the groups do not hold each variable once")
        count, self.weights, self.constrained = len(self.groups), weights, constrained
        self.alpha, self.sizes = (known.matrix(data[key], key, size, 1) for key in ("loadings", "sizes"))
        self.core = known.matrix(data["core"], "the core", count, count)
        squares = self.alpha.scale_rows(self.alpha).scale_rows(weights)
        require(vanishes(self.sizes.scale_rows(self.sizes) - squares), "a size has the wrong square")
        known.require_all([Fact(self.sizes.take([i])) for i in range(size)], data["proofs"], "the sizes")
        members = Matrix(ring, size, [dict.fromkeys(group, 1) for group in self.groups])
        loadings = members @ self.alpha.as_diagonal()
        rest = sigma.dense - loadings.transposed() @ self.core @ loadings
        require(vanishes(rest - rest.diagonal().as_diagonal()), "the form is not Sigma off the diagonal")
        self.spare, self.totals = rest.diagonal().scale_rows(weights), members @ self.sizes

    def role(self, known: Knowledge, k: int, role: Any, e: Matrix, square: Matrix) -> GroupTerms:
        """One row of the table above, where `square` is Wₖₖ."""
        group, one, total = self.groups[k], Matrix.constant(known.ring, 1), self.totals.take([k])
        sizes = self.sizes.take(group)
        if role == "single":
            require(self.alpha.take(group).equals(one), "a single group is not one variable with loading 1")
            weight = self.weights.take(group)
            slack, shift = square - weight, -e @ weight
            zero = slack @ (self.spare.take(group) - shift) if self.constrained else slack
            return GroupTerms(shift, one, [Fact(slack)], zero)
        if role == "aligned":
            return GroupTerms(sizes.times(-e), total, [Fact(-e)], square - one)
        excess = sizes + sizes - total.take([0] * len(group))
        if isinstance(role, dict) and "length" in role:
            length = known.matrix(read_object(role, "a role", "length")["length"], "a length", 1, 1)
            bounds = [length, square - length @ length, total @ total - square]
            bounds += [length - excess.take([j]) for j in range(len(group))]
            return GroupTerms(sizes.times(0), one, list(map(Fact, bounds)), e)
        j = read_index(read_object(role, "a role", "dominant scaled")["dominant"], "a role", len(group))
        signs = Matrix(known.ring, 1, [{0: -1 if i == j else 1} for i in range(len(group))])
        delta, shift = excess.take([j]), sizes.scale_rows(signs).times(e)
        if read_flag(role["scaled"], "scaled"):
            return GroupTerms(shift, delta, [Fact(e), Fact(delta, True)], square - one)
        return GroupTerms(shift.times(delta), one, [Fact(e), Fact(delta)], square - delta @ delta)

    def require_optimal(self, known: Knowledge, above: Matrix, below: Matrix, data: dict[str, Any]) -> None:
        """d = above / below is a solution throughout the region."""
        count, vanishes = len(self.groups), known.claim.vanishes
        roles = read_list(data["roles"], "the roles", count)
        e = known.matrix(data["multipliers"], "the multipliers", count, 1)
        dual = known.matrix(data["dual"], "the dual", count, count)
        terms = [self.role(known, k, role, e.take([k]), dual.entry(k, k)) for k, role in enumerate(roles)]
        require(all(vanishes(x.zero) for x in terms), "the dual or a multiplier does not fit a role")
        goals = [goal for x in terms for goal in x.goals]
        unique = self.spare.take(self.order) - stack([x.shift for x in terms])
        claimed = above.scale_rows(self.weights).take(self.order)
        require(vanishes(claimed - unique.times(below)), "d is not the one that the multipliers give")
        goals += [Fact(unique.take([i])) for i in range(unique.height) if self.constrained]
        r = stack([x.scale for x in terms])
        reduced = (self.core @ r.as_diagonal()).scale_rows(r) - e.scale_rows(r).as_diagonal()
        require(vanishes(column_total(row_products(reduced, dual))), "the dual is not orthogonal to M")
        for matrix, witness in zip((reduced, dual), read_list(data["pivots"], "the pivots", 2), strict=True):
            goals += known.semidefinite_if(matrix, witness)
        known.require_all(goals, data["proofs"], "a case")

"""A covariance matrix, a star or a latent tree in Lean, as the user gave it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactid.lean.factor.sheet import MATRIX, Sheet, sound
from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, require_size, transposed
from exactid.lean.polynomials import Written
from exactid.lean.scope import Claim


@dataclass
class Gaussian:
    """The numbers of a model."""

    numbers: Numbers
    core: Matrix
    clusters: Matrix | None = None
    """The loadings. A plain matrix has none, and is its own `core`."""

    @property
    def size(self) -> int:
        return len(self.core) if self.clusters is None else sum(map(len, self.clusters))

    @cached_property
    def loadings(self) -> Matrix:
        """F: a row for each latent variable."""
        clusters = self.clusters or [[ONE]] * self.size
        owned = [(k, entry) for k, cluster in enumerate(clusters) for entry in cluster]
        return [[entry if owner == k else ZERO for owner, entry in owned] for k in range(len(clusters))]

    @cached_property
    def entries(self) -> Matrix:
        if self.clusters is None:
            return self.core
        require_size(self.size**2)
        multiply = self.numbers.multiply
        common = multiply(transposed(self.loadings), multiply(self.core, self.loadings))
        return [[*row[:i], ONE, *row[i + 1 :]] for i, row in enumerate(common)]


@dataclass
class Model:
    gaussian: Gaussian
    sigma: Written
    valid: list[Claim]
    """That it is a model of its type."""


def read_model(sheet: Sheet, models: Any) -> Model:
    (model,) = models
    readers = {"covariance": covariance, "star": star, "latent-tree": latent_tree}
    return readers[model["type"]](sheet, model)


def square(numbers: Numbers, data: Any) -> Matrix:
    return numbers.matrix(data, max(data["columns"], 1))


def cluster(numbers: Numbers, data: Any) -> list[Any]:
    return numbers.matrix(data, 1, max(data["columns"], 1))[0]


def covariance(sheet: Sheet, model: Any, name: str = "sigma") -> Model:
    rows = square(sheet.numbers, model["matrix"])
    sigma, n = sheet.matrix(name, rows), len(rows)
    valid = sheet.claim(f"Symmetric {n} {sigma.term}", sound("symmetric", n, sigma.data))
    return Model(Gaussian(sheet.numbers, rows), sigma, [valid])


def bounded(sheet: Sheet, loadings: Written, n: int) -> Claim:
    sheet.mentions("Star")
    return sheet.claim(f"Loadings {n} {loadings.term}", sound("loadings", n, loadings.data))


def star(sheet: Sheet, model: Any) -> Model:
    sheet.uses("ExactStar")
    sheet.meanings.append("entries_star")
    alpha = cluster(sheet.numbers, model["alpha"])
    loadings = sheet.vector("loadings", alpha)
    sigma = Written(sheet.define("sigma", MATRIX, f"star {loadings.term}"), f"(Exact.star {loadings.data})")
    return Model(Gaussian(sheet.numbers, [[ONE]], [alpha]), sigma, [bounded(sheet, loadings, len(alpha))])


def latent_tree(sheet: Sheet, model: Any) -> Model:
    sheet.mentions("Tree")
    sheet.uses("ExactTree")
    sheet.meanings.append("entries_tree")
    core = square(sheet.numbers, model["correlations"])
    groups = [cluster(sheet.numbers, data) for data, _ in zip(model["clusters"], core, strict=True)]
    rows = sheet.rows("clusters", groups)
    clusters, psi = sheet.define("clusters", "List (List R)", rows.term), sheet.matrix("correlations", core)
    sigma = Written(
        sheet.define("sigma", MATRIX, f"tree {clusters} {psi.term}"), f"(Exact.tree {rows.data} {psi.data})"
    )
    loadings = Written(f"(vector {clusters}.flatten)", f"(Exact.vector {rows.data}.flatten)")
    proof = f"correlations_sound (m := {len(core)}) known {psi.data} (by compute)"
    valid = [
        bounded(sheet, loadings, sum(map(len, groups))),
        sheet.claim(f"Correlations {len(core)} {psi.term}", proof),
    ]
    return Model(Gaussian(sheet.numbers, core, groups), sigma, valid)

"""For two models of densities, in floats: a match of their components, and cells that tell them apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.processes.cells import MAX_CELL_RATE
from exactid.kernel.processes.densities import Densities
from exactid.search.floats import Array, floats, quotient

LARGEST = 1e150
AVERAGED_STEPS = 64
MAX_CUTS = 7
MAX_CANDIDATE_CUTS = 48
MAX_PAIRS = 3
# A further cut makes all words of cells dearer, so it must improve the score by this factor.
LEAST_GAIN = 1.02
DEVIATIONS = (-2, -1, 0, 1, 2)


class Assignment(NamedTuple):
    """A target for each component. `price` is about what replacing them adds to the bound, and `least` adds
    how far the targets' frequencies then still differ.
    """

    least: float
    price: float
    targets: list[int]


class FloatPair:
    """The components of both models are in one list, the first's first."""

    def __init__(self, models: Sequence[Densities], field: Field, length: int) -> None:
        self.length, self.gaussian, d = length, models[0].gaussian, models[0].features
        components = [component for model in models for component in model.components]
        width = max(len(row) for model in models for row in (*model.components, *model.radii))
        table = np.zeros((len(components), width))
        for row, component in zip(table, components, strict=True):
            row[: len(component)] = [quotient(*x.as_integer_ratio()) for x in component]
        table = table.clip(-LARGEST, LARGEST)
        self.means = table[:, :d]
        self.variances = np.maximum(table[:, d : 2 * d] if self.gaussian else self.means, 1 / LARGEST)
        self.covariances = None
        if table.shape[1] > 2 * d:
            self.covariances = self.variances[:, :, None] * np.eye(d)
            i, j = np.tril_indices(d, -1)
            self.covariances[:, i, j] = self.covariances[:, j, i] = table[:, 2 * d :]
        self.sides = np.split(np.arange(len(components)), [len(models[0].components)])
        self.moves = [floats(model.move, field) for model in models]
        self.weights = [floats(model.weights, field).toarray() for model in models]
        self.visits = [
            mean_law(floats(model.start, field).toarray()[0], move, length)
            for model, move in zip(models, self.moves, strict=True)
        ]
        shares = [(v[:, None] * w).ravel() for v, w in zip(self.visits, self.weights, strict=True)]
        self.shares, self.costs = np.concatenate(shares), self._costs()
        ways = self.sides, self.sides[::-1]
        self.nearest = np.concatenate([to[self.costs[np.ix_(own, to)].argmin(axis=1)] for own, to in ways])

    @np.errstate(all="ignore")
    def _costs(self) -> Array:
        """About the checker's cost of replacing the row's component by the column's."""
        means, variances = self.means, self.variances
        if self.covariances is not None:
            scales = np.sqrt(variances[:, :, None] * variances[:, None, :])
            inverses = np.linalg.pinv(self.covariances / scales, hermitian=True) / scales

        def row(k: int) -> Array:
            shifts, v = means[k] - means, variances[k]
            if not self.gaussian:
                roots = (np.sqrt(means[k]) - np.sqrt(means)) ** 2
                return np.minimum(roots, float(self.length) * shifts**2).sum(axis=1)
            if self.covariances is None:
                terms = (v - variances) ** 2 / v / variances + shifts**2 * (1 / v + 1 / variances)
                return terms.sum(axis=1) / 8
            spread = np.einsum("kij,kij->k", inverses[k] - inverses, self.covariances - self.covariances[k])
            return (spread + np.einsum("ki,kij,kj->k", shifts, inverses[k] + inverses, shifts)) / 8

        return np.nan_to_num(np.abs([row(k) for k in range(len(means))]), nan=LARGEST, posinf=LARGEST)

    def assignments(self) -> list[Assignment]:
        """The most promising first."""
        own = np.arange(len(self.means))
        found = {tuple(own)}
        for side in self.sides:
            inside = np.isin(own, side)
            one_way, back = np.where(inside, self.nearest, own), np.where(inside, own, self.nearest)
            both_ways = np.where(np.isin(own, one_way[side]), own, one_way[back])
            for targets in (one_way, both_ways):
                found.add(tuple(targets))
                found.add(tuple(np.where(self.costs[own, targets] * self.length < 1, targets, own)))
        return sorted(self._assignment(np.array(targets)) for targets in found)

    def _assignment(self, targets: Array) -> Assignment:
        paid = self.shares * np.minimum(self.costs[np.arange(len(targets)), targets], 1)
        price = float(sum(np.sqrt(float(self.length) * paid[side].sum()) for side in self.sides))
        first, second = (np.bincount(targets[side], self.shares[side], len(targets)) for side in self.sides)
        return Assignment(price + abs(first - second).sum() / 2, price, targets.tolist())

    @np.errstate(all="ignore")
    def basis(self, own: int, target: int) -> Array:
        """Rows in which both covariances are diagonal, or None if all are as they stand."""
        if self.covariances is None:
            return None
        scale = np.sqrt(self.variances[own])
        first, second = (self.covariances[k] / scale / scale[:, None] for k in (own, target))
        values, vectors = np.linalg.eigh(first)
        white = vectors.T / np.sqrt(np.maximum(values, 1e-18))[:, None]
        turn = np.linalg.eigh(np.nan_to_num(white @ second @ white.T).clip(-LARGEST, LARGEST))[1]
        return np.nan_to_num((white if own == target else turn.T @ white) / scale)

    @np.errstate(all="ignore")
    def cells(self) -> tuple[Array, list[float]] | None:
        """A direction and cuts, or None if none tell the models apart."""
        found = [(*self._best_cuts(direction), direction) for direction in self._directions()]
        score, cuts, direction = max(found, key=lambda each: each[0], default=(0, [], None))
        return (direction, cuts) if score > 0 else None

    def _directions(self) -> Iterator[Array]:
        """Along the features, and where the components that differ most from their nearest do so."""
        count, d = self.means.shape
        worst = np.argsort(-self.shares * np.minimum(self.costs[np.arange(count), self.nearest], 1))
        spread = np.sqrt(self.shares @ self.variances) + 1 / LARGEST
        found = list(np.eye(d)[np.argsort(-self.means.std(axis=0) / spread)[:MAX_PAIRS]])
        for k in worst[:MAX_PAIRS] if d > 1 else ():
            j = self.nearest[k]
            shift, ratio = self.means[k] - self.means[j], self.variances[k] / self.variances[j]
            found += [np.eye(d)[np.argmax(x)] for x in (shift**2 / self.variances[k], abs(np.log(ratio)))]
            if not self.gaussian:
                found += [(shift > 0).astype(float), (shift < 0).astype(float)]
            elif self.covariances is None:
                found.append(shift / self.variances[k])
            else:
                rows = self.basis(k, j)
                ratios = np.einsum("ai,ij,aj->a", rows, self.covariances[j], rows)
                found += [rows @ shift @ rows, rows[np.argmax(abs(np.log(abs(ratios))))]]
        for direction in map(np.array, dict.fromkeys(tuple(x / abs(x).max()) for x in found if x.any())):
            is_cheap = self.gaussian or (self.means @ direction).max() < MAX_CELL_RATE / 10
            if is_cheap and np.isfinite(direction).all():
                yield direction

    def _best_cuts(self, direction: Array) -> tuple[float, list[float]]:
        """Add the best cut while it helps."""
        from scipy.special import ndtr, pdtr

        means, variances = self.means @ direction, self.variances @ direction**2
        if self.covariances is not None:
            variances = abs(self.covariances @ direction @ direction)
        deviations, middles = np.sqrt(variances), np.unique(means)
        cuts = np.append(means + np.outer(DEVIATIONS, deviations), (middles[1:] + middles[:-1]) / 2)
        cuts = np.unique(cuts if self.gaussian else np.floor(cuts.clip(0)))
        cuts = cuts[np.isfinite(cuts)]
        cuts = cuts[:: -(-len(cuts) // MAX_CANDIDATE_CUTS) or 1]
        centres = means[:, None]
        below = ndtr((cuts - centres) / deviations[:, None]) if self.gaussian else pdtr(cuts, centres)
        tables = [
            np.einsum("sm,smc->sc", w, np.nan_to_num(below[side]).reshape(*w.shape, -1))
            for side, w in zip(self.sides, self.weights, strict=True)
        ]
        best, chosen = 0.0, list[int]()
        while len(chosen) < MAX_CUTS:
            trials = [sorted([*chosen, k]) for k in range(len(cuts)) if k not in chosen]
            score, trial = max(((self._score(tables, trial), trial) for trial in trials), default=(0, []))
            if not score > best * LEAST_GAIN:
                break
            best, chosen = score, trial
        return best, cuts[chosen].tolist()

    def _score(self, tables: Sequence[Array], cuts: list[int]) -> float:
        """How far apart the laws of two cells in a row are, by the measure that matters at the length."""
        laws = []
        for table, visits, move in zip(tables, self.visits, self.moves, strict=True):
            cells = np.diff(table[:, cuts], prepend=0, append=1).clip(0)
            laws.append(visits @ cells if self.length == 1 else (cells.T * visits) @ (move @ cells))
        if self.length <= 2:
            return float(abs(laws[0] - laws[1]).sum())
        return float(((np.sqrt(laws[0]) - np.sqrt(laws[1])) ** 2).sum())


def mean_law(law: Array, move: Array, length: int) -> Array:
    """The law of the state, averaged over the steps. Those past the first few count as the last of them."""
    steps, total = min(length, AVERAGED_STEPS), 0 * law
    for _ in range(steps):
        total, law = total + law, law @ move
    return (total + float(length - steps) * law) / float(max(length, 1))

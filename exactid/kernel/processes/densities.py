"""What a Gaussian and a Poisson hidden Markov model mean.

A state draws one of its components with their weights, emits an observation from it, and moves. A component
is one Gaussian law, or one law of independent Poisson counts.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from math import lcm
from operator import floordiv
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.classical import require_laws
from exactid.kernel.processes.rounding import read_bounds, spell_range
from exactid.kernel.reading import Symbol, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction
from exactid.kernel.theorem import chosen, require

# The rates; or the means, the variances, and the covariances below the diagonal unless they are all 0.
Component = list[Fraction]

DENSITY_KEYS = {"gaussian-hmm": "means covars", "poisson-hmm": "lambdas"}


class Densities:
    """A valid model with its item of a claim's errors. State i has the components i·m, …, i·m + m − 1."""

    def __init__(self, model: Any, ring: Ring, errors: Any = None) -> None:
        keys = chosen(DENSITY_KEYS, model.get("type") if isinstance(model, dict) else None, "a model's type")
        require(ring.is_rational, "a model of densities needs the field of the rationals")
        self.gaussian, self.ring, self.errors = model["type"] == "gaussian-hmm", ring, errors
        read_object(
            model, "a model of densities", f"type startprob transmat {keys}", "weights" * self.gaussian
        )
        self.start = read_matrix(model["startprob"], ring, "startprob", 1)
        self.size = size = self.start.width
        self.move = read_matrix(model["transmat"], ring, "transmat", size, size)
        self.weights = read_matrix(
            model.get("weights", Matrix.constant(ring, 1, size)), ring, "weights", size
        )
        laws = {"startprob": self.start, "transmat": self.move, "weights": self.weights}
        for name, matrix in laws.items():
            require_laws([matrix], name)
        self.features = read_matrix(model[keys.split()[0]], ring, keys.split()[0]).width
        require(self.features, "an observation has no features")
        self.components = self._read_components(model)
        for k, component in enumerate(self.components):
            if self.gaussian:
                require(
                    self._is_definite(component),
                    f"the covariance of {self.place(k)} is not positive definite",
                )
            else:
                require(min(component) >= 0, f"{self.place(k)} has a negative rate")
        self.radii: list[Component] = [[] for _ in self.components]
        self.bounds: dict[str, Matrix] = {}
        if errors is not None:
            read_object(errors, "the errors", " ".join([*laws, keys]))
            self.radii = self._read_components(errors)
            require(min(map(min, self.radii)) >= 0, "an error is negative")
            self.bounds = {name: read_bounds(errors[name], matrix) for name, matrix in laws.items()}

    def place(self, k: int) -> str:
        state, own = divmod(k, self.weights.width)
        return f"state {state}" + (f", component {own}" if self.weights.width > 1 else "")

    def _read_components(self, data: dict[str, Any]) -> list[Component]:
        """A row of covars has the variances, or the whole matrix row by row."""
        count, d = self.size * self.weights.width, self.features
        if not self.gaussian:
            return read_matrix(data["lambdas"], self.ring, "lambdas", count, d).fractions()
        means = read_matrix(data["means"], self.ring, "means", count, d).fractions()
        covars = read_matrix(data["covars"], self.ring, "covars", count)
        require(covars.width in (d, d * d), "covars holds neither variances nor matrices")
        rows = covars.fractions()
        for k, row in enumerate(rows if covars.width > d else []):
            below = [row[i * d + j] for i in range(d) for j in range(i)]
            above = [row[j * d + i] for i in range(d) for j in range(i)]
            require(below == above, f"the covariance of {self.place(k)} is not symmetric")
            rows[k] = row[:: d + 1] + (below if any(below) else [])
        return [mean + row for mean, row in zip(means, rows, strict=True)]

    def triangle(self, component: Component) -> list[list[Fraction]]:
        """Each row of the covariance matrix, up to its diagonal."""
        d = self.features
        below = iter(component[2 * d :])
        return [[*(next(below, Fraction(0)) for _ in range(i)), component[d + i]] for i in range(d)]

    def _is_definite(self, component: Component) -> bool:
        """Elimination in integers errs by less than 1 an entry a step. So it is the exact elimination of a
        symmetric matrix within d² of the given one in norm, so the diagonal is first lowered by d².
        """
        d = self.features
        if len(component) == 2 * d:
            return min(component[d:]) > 0
        rows, scale = self.triangle(component), lcm(*(x.denominator for x in component[d:])) << 64
        whole = [[x.numerator * (scale // x.denominator) for x in row] for row in rows]
        lowered = [[*row[:-1], row[-1] - d * d] for row in whole]
        return has_positive_pivots(lowered, floordiv) or has_positive_pivots(rows, Fraction)

    def name(self, component: Component) -> str:
        """Two components have one name exactly when they are one law."""
        d = self.features
        parts = zip(("mean", "variances", "covariances"), (0, d, 2 * d), (d, 2 * d, None), strict=True)
        text = "; ".join(
            f"{title if self.gaussian else 'rates'} {', '.join(map(spell_fraction, component[start:end]))}"
            for title, start, end in parts
            if component[start:end]
        )
        return f"{'Gaussian' if self.gaussian else 'Poisson'}({text})"

    def emitting_names(self, names: Sequence[str] | None = None) -> dict[str, Any]:
        """The hmm that emits a name for each component, in place of an observation from it."""
        names = names or list(map(self.name, self.components))
        letter = {name: a for a, name in enumerate(dict.fromkeys(names))}
        return self.emitting(letter, Matrix(self.ring, len(letter), [{letter[name]: 1} for name in names]))

    def emitting(self, alphabet: Iterable[Symbol], laws: Matrix) -> dict[str, Any]:
        """The hmm in which each component emits a symbol by its row of `laws`."""
        m = self.weights.width
        spread = [{i * m + j: x for j, x in row.items()} for i, row in enumerate(self.weights.rows)]
        emission = Matrix(self.ring, laws.height, spread, self.weights.denominators) @ laws
        parts = {"startprob": self.start, "transmat": self.move, "emissionprob": emission}
        return {"type": "hmm", "alphabet": tuple(alphabet), **parts}

    def errors_of_names(self) -> dict[str, Any] | None:
        """The errors of that hmm. Each of its emission probabilities is a sum of at most m weights."""
        if self.errors is None:
            return None
        return {
            "initial": self.bounds["startprob"],
            "moves": [self.bounds["transmat"]],
            "emission": self.bounds["weights"].times(self.weights.width),
            "final": Matrix.constant(self.ring, 0),
        }


def has_positive_pivots(rows: list[list[Any]], divide: Callable[[Any, Any], Any]) -> bool:
    """Of a symmetric matrix, given by its lower triangle. It is definite exactly when they are."""
    while rows:
        *rows, (*last, pivot) = rows
        if pivot <= 0:
            return False
        rows = [
            [x - divide(factor * y, pivot) for x, y in zip(row, last, strict=False)]
            for row, factor in zip(rows, last, strict=True)
        ]
    return True


def require_one_family(models: Iterable[Densities]) -> None:
    kinds = {(model.gaussian, model.features) for model in models}
    require(len(kinds) == 1, "the models are not of one type with one number of features")


def group_names(models: Sequence[Densities]) -> list[list[str]]:
    """For each component of each model, the name of the first one in its group.

    All start in one group, which each coordinate in turn splits wherever their intervals leave a gap. So
    components of different groups stay distinct under any rounding.
    """
    boxes: list[list[Any]] = [
        [(x - r, x + r) for x, r in zip_longest(component, radii, fillvalue=Fraction(0))]
        for model in models
        for component, radii in zip(model.components, model.radii, strict=True)
    ]
    first, groups = list(range(len(boxes))), [list(range(len(boxes)))]
    for column in zip_longest(*boxes, fillvalue=(0, 0)):
        intervals: Sequence[Any] = column
        parts: list[list[int]] = []
        for group in groups:
            reach = None
            for k in sorted(group, key=intervals.__getitem__):
                low, high = intervals[k]
                if reach is None or low > reach:
                    parts.append([])
                parts[-1].append(k)
                reach = high if reach is None else max(reach, high)
        groups = [part for part in parts if len(part) > 1]
    for group in groups:
        least = min(group)
        for k in group:
            first[k] = least
    own = [model.name(component) for model in models for component in model.components]
    names = (own[k] for k in first)
    return [[next(names) for _ in model.components] for model in models]


def spell_radii(models: Sequence[Densities]) -> str:
    """What follows the errors of the hmms of names."""
    return "".join(
        f"\n  model {n} may also move each entry of a component by its radius in the claim's errors: "
        + spell_range([radius for radii in model.radii for radius in radii])
        + ". Its emission is its weights, added up over components that are not told apart."
        for n, model in enumerate(models, 1)
        if model.errors is not None
    )

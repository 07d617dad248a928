"""Hidden Markov models whose states emit from Gaussian or Poisson laws."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NoReturn

from exactid.display.document import Document, Grid, Line, Name, Part, joined
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.rationals import fraction_text
from exactid.fields.writing import spell
from exactid.inputs.arrays import Array, from_table, labelled_axes, nested, read_array
from exactid.inputs.covariances import covariance_rows, covariance_shapes, has_type
from exactid.inputs.labels import align, require_shape
from exactid.inputs.lift import EXACT, Block, Lifted, Lifting
from exactid.inputs.moments import above, deviations, symmetric, underflow_error
from exactid.inputs.names import as_names, counted
from exactid.inputs.reach import lift_markov
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.densities import Densities, group_names
from exactid.kernel.processes.process import Process
from exactid.models.base import as_input_error
from exactid.models.classical import HMM, MooreModel
from exactid.models.process import ProcessModel

MAX_SHOWN = 4


class DensityModel(MooreModel):
    """A model whose states emit vectors of numbers. Its process is that of the names of its components."""

    emits_symbols = False
    proof_note = (
        "A component is one of the Gaussian or Poisson laws that the states emit from. Distinct components "
        "are linearly independent (Yakowitz and Spragins 1968), so the law of the observations and that of "
        "the sequence of components determine each other. Below, a symbol is a component, and a word is such "
        "a sequence."
    )
    location: ClassVar[str]  # the argument that has a row a component and a column a feature

    def _align(
        self, startprob: Any, transmat: Any, arrays: Mapping[str, Any], states: Any, tied: bool = False
    ) -> tuple[list[Block], dict[str, Array], Any]:
        """The two laws, the other arguments with their labels matched, and the names of the states."""
        blocks = [Block("startprob", startprob, 1, "start"), Block("transmat", transmat, 2, "move")]
        kinds: list[tuple[str | None, str | None]] = [(None, "states"), ("states", "states")]
        for name, data in arrays.items():
            if ndim := labelled_axes(data):
                blocks.append(Block(name, data, ndim))
                across = "features" if "weights" not in arrays or tied else "components"
                down = "features" if tied and name == "covars" else "states"
                kinds.append((None, "states") if ndim == 1 else (down, across))
        blocks, names = align(blocks, kinds, {"states": states})
        found = {block.name: from_table(block.data, block.ndim) for block in blocks[2:]}
        found |= {name: read_array(data, name) for name, data in arrays.items() if name not in found}
        return blocks[:2], found, names["states"]

    def _features(self, array: Array, components: tuple[int, ...]) -> int:
        """With one feature, its axis may be left out."""
        shape = (*array.shape, 1) if array.shape == components else array.shape
        if shape[:-1] != components or not array.entries:
            raise InputError(
                f"{self.location} has the shape {array.shape}, but the model's size calls for "
                f"({', '.join(map(str, components))}, number of features); make their sizes agree"
            )
        return shape[-1]

    def _lift(self, blocks: Sequence[Block], normalize: bool) -> tuple[Lifted, dict[str, Matrix]]:
        lifted = lift_markov(blocks, (), normalize)
        data = {block.name: matrix for block, matrix in zip(blocks, lifted.matrices, strict=True)}
        if not lifted.field.is_rational:
            raise InputError(f"a {type(self).__name__} takes rational numbers and floats only; give those")
        size = data["startprob"].width
        require_shape("transmat", data["transmat"], size, size, "startprob")
        entries = (x for block in blocks if block.law is None for row in block.data for x in row)
        if not lifted.lifting.rounded and (error := max(map(underflow_error, entries))):
            mark = Lifting(True, (), ("A float has underflowed.",))
            lifted = lifted._replace(lifting=mark.with_errors(dict.fromkeys(data, (error,))))
        return lifted, data

    @cached_property
    def densities(self) -> Densities:
        """The model as the checker reads it, with its errors. For the library's own use."""
        with as_input_error(self.field):
            return Densities(self.claim(self.field), self.field.ring, self.errors(self.field))

    @property
    def n_features(self) -> int:
        """The number of coordinates of an observation."""
        return int(self.data[self.location].width)

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The names of the distinct components. They are not observed."""
        return tuple(self.on_symbols.data["alphabet"])

    @cached_property
    def on_symbols(self) -> HMM:
        """The HMM that emits the names of the components as they were read."""
        return self.emitting(None, self.lifting.derived())

    def emitting(self, names: Sequence[str] | None, lifting: Lifting = EXACT) -> HMM:
        """The HMM that emits these names for the components. For the library's own use."""
        data = self.densities.emitting_names(names)
        del data["type"]
        return HMM.assemble(self.field, data, {"states": self.states}, lifting)

    def grouped_with(self, field: Field, *others: ProcessModel) -> list[tuple[ProcessModel, Any]]:
        models = [model for model in (self, *others) if isinstance(model, DensityModel)]
        groups = group_names([model.densities for model in models])
        return [
            (model.emitting(names), model.densities.errors_of_names())
            for model, names in zip(models, groups, strict=True)
        ]

    def process(self, field: Field) -> Process:
        return self.on_symbols.process(field)

    def can_have(self, process: Process) -> bool:
        own = self.process(self.field).emission
        return bool(own and process.emission and own.equals(process.emission))

    def emits(self) -> str:
        return f"{self.title.split()[0]} observations with {counted(self.n_features, 'feature')}"

    def _has_no_symbols(self, *arguments: Any, **options: Any) -> NoReturn:
        """Refused, since the model emits numbers and not symbols."""
        raise InputError(
            f"a {type(self).__name__} emits numbers, not symbols, so it has no words and nothing to "
            "rename or hide; for the likelihood of observations use to_hmmlearn(model).score"
        )

    probability = rename = hide = letters = _has_no_symbols

    def _errors(self, field: Field) -> dict[str, Any]:
        size = len(self.states)
        heights = {"startprob": 1, "transmat": size, "weights": size}
        return {name: self._error(field, name, height) for name, height in heights.items()} | self._radii

    @cached_property
    def _radii(self) -> dict[str, Matrix]:
        raise NotImplementedError

    def _radius_matrix(self, block: str, scales: Sequence[Sequence[Fraction]]) -> Matrix:
        """Each row's relative error, on the given scale."""
        errors = self._row_errors(block, len(scales))
        rows = ([error * x for x in row] for error, row in zip(errors, scales, strict=True))
        return self.field.matrix(rows, len(scales[0]))

    def describe(self, k: int) -> list[Part]:
        """Component k in words."""
        raise NotImplementedError

    def place(self, k: int) -> list[Part]:
        """Where component k stands in the model."""
        count = self.densities.weights.width
        return ["state ", Name(self.states[k // count]), f", component {k % count}" if count > 1 else ""]

    def _extent(self) -> str:
        return f" and {counted(self.n_features, 'feature')}"


class GaussianHMM(DensityModel):
    """A hidden Markov model whose states emit from Gaussian laws, in hmmlearn's shapes.

    With n states and d features, `means` is n × d. `covars` holds n variances ("spherical"), n × d variances
    ("diag"), n matrices ("full"), or one matrix for all ("tied"). Its shape tells the `covariance_type`,
    but a tied matrix needs it when n = d. With n × m `weights`, each state is a mixture, as in `GMMHMM`.

    >>> import exactid as ex
    >>> model = ex.GaussianHMM([1, 0], [["0.9", "0.1"], ["0.2", "0.8"]], means=[[0], [3]], covars=[1, "1/4"])
    >>> model.covars
    (Matrix([[1]]), Matrix([[1/4]]))
    """

    type = "gaussian-hmm"
    title = "Gaussian hidden Markov model"
    location = "means"

    def __init__(
        self,
        startprob: Any,
        transmat: Any,
        means: Any,
        covars: Any,
        covariance_type: str | None = None,
        weights: Any = None,
        states: Any = None,
        normalize: bool = False,
    ) -> None:
        given = {"means": means, "covars": covars} | ({} if weights is None else {"weights": weights})
        tied = isinstance(covariance_type, str) and covariance_type == "tied"
        blocks, arrays, states = self._align(startprob, transmat, given, states, tied)
        components: tuple[int, ...] = (blocks[0].data.width,)
        if mixture := arrays.get("weights"):
            if mixture.shape[:-1] != components or not mixture.entries:
                raise InputError(f"weights has the shape {mixture.shape}; give a law for each state")
            components = mixture.shape
            blocks.append(Block("weights", mixture.rows(components[1]), 2, "weights"))
        d = self._features(arrays["means"], components)
        kind, rows = covariance_rows(arrays["covars"], components, d, covariance_type)
        lifted, data = self._lift(
            [*blocks, Block("means", arrays["means"].rows(d)), Block("covars", rows)], normalize
        )
        lifting = lifted.lifting
        if len(rows[0]) > d and lifting.rounded:
            data["covars"], lifting = symmetric(lifted.field, data["means"], data["covars"], lifting)
        if not has_type(data["covars"].fractions(), d, kind, components[-1]):
            raise InputError(f"covars is not {kind}, as covariance_type says; correct one of them")
        if kind in ("spherical", "diag") and len(rows[0]) > d:
            data["covars"] = data["covars"].columns(range(0, d * d, d + 1)).reduced()
        names = {"states": as_names(states, "states", components[0]), "covariance_type": kind}
        self._hold(lifted.field, data, names, lifting)
        try:
            self.validated()
        except InputError as error:
            could_be_tied = covariance_type is None and kind == "diag" and components[-1] == d > 1
            option = advice('pass covariance_type="tied"', 'add "covariance_type": "tied"')
            hint = f"; if covars is one matrix for all, {option}" if could_be_tied else ""
            raise InputError(f"covars: {error}{hint}") from None

    @property
    def covariance_type(self) -> str:
        """One of "spherical", "diag", "full" and "tied"."""
        return str(self.names["covariance_type"])

    @property
    def means(self) -> Any:
        """A row for each state. With m weights a state, state i has the rows i·m to i·m + m − 1."""
        return self._sympy("means")

    @cached_property
    def covars(self) -> tuple[Any, ...]:
        """The full covariance matrix for each row of `means`."""
        return tuple(self.field.sympy(self._covariance(k)) for k in range(self.data["covars"].height))

    @property
    def weights(self) -> Any:
        """The law of each state's components, or None if the model has no mixtures."""
        return self._sympy("weights") if "weights" in self.data else None

    def _covariance(self, k: int) -> Matrix:
        row: Matrix = self.data["covars"].take([k])
        d = self.n_features
        if row.width == d:
            return row.transposed().as_diagonal()
        return self.field.matrix(nested(row.fractions()[0], (d, d)))

    def arrays(self) -> dict[str, Array]:
        """The weights, means and covariances as fractions, in hmmlearn's shapes."""
        components = self.data["weights"].shape if "weights" in self.data else (len(self.states),)
        d, kind, covars = self.n_features, self.covariance_type, self.data["covars"]
        if kind == "spherical":
            covars = covars.columns([0])
        if kind == "tied":
            covars = covars.take(range(0, covars.height, components[-1]))
        parts = {
            "weights": (components, self.data.get("weights")),
            "means": ((*components, d), self.data["means"]),
            "covars": (covariance_shapes(components, d)[kind], covars),
        }
        return {
            name: Array(shape, [x for row in matrix.fractions() for x in row])
            for name, (shape, matrix) in parts.items()
            if matrix
        }

    @cached_property
    def _radii(self) -> dict[str, Matrix]:
        """A mean or a covariance is a sum of terms that may cancel, so the deviations set its error."""
        means, spreads = self.data["means"].fractions(), deviations(self.data["covars"], self.n_features)
        sizes = [
            [above(abs(x)) + s for x, s in zip(*pair, strict=True)]
            for pair in zip(means, spreads, strict=True)
        ]
        if self.data["covars"].width == self.n_features:
            products = [[s * s for s in row] for row in spreads]
        else:
            products = [[s * t for s in row for t in row] for row in spreads]
        return {
            "means": self._radius_matrix("means", sizes),
            "covars": self._radius_matrix("covars", products),
        }

    def describe(self, k: int) -> list[Part]:
        d, component = self.n_features, self.densities.components[k]
        spread: list[Part] = [
            " and variance " if d == 1 else " and variances ",
            *vector(component[d : 2 * d]),
        ]
        if component[2 * d :]:
            spread = [", variances ", *spread[1:], " and covariances ", *vector(component[2 * d :])]
        return ["mean ", *vector(component[:d]), *spread]

    def _arguments(self) -> dict[str, Any]:
        arrays = {name: spelled(array) for name, array in self.arrays().items()}
        return {**super()._arguments(), "covariance_type": self.covariance_type, **arrays}

    def _document(self) -> Document:
        lines, covars, labels = super()._document(), self.data["covars"], self.states
        if weights := self.data.get("weights"):
            lines.append(self._by_state("weights", range(weights.width)))
            labels = tuple((state, j) for state in self.states for j in range(weights.width))
        features = range(self.n_features)
        lines.append(Line("means = ", Grid(self.field, self.data["means"], labels, features)))
        if covars.width == self.n_features:
            return [*lines, Line("variances = ", Grid(self.field, covars, labels, features))]
        if self.covariance_type == "tied" and not weights:
            return [*lines, Line("covariance of every state = ", Grid(self.field, self._covariance(0)))]
        for k in range(min(covars.height, MAX_SHOWN)):
            lines.append(Line("covariance of ", *self.place(k), " = ", Grid(self.field, self._covariance(k))))
        if covars.height > MAX_SHOWN:
            lines.append(Line(f"… and {counted(covars.height - MAX_SHOWN, 'more covariance')}"))
        return lines


class PoissonHMM(DensityModel):
    """A hidden Markov model whose states emit independent Poisson counts, in hmmlearn's shapes.

    `lambdas` has a row of rates for each state. A count whose rate is 0 is always 0.

    >>> import exactid as ex
    >>> ex.PoissonHMM([1, 0], [["0.9", "0.1"], ["0.2", "0.8"]], lambdas=[[2], ["7.5"]]).lambdas.T
    Matrix([[2, 15/2]])
    """

    type = "poisson-hmm"
    title = "Poisson hidden Markov model"
    location = "lambdas"

    def __init__(
        self, startprob: Any, transmat: Any, lambdas: Any, states: Any = None, normalize: bool = False
    ) -> None:
        blocks, arrays, states = self._align(startprob, transmat, {"lambdas": lambdas}, states)
        size = blocks[0].data.width
        rates = arrays["lambdas"].rows(self._features(arrays["lambdas"], (size,)))
        lifted, data = self._lift([*blocks, Block("lambdas", rates)], normalize)
        self._hold(lifted.field, data, {"states": as_names(states, "states", size)}, lifted.lifting)
        try:
            self.validated()
        except InputError as error:
            raise InputError(f"lambdas: {error}; a rate is the mean of a count") from None

    @property
    def lambdas(self) -> Any:
        """The rates: a row for each state, and a column for each feature."""
        return self._sympy("lambdas")

    @cached_property
    def _radii(self) -> dict[str, Matrix]:
        """A small rate is the probability of a count, so its error is absolute, as in a law."""
        sizes = [
            [above(max(x, Fraction(1))) if x else x for x in row] for row in self.data["lambdas"].fractions()
        ]
        return {"lambdas": self._radius_matrix("lambdas", sizes)}

    def describe(self, k: int) -> list[Part]:
        return ["rate " if self.n_features == 1 else "rates ", *vector(self.densities.components[k])]

    def _arguments(self) -> dict[str, Any]:
        return {**super()._arguments(), "lambdas": spell(self.field, self.data["lambdas"])}

    def _document(self) -> Document:
        return [*super()._document(), self._by_state("lambdas", range(self.n_features))]


def vector(values: Sequence[Fraction]) -> list[Part]:
    if len(values) == 1:
        return [values[0]]
    return ["(", *joined(values[:MAX_SHOWN]), ", …)" if len(values) > MAX_SHOWN else ")"]


def spelled(array: Array) -> list[Any]:
    short = (
        int(x) if x.denominator == 1 and abs(x) < 1 << 53 else fraction_text(*x.as_integer_ratio())
        for x in array.entries
    )
    return nested(list(short), array.shape)

"""Models of hmmlearn, in and out. Its states emit and then move, as ours do."""

from collections.abc import Iterable
from typing import Any

from exactid.fields.errors import InputError
from exactid.models.catalogue import refuse_hmmlearn, require_type
from exactid.models.classical import HMM, MarkovModel
from exactid.models.densities import DensityModel, GaussianHMM, PoissonHMM
from exactid.models.process import comparison_field

# For each of hmmlearn's bases, what a fit has beside its start and its transitions. The covariances are taken
# from where scoring takes them, since covars_ expands them, and wrongly for a spherical fit.
ATTRIBUTES = {
    "BaseCategoricalHMM": ("emissionprob_",),
    "BaseMultinomialHMM": ("emissionprob_",),
    "BaseGaussianHMM": ("means_", "_covars_", "covariance_type"),
    "BaseGMMHMM": ("means_", "covars_", "covariance_type", "weights_"),
    "BasePoissonHMM": ("lambdas_",),
}
MAX_DENSE_ENTRIES = 400_000_000


def from_hmmlearn(model: Any, alphabet: Iterable[Any] | None = None) -> Any:
    """The `HMM`, `GaussianHMM` or `PoissonHMM` of a model of hmmlearn, or of its variational form.

    A `GMMHMM` becomes a `GaussianHMM` with weights. The symbols of a categorical model are 0, 1, … unless
    `alphabet` names them. A `MultinomialHMM` is taken only with one trial a step, where a count is a symbol.

    >>> import exactid as ex
    >>> from hmmlearn.hmm import CategoricalHMM
    >>> fitted = CategoricalHMM(1).fit([[0], [1], [1]])
    >>> ex.from_hmmlearn(fitted, "ab").probability("ab")
    2/9
    """
    base = next((kind.__name__ for kind in type(model).__mro__ if kind.__name__ in ATTRIBUTES), None)
    if base is None:
        raise InputError(
            f"a {type(model).__name__} is no model of hmmlearn that exactid knows; give a CategoricalHMM, "
            "GaussianHMM, GMMHMM or PoissonHMM, or a variational one"
        )
    if base == "BaseMultinomialHMM":
        import numpy as np

        if not np.all(np.asarray(model.n_trials) == 1):
            raise InputError(
                "a MultinomialHMM emits counts, not symbols, unless n_trials is 1; fit a CategoricalHMM"
            )
    names = ("startprob_", "transmat_", *ATTRIBUTES[base])
    for name in names:
        if not hasattr(model, name):
            raise InputError(f"the model has no {name.lstrip('_')}; fit it, or set that")
    values = [getattr(model, name) for name in names]
    if "emissionprob_" in names:
        return HMM(values[0], values[1], values[2], alphabet)
    if alphabet is not None:
        raise InputError(f"a {type(model).__name__} emits numbers, not symbols; leave out alphabet")
    return (PoissonHMM if base == "BasePoissonHMM" else GaussianHMM)(*values)


def to_hmmlearn(model: MarkovModel, like: MarkovModel | None = None) -> Any:
    """hmmlearn's model with the nearest floats. In a `CategoricalHMM`, k stands for `model.alphabet[k]`.

    With `like`, a model of the same type and size, the states are put in the order of those that they are
    nearest to there. Fitting the result starts from these parameters.

    >>> import exactid as ex
    >>> ex.to_hmmlearn(ex.HMM([1], [[1]], [["1/4", "3/4"]])).emissionprob_
    array([[0.25, 0.75]])
    >>> first, second = (ex.PoissonHMM([0.5] * 2, [[0.5] * 2] * 2, rates) for rates in ([1, 8], [9, 2]))
    >>> ex.to_hmmlearn(second, like=first).lambdas_.T
    array([[2., 9.]])
    """
    from hmmlearn import hmm

    from exactid.search.floats import floats

    refuse_hmmlearn(model, "the model")
    if not isinstance(model, HMM | DensityModel):
        raise InputError(
            f"hmmlearn has no counterpart of a {type(model).__name__}; give an HMM, GaussianHMM or PoissonHMM"
        )
    if model.field.parameters:
        raise InputError("hmmlearn takes only numbers; give the parameters values with model.subs first")
    size = len(model.states)
    if size * max(size, len(model.alphabet)) > MAX_DENSE_ENTRIES:
        raise InputError(
            f"hmmlearn's matrices are dense, and {size:,} states would pass the limit of "
            f"{MAX_DENSE_ENTRIES:,} entries; give a smaller model"
        )
    order = slice(None) if like is None else order_like(model, like)

    def array(name: str) -> Any:
        return floats(model.data[name], model.field, float("inf")).toarray()

    if isinstance(model, GaussianHMM):
        converted = gaussian_emissions(model, order)
    elif isinstance(model, PoissonHMM):
        converted = hmm.PoissonHMM(size, init_params="")
        converted.lambdas_, converted.n_features = array("lambdas")[order], model.n_features
    else:
        converted = hmm.CategoricalHMM(size, n_features=len(model.alphabet), init_params="")
        converted.emissionprob_ = array("emissionprob")[order]
    converted.startprob_, converted.transmat_ = (
        array("startprob")[0, order],
        array("transmat")[order][:, order],
    )
    return converted


def order_like(model: MarkovModel, like: MarkovModel) -> list[int]:
    from exactid.processes.nearest import nearest

    comparison_field(require_type(like, MarkovModel, "like"), model, densities=True)
    if (found := nearest(like, model)) is None:
        raise InputError("like must have the model's type and size, and no parameters; give another fit")
    return found[0]


def gaussian_emissions(model: GaussianHMM, order: list[int] | slice) -> Any:
    """A model of hmmlearn that lacks only its start and its transitions."""
    import numpy as np
    from hmmlearn import hmm

    arrays, kind = model.arrays(), model.covariance_type
    options = {"n_components": len(model.states), "covariance_type": kind, "init_params": ""}
    if mixture := arrays.get("weights"):
        converted = hmm.GMMHMM(n_mix=mixture.shape[1], **options)
    else:
        converted = hmm.GaussianHMM(**options)
    converted.n_features = model.n_features
    for name, array in arrays.items():
        is_shared = (name, kind, mixture) == ("covars", "tied", None)
        try:
            values = np.array(array.entries, float).reshape(array.shape)
            setattr(converted, f"{name}_", values if is_shared else values[order])
        except (OverflowError, ValueError) as error:
            raise InputError(f"hmmlearn cannot hold {name} in floats: {error}") from None
    return converted

"""Real fits of hmmlearn, of every class that emits from densities."""

from copy import deepcopy
from functools import cache

import numpy as np
from hmmlearn import hmm, vhmm

COVARIANCE_TYPES = ("spherical", "diag", "full", "tied")
CLASSES = {"gaussian": hmm.GaussianHMM, "variational": vhmm.VariationalGaussianHMM, "mixtures": hmm.GMMHMM}
FITS = [*(f"{name} {kind}" for name in CLASSES for kind in COVARIANCE_TYPES), "poisson"]


@cache
def sample(name):
    """As many states as features, so that shapes alone cannot tell the types of covariance apart."""
    rng = np.random.default_rng(0)
    states = np.cumsum(rng.random(240) < 0.2) % 3
    if name == "poisson":
        return rng.poisson(np.array([[1, 0, 2], [9, 3, 2], [20, 8, 2]])[states])
    return (
        rng.normal(size=(240, 3)) @ np.triu(np.ones((3, 3)))
        + np.array([[0, 0, 0], [9, 1, 0], [0, 12, 9]])[states]
    )


@cache
def fit(name, seed=0):
    if name == "poisson":
        return hmm.PoissonHMM(3, random_state=seed).fit(sample(name))
    kind, covariance_type = name.split()
    options = {"n_mix": 2} if kind == "mixtures" else {}
    model = CLASSES[kind](3, covariance_type=covariance_type, n_iter=8, random_state=seed, **options)
    return model.fit(sample(name))


def locations(model):
    """The name of the attribute that holds the means."""
    return next(name for name in ("means_posterior_", "means_", "lambdas_") if hasattr(model, name))


def permuted(model, order):
    copy = deepcopy(model)
    names = ["startprob_", locations(model), "weights_", "covars_" if hasattr(model, "n_mix") else "_covars_"]
    for name in names:
        if hasattr(model, name) and (name != "_covars_" or model.covariance_type != "tied"):
            setattr(copy, name, getattr(model, name)[order])
    copy.transmat_ = model.transmat_[order][:, order]
    return copy


def moved(model, change):
    copy = deepcopy(model)
    setattr(copy, locations(model), change(getattr(model, locations(model))))
    return copy

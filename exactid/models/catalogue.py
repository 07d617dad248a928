"""The table of the types of model. Files, messages and the public names follow it."""

from importlib import import_module
from typing import Any, TypeVar

from exactid.fields.advice import advice
from exactid.fields.errors import InputError

M = TypeVar("M")
UNIFORM_START = "No start was given for a Markov chain, so its start is uniform."
# Each class is imported when it is asked for.
CLASSES = {
    "hmm": "classical.HMM",
    "markov-chain": "chain.MarkovChain",
    "mealy": "classical.MealyHMM",
    "gaussian-hmm": "densities.GaussianHMM",
    "poisson-hmm": "densities.PoissonHMM",
    "automaton": "classical.WeightedAutomaton",
    "quantum-walk": "walk.QuantumWalk",
    "quantum-hmm": "quantum_hmm.QuantumHMM",
    "covariance": "covariance.Covariance",
    "star": "star.Star",
    "latent-tree": "tree.LatentTree",
}


def model_class(kind: str) -> Any:
    module, name = CLASSES[kind].split(".")
    return getattr(import_module(f"exactid.models.{module}"), name)


def choices(base: type) -> str:
    """The public classes of that base, for a message: "an HMM or MealyHMM"."""
    *others, last = (cls.__name__ for cls in map(model_class, CLASSES) if issubclass(cls, base))
    names = f"{', '.join(others)} or {last}" if others else last
    return f"an {names}" if names.startswith("HMM") else f"a {names}"


def loading_advice() -> str:
    return advice(" (exactid.load reads one from a file)")


def refuse_hmmlearn(model: object, place: str) -> None:
    if any(cls.__module__.startswith("hmmlearn.") for cls in type(model).__mro__):
        raise InputError(
            f"{place} is hmmlearn's own {type(model).__name__}; convert it with from_hmmlearn(model)"
        )


def require_type(model: object, base: type[M], place: str = "the model") -> M:
    if not isinstance(model, base):
        refuse_hmmlearn(model, place)
        raise InputError(f"{place} is a {type(model).__name__}; give {choices(base)}{loading_advice()}")
    return model

"""Minimum trace factor analysis. `decomposition` answers for numbers, and `symbolic` for formulas."""

from numbers import Integral
from reprlib import repr as brief
from typing import Any

from exactid.factor.methods import MAX_DIGITS, solve
from exactid.factor.optimum import Problem
from exactid.factor.weights import read_weights
from exactid.fields.errors import InputError
from exactid.inputs.names import as_count
from exactid.models.covariance import as_covariance_model


def cmtfa(
    model_or_matrix: Any, digits: int = 12, constrained: bool = True, *, weights: Any = None, near: Any = None
) -> Any:
    """Split Σ into a semidefinite Σt of least trace and a diagonal D ≥ 0. `constrained=False` frees D.

    The result is the exact optimum where that can be found, and otherwise an exactly feasible decomposition,
    with bounds that prove `digits` significant digits of the minimum trace and of the glb. An indefinite
    matrix raises `InputError`, with a `.vector`.

    With `weights`, a positive number for each variable, Σwᵢ(Σt)ᵢᵢ is least in place of the trace.

    A star, a tree or a small matrix with symbols gives its cases. For any model with symbols, `near` may give
    each a value, for the one case that holds at that point.

    >>> import exactid as ex
    >>> result = ex.cmtfa(ex.Star([0.9, 0.3, 0.2]))
    >>> result.trace, result.rank, result.exact
    (39/50, 2, True)
    """
    digits = as_count(digits, "digits", MAX_DIGITS, least=1)
    problem = read_problem(model_or_matrix, constrained, weights)
    if near is None and not problem.model.field.parameters:
        return solve(problem, digits)
    from exactid.factor.symbolic.decomposition import solve_star
    from exactid.factor.symbolic.family_decomposition import solve_family
    from exactid.factor.symbolic.question import Question

    question = Question.of(problem, near)
    return solve_star(question) if question.is_plain_star else solve_family(question)


def read_problem(model_or_matrix: Any, constrained: Any, weights: Any) -> Problem:
    if not isinstance(constrained, Integral) and type(constrained).__name__ != "bool":
        raise InputError(f"constrained is {brief(constrained)}; give True for CMTFA or False for MTFA")
    model = as_covariance_model(model_or_matrix)
    return Problem(model, bool(constrained), read_weights(weights, model))

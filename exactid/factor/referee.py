"""Is a claimed Σt the minimum trace solution? `ruling` answers for numbers, and `symbolic` for formulas."""

from typing import Any

from exactid.factor.cmtfa import as_flag
from exactid.factor.ruling import lift_claim, rule_on
from exactid.factor.weights import Goal, read_weights
from exactid.models.covariance import as_covariance_model
from exactid.models.star import Star


def check_cmtfa(sigma: Any, sigma_t: Any, constrained: bool = True, *, weights: Any = None) -> Any:
    """Whether `sigma_t` is the CMTFA solution of `sigma`, or with `constrained=False` the MTFA solution.

    A yes has the optimality theorem's witness. A no names the first condition that fails, and proves it.
    Decimals are exact as written. With floats that carry rounding errors, a verdict that those errors could
    change is undecided. For a model with symbols, `sigma_t` may have them too. With `weights`, the
    question is about the weighted trace, as in `cmtfa`.

    >>> import exactid as ex
    >>> alpha = [0.9, 0.3, 0.2]
    >>> verdict = ex.check_cmtfa(ex.Star(alpha), [[a * b for b in alpha] for a in alpha])
    >>> bool(verdict), verdict.condition, verdict.gap
    (False, 'minimal trace', 4/25)
    """
    constrained, model = as_flag(constrained), as_covariance_model(sigma)
    weights = read_weights(weights, model)
    if weights is None and model.field.parameters and isinstance(model, Star):
        from exactid.factor.symbolic.ruling import check_symbolic_claim

        return check_symbolic_claim(model, sigma_t, constrained)
    if model.field.parameters:
        from exactid.factor.symbolic.family_ruling import check_family_claim

        return check_family_claim(model, sigma_t, Goal(constrained, weights))
    return rule_on(model, lift_claim(sigma_t, model), constrained, weights)

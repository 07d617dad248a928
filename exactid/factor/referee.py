"""Is a claimed Σt the minimum trace solution? `ruling` answers for numbers, and `symbolic` for formulas."""

from typing import Any

from exactid.factor.cmtfa import read_problem
from exactid.factor.ruling import lift_claim, rule_on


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
    problem = read_problem(sigma, constrained, weights)
    if not problem.model.field.parameters:
        return rule_on(problem, lift_claim(sigma_t, problem.model))
    from exactid.factor.symbolic.family_ruling import judge_family
    from exactid.factor.symbolic.question import Question
    from exactid.factor.symbolic.ruling import judge_star, read_entries

    question = Question.of(problem, entries=read_entries(problem.model, sigma_t))
    return judge_star(question) if question.is_plain_star else judge_family(question)

"""For which values of the parameters do two models agree?"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.theorem import Rejected
from exactid.models.process import ProcessModel, comparison_field
from exactid.results.certificate import Certificate
from exactid.results.conditions import Conditions
from exactid.search.parametric.locus import low_rank_loci


def equivalence_conditions(a: ProcessModel, b: ProcessModel) -> Conditions:
    """The `.equations` that all vanish exactly where two models agree, and their `.branches`.

    >>> import exactid as ex
    >>> twice = ex.HMM([1], [[1]], [["p*q", "1 - p*q"]], parameters=["p", "q"])
    >>> once = ex.HMM([1], [[1]], [["p", "1 - p"]], parameters=["p"])
    >>> conditions = ex.equivalence_conditions(twice, once)
    >>> conditions.equations, [branch.solution for branch in conditions.branches]
    ((p*q - p,), [{p: 0}, {q: 1}])
    >>> {"p": "1/5", "q": 1} in conditions
    True
    """
    field = comparison_field(a, b)
    process = difference(a.process(field), b.process(field))
    return certified_conditions([a, b], field, process, 1, {"kind": "agreement-conditions"})


def certified_conditions(
    models: Sequence[ProcessModel], field: Field, process: Process, bound: int, question: dict[str, Any]
) -> Conditions:
    """Where the dimension of the process that the question is about is below the bound."""
    for answer, witness, split in low_rank_loci(process, field, bound):
        claim = {**question, "models": [model.claim(field) for model in models], **answer}
        with suppress(Rejected):
            return Conditions(models, Certificate(field, claim, witness), split)
    raise InputError(
        f"the conditions on {len(field.parameters)} parameters and {process.size} states are out of reach; "
        "give some parameters values with model.subs"
    )

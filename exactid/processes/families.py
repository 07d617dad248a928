"""Are the parameters of a family identifiable?"""

from functools import cached_property
from math import inf
from operator import mul
from typing import Any, cast

from exactid.display.document import Document, Grid, Heading, Line, Word, joined
from exactid.fields.advice import give_values
from exactid.fields.errors import InputError
from exactid.fields.values import symbol_speed
from exactid.inputs.names import counted
from exactid.kernel.matrix import Matrix
from exactid.models.process import ProcessModel, require_process
from exactid.processes.generic import interior_witness
from exactid.processes.wording import point_words, spelled
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.modular.echelon import MAX_INNER
from exactid.search.parametric.directions import rank_bounds
from exactid.search.parametric.readings import count_witness


class FamilyIdentifiability(Verdict):
    """Yes if, at almost all values of the parameters, no other values nearby give the same process."""

    twin = None
    """Always None: a family has directions in place of a twin."""

    def __init__(self, model: ProcessModel, certificate: Certificate, as_read: bool = False) -> None:
        self.model = model
        """The family."""
        self.count = len(model.field.parameters)
        """The number of parameters."""
        self.bounds = certificate.claim["lower"], certificate.claim["upper"]
        """A lower and an upper bound on the number of independent parameters."""
        lower, upper = self.bounds
        answer = True if lower == self.count else False if upper < self.count else None
        reason = (
            f"the Jacobian has rank {lower} at a random point, but no proof was found that it is never more"
        )
        if answer and model.lifting.rounded and not as_read:
            answer, reason = None, "no proof was found that rounding cannot lower the Jacobian's rank"
            self.lifted = FamilyIdentifiability(model, certificate, as_read=True)
        super().__init__(answer, [model], certificate, reason if answer is None else "")

    @property
    def independent_parameters(self) -> int | None:
        """The generic rank of the Jacobian of all probabilities, or None if only its `.bounds` are proved."""
        return self.bounds[0] if self.bounds[0] == self.bounds[1] else None

    @property
    def equivalent_values(self) -> float | None:
        """How many values of the parameters give one process, in general: `math.inf`, or None if unproved."""
        if self._answer is None:
            return None
        return self.proof.values.get("values") if self._answer else inf

    @cached_property
    def directions(self) -> Any:
        """A row for each direction, among `model.parameters`, along which the process does not change."""
        return self.proof.field.sympy(self._directions)

    @cached_property
    def _directions(self) -> Matrix:
        field, directions = self.proof.field, self.proof.witness["directions"]
        if not field.charts:
            return cast(Matrix, directions)
        speeds = [symbol_speed(field, name) for name in field.parameters]
        return field.matrix((list(map(mul, row, speeds)) for row in field.numbers(directions)), self.count)

    def _summary(self) -> Document:
        headings = {
            "yes": "generically locally identifiable",
            "no": "not generically locally identifiable",
            "undecided": f"undecided: {self.reason}",
        }
        lower, upper = self.bounds
        rank = f"{lower}" if lower == upper else f"from {lower} to {upper}"
        lines: Document = [
            Heading(headings[self.verdict]),
            Line(f"Independent parameters: {rank} of {self.count}."),
        ]
        if self.equivalent_values == inf:
            lines.append(Line("In general, infinitely many values give the same process."))
        elif self.equivalent_values == 1:
            lines.append(Line("In general, no other values give the same process, however distant."))
        elif count := self.equivalent_values:
            lines.append(Line(f"In general, {count} values give the same process. They relabel the states."))
        elif self._answer:
            lines.append(
                Line("Distant values, such as those of a relabelling, may still give the same process.")
            )
        return lines

    def _proof(self) -> Document:
        field, witness = self.proof.field, self.proof.witness
        words = [Word(spelled(self.model.alphabet, word)) for word in witness["words"]]
        lines: Document = [
            Line(
                "The parameters are locally identifiable if no small change of them keeps the weight of "
                "every word. Take the Jacobian: the matrix of the derivatives of the words' weights by the "
                "parameters. Its rank at almost all values is the number of independent parameters."
            ),
            Line("Take the words ", *joined(words) or ["(none)"], "."),
            Line("At the point ", *point_words(field, witness["point"])),
            Line(f"their Jacobian has rank {self.bounds[0]}, so it has at least that almost everywhere."),
        ]
        if count := witness["directions"].height:
            lines += [
                Line(f"Every weight has the derivative 0 along {counted(count, 'independent direction')}:"),
                Line(Grid(field, self._directions, None, field.names)),
                Line(f"So the rank is at most {self.bounds[1]}."),
            ]
        if "count" in witness:
            lines.append(
                Line(
                    "At almost all values the model is identifiable up to relabelling, and its entries give "
                    "the parameters back. The checker counted the relabellings that stay in the family."
                )
            )
        return lines

    def _facts(self) -> dict[str, Any]:
        return {
            "parameters": self.count,
            "independent_parameters": self.independent_parameters,
            "bounds": self.bounds,
            "equivalent_values": "infinite" if self.equivalent_values == inf else self.equivalent_values,
        }


def family_identifiability(model: ProcessModel) -> FamilyIdentifiability:
    """Whether a family is generically locally identifiable, and its number of `.independent_parameters`.

    >>> import exactid as ex
    >>> from exactid.processes.families import family_identifiability
    >>> result = family_identifiability(ex.HMM([1], [[1]], [["p*q", "1 - p*q"]], parameters=["p", "q"]))
    >>> bool(result), result.independent_parameters
    (False, 1)
    """
    field = require_process(model).field
    if not field.parameters:
        raise InputError("the model has no parameters; ask exactid.identifiable about the model itself")
    process = model.process(field)
    if process.size * (len(field.parameters) + 1) > MAX_INNER:
        raise InputError(
            f"{process.size:,} states with {len(field.parameters):,} parameters are out of reach: states "
            f"times (parameters + 1) may be {MAX_INNER:,}; {give_values()}"
        )
    interior = interior_witness(model)
    lower, upper, witness = rank_bounds(process, field)
    claim = {"kind": "independent-parameters", "models": [model.claim(field)], "lower": lower, "upper": upper}
    if lower == len(field.parameters) and model.type == "hmm" and (count := count_witness(process, field)):
        witness["count"] = count
    return FamilyIdentifiability(model, Certificate(field, claim, {**witness, **interior}))

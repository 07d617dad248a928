"""What the exporters need of a process model, whatever its type."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from exactid.lean.forms import Form
from exactid.lean.numbers import Numbers
from exactid.lean.polynomials import Entry
from exactid.lean.scope import Claim, Scope


class Model(ABC):
    """A subclass is made from a name, the model's JSON, its alphabet as string literals, and the `Witness`,
    to which it adds its data and its lemmas."""

    name: str
    definitions: Sequence[str]
    """The library parts that `source` mentions."""
    source: str
    """The definition of `name`, as a function of a field and of `variables`."""
    variables: Sequence[int]
    form: Form
    function = "probability"
    """The model's method that weighs a word."""
    signs: Sequence[Entry] = ()
    """The numbers that are not negative in a valid model."""

    def term(self, scope: Scope) -> str:
        return scope.applied(self.name, self.variables)

    def weight(self, scope: Scope) -> str:
        return f"{self.term(scope)}.{self.function}"

    @abstractmethod
    def gives(self, scope: Scope) -> str:
        """A proof of `Automaton.Gives {form.automaton} {scope.x} {weight}`, from the scope's facts."""

    @abstractmethod
    def valid(self, scope: Scope) -> Claim:
        """That the model is valid, with its quantifiers. The scope is ordered, and may have a point."""


def open_signs(numbers: Numbers, signs: Iterable[Entry]) -> list[Entry]:
    """Those that hold a parameter, each once."""
    return list({str(entry): entry for entry in signs if numbers.has_parameter(entry)}.values())

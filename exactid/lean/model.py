"""What the exporters need of a process model, whatever its type."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from exactid.lean.forms import Form, Witness
from exactid.lean.numbers import Numbers
from exactid.lean.polynomials import Entry
from exactid.lean.scope import Claim, Scope
from exactid.lean.text import listed


class Model(ABC):
    """A subclass is made from a name, the model's JSON, its alphabet as string literals, and the `Witness`,
    to which it adds its data and its lemmas."""

    structure: ClassVar[str]
    """Its type in Lean, which has a `map`."""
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

    def __init__(self, name: str, alphabet: list[str], witness: Witness) -> None:
        self.name, self.alphabet, self.witness, self.numbers = name, alphabet, witness, witness.numbers
        self.definitions = [f"Definitions.{self.structure}"]

    def write(self, keyword: str, shown: Mapping[str, str], data: Mapping[str, str], proof: str) -> str:
        """The definition. The witness gets the same fields as data, and the proof that they are the same."""
        name = self.name
        self.witness.define(f"{name}.data", f"{self.structure} Number", f"⟨{', '.join(data.values())}⟩")
        applied = " ".join([name, "K", *(f"(y {k})" for k in self.variables)])
        self.witness.pieces.append(
            f"theorem {name}.meaning {{K : Type}} [Field K] (extra : List Number) (y : Nat → K) :\n"
            f"    {applied} = {name}.data.map (Number.eval (values extra y)) := {proof}"
        )
        names = " ".join(self.numbers.variables[k].term for k in self.variables)
        binders = f"(K : Type) [Field K]{f' ({names} : K)' if names else ''}"
        fields = "".join(f"\n  {key} := {value}" for key, value in shown.items())
        return f"{keyword} {name} {binders} : {self.structure} K where{fields}"

    def meaning(self, scope: Scope) -> str:
        return f"({self.name}.meaning {scope.arguments})"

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

    def valid_given_signs(self, scope: Scope, proof: Callable[[str], str]) -> Claim:
        """The signs that hold a parameter are assumed. `proof` gets their list and that fact as arguments."""
        assumed = open_signs(self.numbers, self.signs) if scope.point is None else []
        statement = f"{self.term(scope)}.Valid"
        if not assumed:
            return scope.everywhere(Claim(statement, [f"exact {proof('[] nofun')}"]))
        condition = f"∀ entry ∈ ({listed(map(self.numbers.term, assumed))} : List R), 0 ≤ entry"
        signs = self.witness.define(f"{self.name}.signs", "List Number", self.witness.row(assumed)) + " signs"
        return scope.everywhere(
            Claim(f"({condition}) → {statement}", ["intro signs", f"exact {proof(signs)}"])
        )


def open_signs(numbers: Numbers, signs: Iterable[Entry]) -> list[Entry]:
    """Those that hold a parameter, each once."""
    return list({str(entry): entry for entry in signs if numbers.has_parameter(entry)}.values())

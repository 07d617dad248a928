"""Quantum walks and Kraus models, as the reader sees them and as data."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from exactid.kernel.reading import read_indices
from exactid.lean.forms import Form, Witness
from exactid.lean.model import Model
from exactid.lean.numbers import ONE, ZERO, Matrix, require_size
from exactid.lean.polynomials import Entry
from exactid.lean.quantum.coordinates import channel, coordinates, outer, pairs, symmetric_functions, trace
from exactid.lean.scope import Claim, Scope
from exactid.lean.subspaces import times_column
from exactid.lean.text import listed, stacked

Spelling = Callable[[Entry], str]


class Quantum(Model):
    """A complex entry is a pair of real numbers, so i is never one of the model's variables."""

    @abstractmethod
    def fields(self, spell: Spelling) -> dict[str, str]: ...

    def parts(self, entry: Entry) -> tuple[Entry, Entry]:
        return self.numbers.real(entry), self.numbers.imaginary_part(entry)

    def vector(self, row: Sequence[Entry], spell: Spelling) -> str:
        return listed(
            "0" if entry == 0 else "⟨{}, {}⟩".format(*map(spell, self.parts(entry))) for entry in row
        )

    def operator(self, matrix: Matrix, spell: Spelling, indent: int = 4) -> str:
        return stacked((self.vector(row, spell) for row in matrix), indent)

    def define(self, matrices: Sequence[Matrix], form: Form) -> None:
        """The model that has these matrices, and its linear representation."""
        numbers = self.numbers
        entries = (entry for matrix in matrices for row in matrix for entry in row if entry != 0)
        self.variables = numbers.used(part for entry in entries for part in self.parts(entry))
        self.source = self.write("def", self.fields(numbers.term), self.fields(numbers.data), "rfl")
        self.form = self.witness.form(f"{self.name}.form", form, whole=True)
        self.witness.lemmas.append(f"Proofs.{self.structure}")

    def known(self, scope: Scope) -> str:
        """The first arguments of each lemma about the data."""
        return f"holds {self.meaning(scope)}"

    @abstractmethod
    def equations(self, scope: Scope) -> str:
        """A proof of the equations that a valid model satisfies."""

    def gives(self, scope: Scope) -> str:
        facts = f"{self.known(scope)} {self.equations(scope)}"
        return f"({self.structure}.gives {facts} {self.form.term} (by compute))"


class Walk(Quantum):
    structure = "Quantum.Walk"

    def __init__(self, name: str, data: Mapping[str, Any], alphabet: list[str], witness: Witness) -> None:
        super().__init__(name, alphabet, witness)
        numbers, size = self.numbers, len(data["edges"])
        self.edges = [read_indices(edge, "an edge", len(alphabet), 2) for edge in data["edges"]]
        self.unitary = self.numbers.matrix(data["unitary"], size, size)
        (self.state,) = self.numbers.matrix(data["state"], 1, size)
        tails = [tail for tail, _ in self.edges]
        blocks = pairs(tails)
        require_size(len(blocks) * (len(blocks) + len(alphabet)))
        first = times_column(numbers, self.unitary, self.state)
        initial = coordinates(numbers, outer(numbers, first), blocks)
        move = channel(numbers, [self.unitary], blocks)
        emission: Matrix = [[ONE if tails[e] == v else ZERO for v in range(len(alphabet))] for e, _ in blocks]
        form = Form("", alphabet, initial, [move], emission, trace(blocks))
        self.define([self.unitary, [self.state]], form)

    def fields(self, spell: Spelling) -> dict[str, str]:
        return {
            "alphabet": listed(self.alphabet),
            "edges": listed(f"({self.alphabet[tail]}, {self.alphabet[head]})" for tail, head in self.edges),
            "unitary": self.operator(self.unitary, spell),
            "state": self.vector(self.state, spell),
        }

    def equations(self, scope: Scope) -> str:
        return f"(Quantum.Walk.valid {self.known(scope)} (by compute))"

    def valid(self, scope: Scope) -> Claim:
        scope = replace(scope, ordered=False)
        return scope.everywhere(Claim(f"{self.term(scope)}.Valid", [f"exact {self.equations(scope)}"]))


class Kraus(Quantum):
    structure = "Quantum.Kraus"

    def __init__(self, name: str, data: Mapping[str, Any], alphabet: list[str], witness: Witness) -> None:
        super().__init__(name, alphabet, witness)
        size = len(data["rho"]["rows"])
        require_size(max(1, len(alphabet)) * size**4)
        self.rho = self.numbers.matrix(data["rho"], size, size)
        self.groups = [
            [self.numbers.matrix(operator, size, size) for operator in group] for group in data["kraus"]
        ]
        every = pairs([0] * size)
        moves = [channel(self.numbers, group, every) for group in self.groups]
        form = Form("", alphabet, coordinates(self.numbers, self.rho, every), moves, None, trace(every))
        self.define([self.rho, *(operator for group in self.groups for operator in group)], form)
        steps, spell = symmetric_functions(self.numbers, self.rho), self.numbers.data
        self.signs = [value for value, _ in steps]
        shown = (f"({spell(value)}, {self.operator(rest, spell, 6)})" for value, rest in reversed(steps))
        witness.define(f"{name}.steps", "Quantum.Steps", stacked(shown))
        witness.lemmas.append("Proofs.Quantum.Density")

    def fields(self, spell: Spelling) -> dict[str, str]:
        groups = (listed(self.operator(operator, spell, 6) for operator in group) for group in self.groups)
        return {
            "kraus": stacked(
                f"({symbol}, {group})" for symbol, group in zip(self.alphabet, groups, strict=True)
            ),
            "rho": self.operator(self.rho, spell),
        }

    def equations(self, scope: Scope) -> str:
        return f"(Quantum.Kraus.normalised {self.known(scope)} (by compute))"

    def valid(self, scope: Scope) -> Claim:
        facts = f"{self.known(scope)} inside {self.equations(scope)}"
        return self.valid_given_signs(
            scope, lambda signs: f"Quantum.Kraus.valid {facts} {signs} {self.name}.steps (by compute)"
        )

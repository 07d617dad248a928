"""Quantum walks and Kraus models, as the reader sees them and as data."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from flint import fmpq

from exactid.lean.forms import LARGE, Form, Witness, common_denominator, integer_row
from exactid.lean.model import Model, open_signs
from exactid.lean.numbers import ONE, ZERO, Matrix, index, require_size
from exactid.lean.polynomials import Entry
from exactid.lean.quantum.coordinates import channel, coordinates, outer, pairs, symmetric_functions, trace
from exactid.lean.scope import Claim, Scope
from exactid.lean.text import listed, stacked

Spelling = Callable[[Entry], str]


class Quantum(Model):
    """A complex entry is a pair of real numbers, so i is never one of the model's variables."""

    structure: ClassVar[str]

    def __init__(self, name: str, alphabet: list[str], witness: Witness) -> None:
        self.name, self.alphabet, self.witness, self.numbers = name, alphabet, witness, witness.numbers
        self.definitions = [f"Definitions.{self.structure}"]
        witness.lemmas.append(f"Proofs.{self.structure}")

    @abstractmethod
    def fields(self, spell: Spelling) -> dict[str, str]: ...

    def read(self, data: Mapping[str, Any], height: int, width: int) -> Matrix:
        if (len(data["rows"]), data["columns"]) != (height, width):
            raise ValueError(f"a matrix of a quantum model is not {height} × {width}")
        return self.numbers.matrix(data)

    def parts(self, entry: Entry) -> tuple[Entry, Entry]:
        return self.numbers.real(entry), self.numbers.imaginary_part(entry)

    def vector(self, row: Sequence[Entry], spell: Spelling) -> str:
        return listed(
            "0" if entry == 0 else "⟨{}, {}⟩".format(*map(spell, self.parts(entry))) for entry in row
        )

    def operator(self, matrix: Matrix, spell: Spelling, indent: int = 4) -> str:
        return stacked((self.vector(row, spell) for row in matrix), indent)

    def write(self, matrices: Sequence[Matrix], form: Form) -> None:
        """The definition. The witness gets the same model as data, and its linear representation."""
        numbers = self.numbers
        self.variables = numbers.used(
            part for rows in matrices for row in rows for x in row for part in self.parts(x)
        )
        self.source = self.write_definition(
            self.fields(numbers.term), list(self.fields(numbers.data).values())
        )
        tables = [stacked(map(self.real_row, move)) for move in form.moves]
        if form.emission is None:
            kind, middle = "Automaton", [listed(tables)]
        else:
            kind, middle = "Emitting", [*tables, stacked(map(self.real_row, form.emission))]
        fields = [listed(form.alphabet), self.real_row(form.initial), *middle, self.real_row(form.final)]
        self.witness.define(form.term, f"{kind} Number", "⟨" + ",\n  ".join(fields) + "⟩")
        self.form = form

    def write_definition(self, shown: dict[str, str], data: list[str]) -> str:
        name = self.name
        self.witness.define(f"{name}.data", f"{self.structure} Number", f"⟨{', '.join(data)}⟩")
        applied = " ".join([name, "K", *(f"(y {k})" for k in self.variables)])
        self.witness.pieces.append(
            f"theorem {name}.meaning {{K : Type}} [Field K] (extra : List Number) (y : Nat → K) :\n"
            f"    {applied} = {name}.data.map (Number.eval (values extra y)) := rfl"
        )
        names = " ".join(self.numbers.variables[k].term for k in self.variables)
        binders = f"(K : Type) [Field K]{f' ({names} : K)' if names else ''}"
        fields = "".join(f"\n  {key} := {value}" for key, value in shown.items())
        return f"def {name} {binders} : {self.structure} K where{fields}"

    def real_row(self, row: Sequence[Entry]) -> str:
        if len(row) ** 2 < LARGE or not all(isinstance(entry, fmpq) for entry in row):
            return listed(map(self.numbers.data, row))
        self.witness.lemmas += [self.witness.literals, "Proofs.Fractions"]
        return f"numbers {integer_row(row, common_denominator([row]))}"

    def known(self, scope: Scope) -> str:
        """The first arguments of each lemma about the data."""
        return f"holds ({self.name}.meaning {scope.arguments})"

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
        self.edges = [
            (index(tail, len(alphabet)), index(head, len(alphabet))) for tail, head in data["edges"]
        ]
        self.unitary, (self.state,) = (
            self.read(data["unitary"], size, size),
            self.read(data["state"], 1, size),
        )
        tails = [tail for tail, _ in self.edges]
        blocks = pairs(tails)
        require_size(len(blocks) * (len(blocks) + len(alphabet)))
        first = [entry for (entry,) in numbers.multiply(self.unitary, [[entry] for entry in self.state])]
        initial, move = (
            coordinates(numbers, outer(numbers, first), blocks),
            channel(numbers, [self.unitary], blocks),
        )
        emission: Matrix = [[ONE if tails[e] == v else ZERO for v in range(len(alphabet))] for e, _ in blocks]
        self.write(
            [self.unitary, [self.state]],
            Form(f"{name}.form", alphabet, initial, [move], emission, trace(blocks)),
        )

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
        self.rho = self.read(data["rho"], size, size)
        self.groups = [[self.read(operator, size, size) for operator in group] for group in data["kraus"]]
        every = pairs([0] * size)
        moves = [channel(self.numbers, group, every) for group in self.groups]
        form = Form(
            f"{name}.form", alphabet, coordinates(self.numbers, self.rho, every), moves, None, trace(every)
        )
        self.write([self.rho, *(operator for group in self.groups for operator in group)], form)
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
        numbers = self.numbers
        assumed = open_signs(numbers, self.signs) if scope.point is None else []
        facts = f"{self.known(scope)} inside {self.equations(scope)}"
        signs = f"{listed(map(numbers.data, assumed))} {'signs' if assumed else 'nofun'}"
        statement = f"{self.term(scope)}.Valid"
        proof = [f"exact Quantum.Kraus.valid {facts} {signs} {self.name}.steps (by compute)"]
        if assumed:
            statement = f"(∀ entry ∈ {listed(map(numbers.term, assumed))}, (0 : R) ≤ entry) → {statement}"
            proof.insert(0, "intro signs")
        return scope.everywhere(Claim(statement, proof))

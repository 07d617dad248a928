"""HMMs, Mealy models and automata, as the reader sees them and as data."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from exactid.lean.forms import LARGE, Form, Witness, common_denominator, integer_row
from exactid.lean.model import Model
from exactid.lean.numbers import ONE, Matrix
from exactid.lean.polynomials import Entry
from exactid.lean.scope import Claim, Scope
from exactid.lean.text import listed, stacked

ROW, MATRIX, MATRICES = range(3)
INTEGER_TYPES = ["Nat × List Int", "List (Nat × List Int)", "List (List (Nat × List Int))"]
EACH_ROW = ["{function} {table}", "{table}.map {function}", "{table}.map (·.map {function})"]


def nested(value: Any, depth: int, row: Callable[[list[Entry]], str], indent: int = 4) -> str:
    if depth == ROW:
        return row(value)
    return stacked((nested(item, depth - 1, row, indent + 2) for item in value), indent)


def flattened(value: Any) -> Iterator[Entry]:
    for item in value:
        yield from flattened(item) if isinstance(item, list) else [item]


class Classical(Model):
    keys: ClassVar[dict[str, int]]

    def __init__(self, name: str, data: Mapping[str, Any], alphabet: list[str], witness: Witness) -> None:
        super().__init__(name, alphabet, witness)
        self.tables = {key: self.read(data[key], depth) for key, depth in self.keys.items()}
        if "emissions" in data and self.structure == "Automaton":
            initial, (move,), final = self.tables.values()
            emission = self.numbers.matrix(data["emissions"], len(initial), len(alphabet))
            emitting = Form("", alphabet, initial, [move], emission, final)
            self.tables["transitions"] = [self.numbers.reduced_rows(emitting.step(a)) for a in alphabet]
        self.entries = list(flattened(self.tables.values()))
        self.variables = self.numbers.used(self.entries)
        self.form = self.as_form()
        if self.numbers.is_rational and len(self.entries) >= LARGE:
            self.write_integers()
        else:
            self.write_terms()

    def read(self, data: Any, depth: int) -> Any:
        if depth == MATRICES:
            return [self.numbers.matrix(item) for item in data]
        matrix: Matrix = self.numbers.matrix(data)
        return matrix if depth == MATRIX else list(flattened(matrix))

    @abstractmethod
    def as_form(self) -> Form: ...

    def write_terms(self) -> None:
        def fields(entry: Callable[[Entry], str]) -> dict[str, str]:
            return {"alphabet": listed(self.alphabet)} | {
                key: nested(self.tables[key], depth, lambda row: listed(map(entry, row)))
                for key, depth in self.keys.items()
            }

        self.source = self.write("def", fields(self.numbers.term), fields(self.numbers.data), "rfl")

    def write_integers(self) -> None:
        def row(entries: list[Entry]) -> str:
            return integer_row(entries, common_denominator([entries]))

        def fields(function: str) -> dict[str, str]:
            return {"alphabet": listed(self.alphabet)} | {
                key: EACH_ROW[depth].format(function=function, table=f"{name}.{key}")
                for key, depth in self.keys.items()
            }

        name, keyword = self.name, self.witness.keyword
        self.definitions = [*self.definitions, "Definitions.Fractions", self.witness.literals]
        self.witness.lemmas.append("Proofs.Fractions")
        tables = [
            f"{keyword} {name}.{key} : {INTEGER_TYPES[depth]} := {nested(self.tables[key], depth, row)}"
            for key, depth in self.keys.items()
        ]
        unfolded = f"{name}, {name}.data, {self.structure}.map, eval_numbers, eval_rows, eval_matrices"
        proof = f"by\n  simp only [{unfolded}]"
        self.source = "\n".join([*tables, self.write(keyword, fields("fractions"), fields("numbers"), proof)])

    def gives(self, scope: Scope) -> str:
        self.witness.lemmas.append("Proofs.Process")
        return f"({self.structure}.gives {self.meaning(scope)})"


class Automaton(Classical):
    structure = "Automaton"
    keys: ClassVar = {"initial": ROW, "transitions": MATRICES, "final": ROW}
    function = "weight"

    def as_form(self) -> Form:
        initial, moves, final = self.tables.values()
        return Form(f"{self.name}.data", self.alphabet, initial, moves, None, final)

    def valid(self, scope: Scope) -> Claim:
        scope = replace(scope, ordered=False, imaginary=self.numbers.imaginary and 1 in self.variables)
        proof = f"exact Automaton.wellShaped {self.meaning(scope)} (by compute)"
        return scope.everywhere(Claim(f"{self.term(scope)}.HasStates {len(self.form.initial)}", [proof]))


class Stochastic(Classical):
    def __init__(self, name: str, data: Mapping[str, Any], alphabet: list[str], witness: Witness) -> None:
        super().__init__(name, data, alphabet, witness)
        self.signs = self.entries
        witness.lemmas.append(f"Proofs.{self.structure}")
        if self.numbers.imaginary and 1 in self.variables:
            raise ValueError("a probability holds i")

    def valid(self, scope: Scope) -> Claim:
        def proof(signs: str) -> str:
            if not self.numbers.is_rational:
                part, laws = "Proofs.Law", f"holds.laws inside {signs}"
            elif self.witness.packed:
                part, laws = "Proofs.PackedLaw", f"Packed.laws {scope.x}"
            else:
                part, laws = "Proofs.RationalLaw", f"rationalLaws {scope.x}"
            self.witness.lemmas.append(part)
            return f"{self.structure}.valid {self.meaning(scope)} ({laws}) (by compute)"

        return self.valid_given_signs(replace(scope, interval=not self.numbers.is_rational), proof)


class HMM(Stochastic):
    structure = "HMM"
    keys: ClassVar = {"startprob": ROW, "transmat": MATRIX, "emissionprob": MATRIX}

    def as_form(self) -> Form:
        start, move, emission = self.tables.values()
        return Form(f"{self.name}.data.emitting", self.alphabet, start, [move], emission, [ONE] * len(start))


class Mealy(Stochastic):
    structure = "Mealy"
    keys: ClassVar = {"startprob": ROW, "transitions": MATRICES}

    def as_form(self) -> Form:
        start, moves = self.tables.values()
        return Form(f"{self.name}.data.automaton", self.alphabet, start, moves, None, [ONE] * len(start))

"""A theorem about covariance matrices in the making: terms for the reader, and the same numbers as data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exactid.kernel.reading import read_flag, read_object
from exactid.lean import scope
from exactid.lean.assembly import Theorem
from exactid.lean.numbers import Matrix, Numbers
from exactid.lean.polynomials import Entry, Written
from exactid.lean.scope import Claim, Scope
from exactid.lean.text import listed, stacked

VECTOR, MATRIX = "Nat → R", "Nat → Nat → R"


def read_claim(certificate: Mapping[str, Any], keys: str) -> Any:
    """The claim, if it has no further key, which the theorem would pass over in silence."""
    return read_object(certificate["claim"], "the claim", "kind models", keys)


def flag(value: Any) -> str:
    return str(read_flag(value, "a flag")).lower()


def sound(lemma: str, n: int, *data: str, constrained: str | None = None) -> str:
    """The fact that a test of the library proves about these data, for matrices of size n."""
    problem = f"(constrained := {constrained}) " if constrained else ""
    return f"{lemma}_sound {problem}(n := {n}) known {' '.join(data)} (by compute)"


class Sheet:
    """Collects the definitions that a theorem needs, over a field of real constants."""

    def __init__(self, numbers: Numbers, native: bool, symbolic: Numbers | None = None) -> None:
        """`symbolic` is the same field with parameters, if the claim has any."""
        if numbers.imaginary or numbers.parameters:
            raise ValueError("this claim needs a field of real constants")
        self.numbers, self.native = numbers, native
        self.scope = Scope(numbers, ordered=True)
        self.constants = ["θ"] if numbers.root else []
        self.parts = ["Definitions.Factor.Lists", "Proofs.Values", "Proofs.Factor.Exact"]
        self.meanings = ["components_vector", "entries_matrix", "entries_less"]
        """The lemmas that turn the value of data into the reader's term."""
        self.facts: list[str] = []
        """Tactics that name what the proofs of several claims share."""
        self.models: list[str] = []
        self.witness = [scope.values(symbolic or numbers)]

    def uses(self, *lemmas: str) -> None:
        """Parts of the library that the proof needs."""
        self.parts += [f"Proofs.Factor.{part}" for part in lemmas]

    def mentions(self, *definitions: str) -> None:
        """Parts of the library that the reader needs."""
        self.parts += [f"Definitions.Factor.{part}" for part in definitions]

    def define(self, name: str, kind: str, term: str, parameters: Sequence[str] = ()) -> str:
        """A definition for the reader. Returns it applied to the field and the variables."""
        variables = [*self.constants, *parameters]
        binder = f" ({' '.join(variables)} : R)" if variables else ""
        self.models.append(
            f"noncomputable def {name} (R : Type) [OrderedField R]{binder} : {kind} :=\n  {term}"
        )
        return f"({' '.join([name, 'R', *variables])})"

    def datum(self, name: str, kind: str, data: str) -> str:
        """A definition for the proof. Only native_decide needs it compiled."""
        self.witness.append(f"{'' if self.native else 'noncomputable '}def Data.{name} : {kind} := {data}")
        return f"Data.{name}"

    def data(self, entries: Iterable[Entry]) -> str:
        return listed(map(self.numbers.data, entries))

    def vector(self, name: str, entries: Sequence[Entry]) -> Written:
        term = self.define(name, VECTOR, f"vector {listed(map(self.numbers.term, entries))}")
        return Written(term, f"(Exact.vector {self.datum(name, 'List Number', self.data(entries))})")

    def rows(self, name: str, rows: Matrix) -> Written:
        """A list of lists."""
        terms = stacked(listed(map(self.numbers.term, row)) for row in rows)
        return Written(terms, self.datum(name, "List (List Number)", stacked(map(self.data, rows))))

    def matrix(self, name: str, rows: Matrix) -> Written:
        written = self.rows(name, rows)
        return Written(self.define(name, MATRIX, f"matrix {written.term}"), f"(Exact.matrix {written.data})")

    def claim(self, statement: str, fact: str) -> Claim:
        """A statement that follows from a fact about the values of data."""
        meanings = f"try simp only [{', '.join(self.meanings)}] at fact"
        return Claim(statement, [f"have fact := {fact}", meanings, "exact fact"])

    def everywhere(self, claims: Sequence[Claim], over: Scope | None = None) -> Claim:
        """The claims in every ordered field that holds the numbers. Their proofs may use `known`."""
        over, whole = over or self.scope, scope.conjunction(claims)
        known = f"have known : Context.Holds ⟨_, _⟩ {over.x} := ⟨holds, inside⟩"
        return over.everywhere(Claim(whole.statement, [known, *self.facts, *whole.proof]))

    def theorem(self, summary: str, claim: Claim) -> Theorem:
        return Theorem(
            summary=summary,
            definitions=[part for part in self.parts if part.startswith("Definitions")],
            models="\n\n".join(["open Factor", *self.models]),
            statement=claim.statement,
            lemmas=[part for part in self.parts if part.startswith("Proofs")],
            witness="\n".join(self.witness),
            proof=scope.tactics(claim.proof),
            native=self.native,
        )

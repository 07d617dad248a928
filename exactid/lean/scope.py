"""The quantifiers over a certificate's numbers, and the facts that a proof takes from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq

from exactid.kernel.charts import RANGES, read_chart
from exactid.lean.numbers import Numbers
from exactid.lean.polynomials import ATOM
from exactid.lean.text import COMPUTE, comment, listed, string

LEMMAS = ["Proofs.Setting", "Proofs.Values"]


class Claim(NamedTuple):
    """A proposition, and the lines of tactics that prove it."""

    statement: str
    proof: Sequence[str]


def bullet(lines: Sequence[str]) -> list[str]:
    return [("  " if place else "· ") + line for place, line in enumerate(lines)]


def conjunction(claims: Sequence[Claim], separator: str = " ∧\n    ") -> Claim:
    if len(claims) == 1:
        return claims[0]
    return Claim(
        separator.join(
            f"({c.statement})" if c.statement.startswith(("∀", "∃")) else c.statement for c in claims
        ),
        [f"refine ⟨{', '.join('?_' for _ in claims)}⟩", *(line for c in claims for line in bullet(c.proof))],
    )


def tactics(lines: Sequence[str]) -> str:
    return "\n  ".join(["by", *lines])


def legend(numbers: Numbers) -> list[str]:
    """Comments on the parameters that Lean knows by another name."""

    def explained(name: str, given: str) -> str:
        kind, _, inner = read_chart(given)
        return comment(f"{name} is the parameter {string(given)}. {RANGES.get(kind, '').format(inner)}")

    pairs = zip(numbers.parameters, numbers.ring.parameters, strict=True)
    return [explained(name, given) for name, given in pairs if name != given]


def values(numbers: Numbers) -> str:
    """The definition that each witness starts with. `extra` are the divisors that only the witness has."""
    divisors = "".join(f"{numbers.data(divisor)} :: " for divisor in numbers.divisors[: numbers.claimed])
    return (
        "def values {K : Type} [Field K] (extra : List Number) (y : Nat → K) : Nat → K :=\n"
        f"  withInverses {numbers.size} ({divisors}extra) y"
    )


@dataclass(frozen=True)
class Scope:
    """Any field that holds the numbers. A proof inside it has `holds : S.Holds x` for some setting S, and
    if it is ordered also `inside : I.Holds x`, which needs `Proofs.Sign`."""

    numbers: Numbers
    ordered: bool = False
    imaginary: bool = False
    """Whether the field holds i."""
    point: Sequence[fmpq] | None = None
    """Fixed values of the parameters."""
    function: str | None = None
    """A function in the proof's context that gives the parameters."""
    extra: bool = False
    """Whether the witness's own divisors are not 0 either."""
    interval: bool = True
    """Whether a proof in an ordered field needs `inside`."""

    @property
    def field(self) -> str:
        return "R" if self.ordered else "K"

    @property
    def constants(self) -> list[str]:
        zero, numbers = f"(0 : {self.field})", self.numbers
        return ["θ" if numbers.root else zero, "i" if self.imaginary else zero][: len(numbers.constants)]

    @property
    def parameters(self) -> list[str]:
        if self.point is not None:
            return [self.numbers.written(value).within(ATOM) for value in self.point]
        if self.function is not None:
            return [f"({self.function} {k})" for k in range(len(self.numbers.parameters))]
        return self.numbers.parameters

    @property
    def z(self) -> str:
        return self.function or f"(valuesOf {listed(self.parameters)})"

    @property
    def arguments(self) -> str:
        """Those of `values`."""
        extra = self.numbers.divisors[self.numbers.claimed :] if self.extra else []
        return f"{listed(map(self.numbers.data, extra))} (prepend {listed(self.constants)} {self.z})"

    @property
    def x(self) -> str:
        return f"(values {self.arguments})"

    @property
    def divisors(self) -> list[str]:
        """The names of the facts that they are not 0."""
        return [
            f"divisor{k}" for k in range(len(self.numbers.divisors) if self.extra else self.numbers.claimed)
        ]

    def applied(self, name: str, variables: Sequence[int]) -> str:
        """A definition that takes the field and those variables."""
        terms = self.constants + self.parameters
        return f"({' '.join([name, self.field, *(terms[k] for k in variables)])})"

    def named(self, statement: str) -> str:
        """A statement that mentions the parameters by name, at the point."""
        pairs = zip(self.numbers.parameters, self.parameters, strict=True)
        return "".join(f"let {name} : {self.field} := {value}; " for name, value in pairs) + statement

    def hypotheses(self) -> dict[str, str]:
        numbers, found = self.numbers, {}
        if numbers.root:
            found["root"] = f"{numbers.term(numbers.relations[0])} = 0"
        if numbers.root and self.ordered:
            found["above"] = f"{numbers.term(numbers.interval[0])} ≤ θ"
            found["below"] = f"θ ≤ {numbers.term(numbers.interval[1])}"
        if self.imaginary:
            found["unit"] = f"{numbers.term(numbers.relations[-1])} = 0"
        if self.point is None:
            found |= {
                name: f"{numbers.term(numbers.divisors[k])} ≠ 0" for k, name in enumerate(self.divisors)
            }
        return found

    def facts(self) -> list[str]:
        """Tactics that derive `holds` and `inside` from the hypotheses."""
        numbers = self.numbers
        lines = [f"have holds := Setting.Holds.empty {self.x}"]
        if numbers.root:
            monic = numbers.data(numbers.relations[0])
            lines.append(f"have holds := holds.root 0 {numbers.root.degree()} {monic} root")
        if self.imaginary:
            lines.append(f"have holds := holds.root 1 2 {numbers.data(numbers.relations[-1])} unit")
        for k, value in enumerate(self.point or [], len(numbers.constants)):
            lines.append(f"have holds := holds.value {k} {numbers.data(value)} rfl")
        for k, (name, divisor) in enumerate(zip(self.divisors, numbers.divisors, strict=False), numbers.size):
            if self.point is not None:
                inverse = numbers.data(numbers.inverse(numbers.at(self.point, divisor)))
                lines.append(
                    f"have {name} := Setting.nonzero_sound holds {numbers.data(divisor)} {inverse} {COMPUTE}"
                )
            lines.append(f"have holds := holds.inverse {k} {numbers.data(divisor)} rfl {name}")
        return [*lines, f"have inside := {self.inside()}"] if self.ordered and self.interval else lines

    def inside(self) -> str:
        numbers = self.numbers
        if not numbers.root:
            return f"Interval.holds_none (x := {self.x}) rfl"
        low, high = numbers.interval
        d = low.q.lcm(high.q)
        interval = f"⟨{numbers.data(numbers.relations[0])}, {low * d}, {high * d}, {d}⟩"
        ends = f"{numbers.data(low)} {numbers.data(high)}"
        return f"Interval.holds (x := {self.x}) {interval} {ends} root above below (by compute)"

    def everywhere(self, claim: Claim) -> Claim:
        """The claim for every such field and all such numbers in it."""
        field, hypotheses = self.field, self.hypotheses()
        classes = ["[OrderedField R]"] if self.ordered else ["[Field K]", "[IsCharP K 0]"]
        names = [name for name in self.constants if name in ("θ", "i")]
        names += self.numbers.parameters if self.point is None else []
        binders = [f"({field} : Type)", *classes, *([f"({' '.join(names)} : {field})"] if names else [])]
        assumed = "".join(f" {hypothesis} →" for hypothesis in hypotheses.values())
        introduced = " ".join([field, *"_" * len(classes), *names, *hypotheses])
        return Claim(
            f"∀ {' '.join(binders)},{assumed}\n    {claim.statement}",
            [f"intro {introduced}", *self.facts(), *claim.proof],
        )

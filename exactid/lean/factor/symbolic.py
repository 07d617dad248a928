"""The claims about stars whose loadings depend on parameters."""

from collections.abc import Iterator, Mapping
from typing import Any

from flint import fmpq

from exactid.kernel.reading import matrices_in, read_index
from exactid.lean.assembly import Theorem
from exactid.lean.factor.models import Gaussian
from exactid.lean.factor.optimum import problem
from exactid.lean.factor.refutation import Errors
from exactid.lean.factor.sheet import MATRIX, VECTOR, Sheet, flag, read_claim
from exactid.lean.factor.witnesses import absolute, reason
from exactid.lean.numbers import ONE, Numbers, fraction
from exactid.lean.polynomials import ATOM, PRODUCT, Entry, Written
from exactid.lean.scope import Claim, Scope, conjunction, legend
from exactid.lean.text import listed, stacked


class SymbolicStar:
    """The star, the hypotheses and the claimed matrix, as definitions that take the parameters."""

    def __init__(self, certificate: Mapping[str, Any], native: bool, keys: str = "") -> None:
        self.claim = read_claim(certificate, f"magnitudes assumptions solution {keys}")
        self.witness = {key: item for key, item in certificate["witness"].items() if key != "theorem"}
        # The witness's facts are about the parts of a quotient, so nothing may cancel.
        self.numbers = Numbers({**certificate, "witness": self.witness}, divided=False)
        self.constants = Numbers({"field": {**certificate["field"], "parameters": []}}, divided=False)
        self.sheet = sheet = Sheet(self.constants, native, self.numbers)
        sheet.mentions("Trace", "Star", "Abs")
        sheet.models += legend(self.numbers)

        (model,) = self.claim["models"]
        if model["type"] != "star":
            raise ValueError("the model is not a star")
        self.alpha = model["alpha"]
        (self.above,) = self.numbers.numerators(self.alpha, 1, max(self.alpha["columns"], 1))
        self.n, names = len(self.above), self.numbers.parameters
        self.magnitudes = {
            read_index(item["parameter"], "a magnitude", len(names)): self.polynomial(item["of"])
            for item in self.claim["magnitudes"]
        }
        terms = listed(self.quotient(entry, self.alpha) for entry in self.above)
        self.loadings = sheet.define("loadings", VECTOR, f"vector {terms}", names)
        self.hypotheses, self.data = self._hypotheses()
        formula = self.piecewise(self.claim["solution"])
        self.formula = sheet.define("sigma_t", MATRIX, formula.term, names)
        sheet.models[-1] = f"open Classical in\n{sheet.models[-1]}"
        self.claimed = sheet.datum("sigma_t", "Piecewise", formula.data)

    def polynomial(self, data: Any) -> Entry:
        return self.numbers.numerators(data, 1, 1)[0][0]

    def divisor(self, matrix: Any) -> str:
        return f"(some {self.numbers.data(self.numbers.divisor(matrix))})" if "divisor" in matrix else "none"

    def quotient(self, entry: Entry, matrix: Any) -> str:
        above = self.numbers.written(entry)
        if "divisor" not in matrix:
            return above.term
        return f"{above.within(PRODUCT)} / {self.numbers.written(self.numbers.divisor(matrix)).within(ATOM)}"

    def inequality(self, data: Any) -> Written:
        matrix, value = data["value"], self.polynomial(data["value"])
        return Written(
            f"(0 : R) {'<' if data['strict'] else '≤'} {self.quotient(value, matrix)}",
            f"⟨{self.numbers.data(value)}, {self.divisor(matrix)}, {flag(data['strict'])}⟩",
        )

    def piecewise(self, tree: Any, indent: int = 2) -> Written:
        if "if" in tree:
            test, margin = self.inequality(tree["if"]), "\n" + " " * indent
            yes, no = self.piecewise(tree["then"], indent + 2), self.piecewise(tree["else"], indent)
            return Written(
                f"if {test.term} then{margin}  {yes.term}{margin}else {no.term}",
                f"(.branch {test.data} {yes.data} {no.data})",
            )
        matrix = tree["sigma_t"]
        rows = self.numbers.numerators(matrix, self.n, self.n)
        terms = stacked((listed(self.quotient(entry, matrix) for entry in row) for row in rows), indent + 2)
        data = stacked(listed(map(self.numbers.data, row)) for row in rows)
        return Written(f"matrix {terms}", f"(.leaf {data} {self.divisor(matrix)})")

    def _hypotheses(self) -> tuple[str, str]:
        numbers, names = self.numbers, self.numbers.parameters
        found = (numbers.divisor(matrix) for matrix in matrices_in(self.claim) if "divisor" in matrix)
        divisors = dict.fromkeys(map(numbers.written, found))
        assumed = [self.inequality(item) for item in self.claim["assumptions"]]
        terms = [
            f"Loadings {self.n} {self.loadings}",
            *(f"{names[k]} = abs {numbers.written(g).within(ATOM)}" for k, g in self.magnitudes.items()),
            *(f"{divisor.term} ≠ (0 : R)" for divisor in divisors),
            *(test.term for test in assumed),
        ]
        data = [
            str(self.n),
            listed(map(numbers.data, self.above)),
            self.divisor(self.alpha),
            listed(f"({k + 1}, {numbers.data(g)})" for k, g in self.magnitudes.items()),
            listed(divisor.data for divisor in divisors),
            listed(test.data for test in assumed),
        ]
        return (
            self.sheet.define("hypotheses", "Prop", " ∧\n  ".join(terms), names),
            self.sheet.datum("claim", "StarClaim", f"⟨{', '.join(data)}⟩"),
        )

    def combination(self, proof: Any) -> str:
        def part(factor: Any) -> str:
            if not isinstance(factor, dict):
                return f".fact {read_index(factor, 'a fact', 1 << 62)}"
            key = "square" if "square" in factor else "constant"
            return f".{key} {self.numbers.data(self.polynomial(factor[key]))}"

        return listed(
            listed([f".constant {self.numbers.data(fraction(coefficient))}", *map(part, factors)])
            for coefficient, factors in proof
        )

    def argument(self, tree: Any, cases: Iterator[Any]) -> str:
        """The proofs of the leaves, in the shape of the tree."""
        if "if" in tree:
            return f"(.branch {self.argument(tree['then'], cases)}\n  {self.argument(tree['else'], cases)})"
        case: Any = next(cases, {})
        if "impossible" in case:
            return f"(.impossible {self.combination(case['impossible'])})"
        if case["dominant"] is None:
            return f"(.nondominant {listed(map(self.combination, case['proofs']))})"
        (proof,) = case["proofs"]
        return f"(.dominant {read_index(case['dominant'], 'a case', self.n)} {self.combination(proof)})"


class Point:
    """A value for every parameter, the magnitudes included, and the loadings there."""

    def __init__(self, star: SymbolicStar, fractions: Any) -> None:
        self.star, sheet, numbers = star, star.sheet, star.numbers
        sheet.uses("Point")
        free = [k for k in range(len(numbers.parameters)) if k not in star.magnitudes]
        given = dict(zip(free, map(fraction, fractions), strict=True))
        self.values: list[Entry] = [given.get(k, fmpq(0)) for k in range(len(numbers.parameters))]
        for k, g in star.magnitudes.items():
            self.values[k] = absolute(star.constants, self.at(g))
        scale = star.constants.inverse(self.at(numbers.divisor(star.alpha)))
        self.alpha = [star.constants.reduced(self.at(entry) * scale) for entry in star.above]
        point = listed([".var 0", *map(star.constants.data, self.values)])
        self.data = f"(Exact.vector {sheet.datum('point', 'List Number', point)})"
        self.loadings = f"(Exact.vector {sheet.datum('loadings', 'List Number', sheet.data(self.alpha))})"

    def at(self, entry: Entry) -> Entry:
        constants = self.star.constants
        if isinstance(entry, fmpq):
            return entry
        images = [constants.context.gen(0), *map(constants.polynomial, self.values)]
        return constants.reduced(entry.compose(*images, ctx=constants.context))

    def applied(self, name: str) -> str:
        """One of the star's definitions, at the point."""
        values = [self.star.constants.written(value).within(ATOM) for value in self.values]
        return f"({' '.join([name, 'R', *self.star.sheet.constants, *values])})"

    def admissible(self) -> Claim:
        proof = f"exact admits_sound known {self.data} {self.star.data} {self.loadings} (by compute)"
        return Claim(self.applied("hypotheses")[1:-1], [proof])


def star_cases(certificate: Mapping[str, Any], native: bool) -> Theorem:
    star = SymbolicStar(certificate, native)
    sheet, witness = star.sheet, star.witness
    sheet.mentions("Only")
    sheet.uses("StarCases")
    values = listed(star.numbers.data(star.polynomial(size["value"])) for size in witness["sizes"])
    sizes = sheet.datum("sizes", "List Number", values)
    signs = sheet.datum(
        "signs", "List Combination", stacked(star.combination(s["proof"]) for s in witness["sizes"])
    )
    argument = sheet.datum(
        "argument", "Argument", star.argument(star.claim["solution"], iter(witness["cases"]))
    )
    only = Claim(
        f"{star.hypotheses[1:-1]} →\n    "
        f"∀ constrained, OnlySolution constrained {star.n} (star {star.loadings}) {star.formula}",
        [
            f"exact StarClaim.cases_sound known {star.data} {star.claimed} (Exact.vector {sizes}) {signs} "
            f"{argument} (by compute)"
        ],
    )
    claims = [sheet.everywhere([only], Scope(star.numbers, ordered=True))]
    summary = "Wherever the hypotheses hold, sigma_t is the star's only solution, with or without d >= 0."
    if "point" in witness:
        claims.append(sheet.everywhere([Point(star, witness["point"]).admissible()]))
        summary += " They hold at the point that is given last."
    return sheet.theorem(summary, conjunction(claims, " ∧\n  "))


def star_counterexample(certificate: Mapping[str, Any], native: bool) -> Theorem:
    star = SymbolicStar(certificate, native, "constrained point errors")
    sheet, claim, n, constrained = star.sheet, star.claim, star.n, flag(star.claim["constrained"])
    point, errors = Point(star, claim["point"]), Errors(sheet, claim, n)
    sheet.uses("Counterexample")
    rows = star.constants.matrix(star.witness["sigma_t"], n, n)
    model = Gaussian(star.constants, [[ONE]], [point.alpha])
    why = reason(sheet, model, rows, star.witness["reason"])
    fact = (
        f"counterexample_sound known {point.data} {star.data} {star.claimed} {constrained} {errors.data} "
        f"{point.loadings} (Exact.matrix {sheet.rows('value', rows).data}) {why} (by compute)"
    )
    matrices = [f"(star {point.applied('loadings')})", point.applied("sigma_t")]
    claims = [point.admissible(), errors.denial(f"Solution {constrained} {n}", matrices, fact)]
    summary = (
        "At this point the hypotheses hold, and sigma_t is not one of least trace among the "
        f"{problem(claim['constrained'])}.{errors.note}"
    )
    return sheet.theorem(summary, sheet.everywhere(claims))

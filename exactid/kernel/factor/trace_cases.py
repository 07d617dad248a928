"""Formulas for the least trace of a matrix with parameters, each under its own conditions."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.factor.grouped import GroupedForm
from exactid.kernel.factor.hypotheses import ParametricClaim, occurs_in
from exactid.kernel.factor.inequality import Fact, quotient_fact, read_polynomial
from exactid.kernel.factor.known import Knowledge
from exactid.kernel.factor.optimality import problem_words, read_objective
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import (
    matrices_in,
    read_flag,
    read_fraction,
    read_index,
    read_list,
    read_matrix,
    read_object,
)
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_number
from exactid.kernel.theorem import Theorem, require


class CasesClaim(ParametricClaim):
    """Its facts stay quotients. The statement assumes that no divisor of the claim is 0."""

    def as_fact(self, value: Matrix, strict: bool) -> Fact:
        return Fact(value, strict)

    def read_signs(self, claim: dict[str, Any], data: Any) -> None:
        """A parameter s that the claim does not use may stand for a sign with m = sg and s² = 1."""
        parts = [read_matrix(matrix, self.ring, "a matrix") for matrix in matrices_in(claim)]
        taken, one = set(self.magnitudes), Matrix.constant(self.ring, 1)
        for item in read_list(data, "the list of signs"):
            read_object(item, "a sign", "parameter of")
            place, of = (read_index(item[key], "a sign", len(self.variables)) for key in ("parameter", "of"))
            sign = self.variables[place]
            require(of in self.magnitudes, "a sign is not that of a magnitude")
            require(place not in taken and not any(occurs_in(sign, x) for x in parts), "a sign is not new")
            taken.add(place)
            signed = self.variables[of], 1, sign @ self.magnitudes[of]
            self.relations = [signed if old[0] is signed[0] else old for old in self.relations]
            self.relations.append((sign, 2, one))

    def example_words(self, data: Any, facts: Sequence[Fact]) -> str:
        """A point that meets some polynomial facts, with a value for each parameter."""
        if data is None:
            return "it is not proved that there are any"
        point = [read_fraction(x, "a point") for x in read_list(data, "a point", len(self.variables))]
        constants = self.ring.constants()
        signs = map(constants.sign, stack([fact.value for fact in facts]).at(point, constants).rows)
        require(
            all(sign >= fact.strict for sign, fact in zip(signs, facts, strict=True)),
            "a point does not meet the conditions of its case, or makes a divisor 0",
        )
        return f"such as the values {', '.join(map(spell_fraction, point))}, in the order of the parameters"


def column_words(column: Matrix) -> str:
    return f"[{', '.join(spell_number(column, i) for i in range(column.height))}]"


def require_covered(claim: CasesClaim, facts: list[Fact], cases: list[list[Fact]], tree: Any) -> None:
    """Every point reaches one leaf, where it meets the conditions of some case or cannot be."""
    if isinstance(tree, dict) and "if" in tree:
        read_object(tree, "a branching", "if then else")
        test = Knowledge(claim, facts, []).inequality(read_object(tree["if"], "a test", "value strict"))
        require_covered(claim, [*facts, test], cases, tree["then"])
        require_covered(claim, [*facts, test.negated()], cases, tree["else"])
    elif isinstance(tree, dict) and "impossible" in tree:
        require_impossible(claim, facts, tree)
    else:
        read_object(tree, "a leaf", "case lemmas proofs")
        conditions = cases[read_index(tree["case"], "a leaf's case", len(cases))]
        Knowledge(claim, facts, tree["lemmas"]).require_all(conditions, tree["proofs"], "a leaf")


def require_impossible(claim: CasesClaim, facts: list[Fact], data: Any) -> None:
    read_object(data, "the proof that a region is empty", "lemmas impossible")
    Knowledge(claim, facts, data["lemmas"]).require_empty(data["impossible"], "a region is not shown empty")


def check_trace_cases(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """Each case is proved from the assumptions and its own conditions, as `grouped` explains."""
    read_object(
        claim, "the claim", "kind models constrained magnitudes assumptions cases complete", "weights"
    )
    read_object(witness, "the witness", "signs lemmas form cases cover")
    (model,) = read_list(claim["models"], "the list of models", 1)
    stated, sigma = CasesClaim(claim, ring), read_gaussian(model, ring)
    stated.read_signs(claim, witness["signs"])
    constrained, (weights, least) = (
        read_flag(claim["constrained"], "constrained"),
        read_objective(claim, ring, sigma.size),
    )
    known = Knowledge(stated, stated.facts, witness["lemmas"])
    form = GroupedForm(known, sigma, weights, constrained, witness["form"])
    # At an example, each magnitude is at most what it stands for, as well as at least, and no divisor is 0.
    defined = [Fact(g @ g - stated.variables[k] @ stated.variables[k]) for k, g in stated.magnitudes.items()]
    defined += [Fact(x @ x, True) for x in [Matrix.constant(ring, 1), *stated.divisors]]
    defined += [quotient_fact(*fact) for fact in stated.facts]
    cases, regions, lines = read_list(claim["cases"], "the list of cases"), [], []
    for case, proof in zip(
        cases, read_list(witness["cases"], "the proofs of cases", len(cases)), strict=True
    ):
        when = read_list(read_object(case, "a case", "when", "d")["when"], "the conditions of a case")
        conditions = [stated.read_inequality(item) for item in when]
        regions.append(region := [fact for fact, *_ in conditions])
        if "d" not in case:
            require_impossible(stated, known.facts + region, proof)
            continue
        read_object(proof, "the proof of a case", "lemmas roles multipliers dual pivots proofs point")
        there = Knowledge(stated, known.facts + region, proof["lemmas"])
        read_object(case["d"], "d", "above below")
        above = read_matrix(case["d"]["above"], ring, "d", sigma.size, 1)
        below = read_polynomial(case["d"]["below"], ring, "the denominator of d")
        there.require_no_zero(below, "d")
        form.require_optimal(there, above, below, proof)
        tests = [*defined, *(quotient_fact(*fact) for fact in region)]
        example = stated.example_words(proof["point"], tests)
        where = " and ".join(text for _, text, _ in conditions) or "nothing more is assumed"
        lines.append(
            f"  d = {column_words(above)}/({spell_number(below)}), at those where {where} ({example})"
        )
    require(lines, "no point satisfies the hypotheses")
    cover = "It is not claimed that these cases cover all such values."
    if read_flag(claim["complete"], "complete"):
        require_covered(stated, known.facts, regions, witness["cover"])
        cover = "All such values are in one of these cases."
    else:
        require(witness["cover"] is None, "a claim that is not complete has no cover")
    hypotheses = ", ".join([*stated.words, "no denominator that is listed below is 0"])
    return Theorem(
        f"Take real values of the parameters where {hypotheses}. Among the decompositions "
        f"{problem_words(constrained)}, the least {least} of Sigma_t is attained at\n"
        + ";\n".join(lines)
        + f".\n{cover}"
    )

"""The theorem on stars: its derivation, and its proof for all loadings of one length."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Heading, Line, Part, Table
from exactid.factor.theorem_steps import Step, derivation_steps
from exactid.fields.field import RATIONALS, Number
from exactid.inputs.names import as_count
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.stars.derivation import FIRST, LATER, SUM, derive_dominant, derive_non_dominant
from exactid.search.stars.theorem_proof import MAX_STAR_LENGTH, theorem_witness

# What the kernel's rule rests on. They are proved in words, beside the rule.
TRUSTED_STEPS = (
    "Weak duality: a feasible Σt with such a Y has the least trace, and no other has.",
    "Changing the signs and the order of the loadings changes the solution in the same way.",
    "A sum of squares with non-negative weights is semidefinite.",
)
STEPS_FOR_EVERY_LENGTH = (
    "Sums are linear: summing an identity about a later loading over all of them gives the one about S or A.",
    "Induction on the length, whose step is the last two identities, gives 0 ≤ A ≤ a₂.",
    "Each factor in the identities is non-negative in its case, and a₁ and S − A are positive if a₁ < S.",
    "The identities cover every entry of the matrices, since all rows after the first look alike.",
)


def star_theorem(n: int) -> StarTheorem:
    """Derive the CMTFA solution of a star, and prove it for all loadings of length n, from 1 to 200.

    >>> import exactid as ex
    >>> theorem = ex.star_theorem(3)
    >>> bool(theorem), theorem.condition
    (True, Abs(alpha_1) > Abs(alpha_2) + Abs(alpha_3))
    >>> theorem.sigma_t_dominant[0, 0]
    (Abs(alpha_2) + Abs(alpha_3))*Abs(alpha_1)
    """
    length = as_count(n, "n", MAX_STAR_LENGTH, least=1)
    claim = {"kind": "star-theorem", "models": [], "length": length}
    return StarTheorem(Certificate(RATIONALS, claim, theorem_witness(length)))


class StarTheorem(Verdict):
    """The theorem for one `length`. Its formulas are in the symbols `alpha`, of which the first is largest.

    >>> import exactid as ex
    >>> theorem = ex.star_theorem(4)
    >>> theorem.steps[0].title
    'The optimality conditions'
    >>> bool(theorem.every_n), len(theorem.not_machine_checked)
    (True, 3)
    """

    certificate: Certificate
    not_machine_checked = TRUSTED_STEPS

    def __init__(self, certificate: Certificate) -> None:
        super().__init__(True, [], certificate)
        self.length: int = certificate.values["length"]

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The derivation from the optimality conditions."""
        return derivation_steps(self.length)

    @cached_property
    def every_n(self) -> StarIdentities:
        """The identities behind the proof for every length at once."""
        return StarIdentities(Certificate(RATIONALS, {"kind": "star-identities", "models": []}, {}))

    @cached_property
    def alpha(self) -> tuple[Any, ...]:
        from sympy import Symbol

        return tuple(Symbol(f"alpha_{i + 1}", real=True) for i in range(self.length))

    @cached_property
    def condition(self) -> Any:
        """The loadings are dominant."""
        from sympy import Add, Gt

        terms = Add.make_args(self._written(derive_dominant().condition))
        negative = [-term for term in terms if term.could_extract_minus_sign()]
        return Gt(Add(*terms, *negative), Add(*negative))

    @cached_property
    def sigma_t_dominant(self) -> Any:
        derived = derive_dominant()
        return self._matrix(derived.first_shift, derived.later_shift)

    @cached_property
    def sigma_t_non_dominant(self) -> Any:
        return self._matrix(derive_non_dominant().shift, derive_non_dominant().shift)

    @cached_property
    def trace(self) -> Any:
        """The minimum trace."""
        from sympy import Piecewise

        squares = self.sigma_t_non_dominant.trace()
        change = self._written(derive_dominant().trace_change)
        return Piecewise((squares + change, self.condition), (squares, True))

    def _written(self, generic: Number, i: int = 0) -> Any:
        """A derived formula in the symbols `alpha`, with loading i for the later one."""
        from sympy import Add

        sizes = list(map(abs, self.alpha))
        values = {FIRST: sizes[0], LATER: sizes[i], SUM: Add(*sizes[1:])}
        return generic.sympy().factor().xreplace({key.sympy(): value for key, value in values.items()})

    def _matrix(self, first_shift: Number, later_shift: Number) -> Any:
        from sympy import ImmutableMatrix

        def entry(i: int, j: int) -> Any:
            if i != j:
                return self.alpha[i] * self.alpha[j]
            return self._written(LATER**2 + later_shift if i else FIRST**2 + first_shift, i)

        return ImmutableMatrix([[entry(i, j) for j in range(self.length)] for i in range(self.length)])

    def _summary(self) -> Document:
        count = "1 loading" if self.length == 1 else f"{self.length} loadings"
        return [
            Heading(f"Proved for every star of {count} from −1 to 1"),
            Line(
                "Let ",
                Formula("aᵢ = |αᵢ|", r"a_i = |\alpha_i|"),
                " with the largest first, and ",
                Formula("δ = a₁ − (a₂ + a₃ + …)", r"\delta = a_1 - (a_2 + a_3 + \dots)"),
                ". CMTFA and MTFA have the same single solution.",
            ),
            Table(
                ["Case", "Σt", "Trace"],
                [
                    [
                        Formula("δ ≤ 0", r"\delta \le 0"),
                        Formula("ααᵀ", r"\alpha\alpha^\top"),
                        Formula("‖α‖²", r"\|\alpha\|^2"),
                    ],
                    [
                        Formula("δ ≥ 0", r"\delta \ge 0"),
                        Formula(
                            "ααᵀ + δ·diag(−a₁, a₂, a₃, …)",
                            r"\alpha\alpha^\top + \delta\,\mathrm{diag}(-a_1, a_2, a_3, \dots)",
                        ),
                        Formula("‖α‖² − δ²", r"\|\alpha\|^2 - \delta^2"),
                    ],
                ],
            ),
        ]

    def _proof(self) -> Document:
        lemmas = sum(len(case["lemmas"]) for case in self.certificate.witness.values())
        return [
            *(block for step in self.steps for block in step.blocks),
            Heading("What the kernel checked"),
            Line(
                f"It wrote down both matrices for length {self.length} itself. In each case it checked, as "
                "identities of polynomials, that Σt is a sum of squares, that ΣtY = 0 and that Y has a unit "
                f"diagonal. It proved d and every weight non-negative from the hypotheses, through {lemmas} "
                "lemmas. Zeros, ties and loadings of size 1 satisfy those hypotheses, so they are covered."
            ),
            *unchecked(self.not_machine_checked),
        ]

    def _facts(self) -> dict[str, Any]:
        return {"length": self.length, "not_machine_checked": list(self.not_machine_checked)}


class StarIdentities(Verdict):
    """The `identities` behind the proof for every length. The yes is about them, not about the whole proof.

    >>> import exactid as ex
    >>> ex.star_theorem(3).every_n.identities["non-dominant: the weight of q"]
    'S*S - a*a == (S - a)*(S + a)'
    """

    not_machine_checked = TRUSTED_STEPS + STEPS_FOR_EVERY_LENGTH

    def __init__(self, certificate: Certificate) -> None:
        super().__init__(True, [], certificate)
        self.identities: dict[str, str] = dict(certificate.values["identities"])

    def _summary(self) -> Document:
        return [
            Heading(f"The {len(self.identities)} identities behind the proof for every length hold"),
            *unchecked(self.not_machine_checked),
        ]

    def _proof(self) -> Document:
        rows: list[list[Part]] = [
            [name.replace("Sigma_t", "Σt").replace("Phi", "Φ"), typeset(text.replace("==", "="))]
            for name, text in self.identities.items()
        ]
        return [
            Heading("The identities"),
            Line(
                "Here a is the largest loading, b and c are later ones, S is the sum of the later ones, "
                "A is an alternating sum and e = a − S. The kernel expanded both sides of each."
            ),
            Table(["Used for", "Identity"], rows),
        ]

    def _facts(self) -> dict[str, Any]:
        return {"identities": self.identities, "not_machine_checked": list(self.not_machine_checked)}


def typeset(identity: str) -> Formula:
    text = re.sub(r"(\w)\*\1", r"\1^2", identity).replace("0 - ", "-")
    return Formula(text, text.replace("*", r"\,"))


def unchecked(steps: tuple[str, ...]) -> Document:
    return [Line("Not machine-checked:"), *(Line(f"({k}) {step}") for k, step in enumerate(steps, 1))]

"""The theorem on stars: its derivation, and its proof for all loadings of one length."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table
from exactid.display.prose import formula, say
from exactid.factor.theorem_steps import Step, derivation_steps, setting
from exactid.fields.field import RATIONALS, Number
from exactid.inputs.names import as_count, counted
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.stars.derivation import FIRST, LATER, SUM, derive_dominant, derive_non_dominant
from exactid.search.stars.theorem_proof import MAX_STAR_LENGTH, theorem_witness

# What the checker's rule takes on trust, each with the part of the Lean file that proves it.
TRUSTED_STEPS = (
    "Weak duality: a feasible split that passes the test has the least trace, and no other has. Lean "
    "proves this as solution_of_dual and onlySolution_of_dual.",
    "The signs and the order of the loadings do not matter. Lean's Statement allows any signs and order.",
    "A sum of matrices c·zzᵀ with every c ≥ 0 is semidefinite. Lean proves the dominant matrix "
    "semidefinite as dominated_semidefinite.",
)
STEPS_FOR_EVERY_LENGTH = (
    "An identity about one later loading can be summed over all of them. Lean works with the sums.",
    "Induction on the length keeps the alternating sum from 0 to a₂. Lean's induction is the lemma balance.",
    "No factor in the identities is negative in its case, and no divisor is 0. Lean proves the signs that "
    "it needs in dominated_le_one and exists_dual.",
    "All rows after the first look alike, so the identities cover every entry. Lean's Statement is about "
    "every entry, for every length.",
)
# The rule's letters, as the derivation writes them.
LETTERS = {"a": "a₁", "b": "aᵢ", "c": "aⱼ", "e": "δ", "*": "", "-": "−"}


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
    """The steps that the checker takes on trust, each with the part of the Lean file that proves it."""

    def __init__(self, certificate: Certificate) -> None:
        super().__init__(True, [], certificate)
        self.length: int = certificate.values["length"]
        """The number of loadings."""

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
        """The symbols for the loadings, of which the first is the largest in size."""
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
        """The solution Σt where the first loading dominates."""
        derived = derive_dominant()
        return self._matrix(derived.first_shift, derived.later_shift)

    @cached_property
    def sigma_t_non_dominant(self) -> Any:
        """The solution Σt where no loading dominates."""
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
        cases = [["δ ≤ 0", "ααᵀ", "‖α‖²"], ["δ ≥ 0", "ααᵀ + δ·diag(−a₁, a₂, …, aₙ)", "‖α‖² − δ²"]]
        return [
            Heading(f"Proved for every star of {counted(self.length, 'loading')} from −1 to 1"),
            say(
                "A star is given by a column $α$ of loadings $α₁, …, αₙ$. Its covariance matrix $Σ$ has 1 "
                "on the diagonal and $αᵢαⱼ$ elsewhere. A split $Σ = Σt + D$ is feasible if the common part "
                "$Σt$ is positive semidefinite and $D$ is diagonal with entries $dᵢ ≥ 0$. CMTFA asks for "
                "the feasible split whose $Σt$ has the least trace. Without the constraint $dᵢ ≥ 0$, which "
                "is the C, the problem is called MTFA, minimum trace factor analysis."
            ),
            say(
                "Number the loadings from the largest in size, and let $aᵢ = |αᵢ|$ and "
                "$δ = a₁ − (a₂ + … + aₙ)$. The first loading is dominant if $δ > 0$. CMTFA and MTFA have "
                "the same single solution:"
            ),
            Table(["Case", formula("Σt"), "Trace"], [list(map(formula, case)) for case in cases]),
        ]

    def _proof(self) -> Document:
        return [
            *setting(),
            *(block for step in self.steps for block in step.blocks),
            Heading("What the checker checked"),
            say(
                "The proof is complete, for every $n$, and a reader may stop here. This part says only what "
                "a machine confirmed as well. The checker is the small program that must accept every answer "
                f"of this library. For $n = {self.length}$ it confirmed that in both cases $Σt$ is feasible "
                "and passes the test of step 1, whatever the sorted sizes $aᵢ$ are, zeros and ties included."
            ),
            *left_to_lean(self.not_machine_checked),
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
    """The steps of the proof that the checker takes on trust. Lean checks them all."""

    def __init__(self, certificate: Certificate) -> None:
        super().__init__(True, [], certificate)
        self.identities: dict[str, str] = dict(certificate.values["identities"])
        """A dict from the name of each identity that was checked to its formula."""

    def _summary(self) -> Document:
        return [
            Heading(f"The {len(self.identities)} identities behind the proof for every length hold"),
            *left_to_lean(self.not_machine_checked),
        ]

    def _proof(self) -> Document:
        rows: list[list[Part | Line]] = [
            [purpose(name), typeset(text)] for name, text in self.identities.items()
        ]
        return [
            Heading("The identities"),
            say(
                "The letters are those of the derivation, which star_theorem(n).explain() gives. So $a₁$ "
                "is the largest loading, $aᵢ$ and $aⱼ$ are later ones, $S$ is the sum of the later ones, "
                "$A$ is an alternating sum of them, and $δ = a₁ − S$. The checker expanded both sides of "
                "each."
            ),
            Table(["Used for", "Identity"], rows),
        ]

    def _facts(self) -> dict[str, Any]:
        return {"identities": self.identities, "not_machine_checked": list(self.not_machine_checked)}


def purpose(name: str) -> str:
    names = {"Sigma_t ": "Σt·", "Phi": "Φ", "d_1": "d₁", "d_i": "dᵢ", "<= c": "≤ aⱼ", "<=": "≤"}
    return re.sub("|".join(names), lambda match: names[match[0]], name)


def typeset(identity: str) -> Line:
    """In parts, so that a line can break before a plus or an equals sign."""
    text = re.sub(r"(\w)\*\1", r"\1²", identity).replace("0 - ", "-").translate(str.maketrans(LETTERS))
    return say("$" + re.sub(r" (?=[=+] )", "$ $", text.replace("==", "=")) + "$")


def left_to_lean(steps: tuple[str, ...]) -> Document:
    return [
        Line(
            "The checker does not repeat the general steps below. The proof assistant Lean checks them too: "
            "star_theorem(n).certificate.to_lean() gives a file that proves the whole theorem, for every "
            "length. The names are for readers of that file."
        ),
        *(Line(f"({k}) {step}") for k, step in enumerate(steps, 1)),
    ]

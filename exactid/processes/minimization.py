"""What is the dimension of a process, and a representation of that size?"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line, Part, Table, Word, joined
from exactid.display.prose import say
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.inputs.names import counted
from exactid.kernel.processes.process import Process
from exactid.models.classical import WeightedAutomaton
from exactid.models.process import Origin, ProcessModel, require_process
from exactid.processes.generic import interior_witness
from exactid.processes.hankel_basis import BasisWords, HankelBasis
from exactid.processes.rounding import made_robust, rank_proof
from exactid.processes.wording import hankel_words, representation_words
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.forms import move_terms
from exactid.search.proposal import OutOfReach
from exactid.search.witnesses.reduction import reduce_to_minimal, with_words

MAX_SHOWN_STATES = 6
MAX_SHOWN_WORDS = 12
MAX_SPELLED_ENTRIES = 2000


class Minimization(Result, HankelBasis):
    """What `minimize` returns."""

    def __init__(
        self, source: ProcessModel, model: WeightedAutomaton, certificate: Certificate, as_read: bool = False
    ) -> None:
        """The certificate is for the numbers as read."""
        super().__init__([source], certificate)
        self.source = source
        """The model that was minimized."""
        self.model = model
        """A `WeightedAutomaton` with that many states. Its entries may be negative."""
        self.dimension: int = certificate.values["dimension"]
        """The least number of states of a weighted automaton with the same weights."""
        self._as_read = as_read or not source.lifting.rounded
        self._exact = certificate
        if not self._as_read:
            del self.certificate  # the margin for rounding costs ten times the rest, so it waits until asked
        self._field, self._process = model.field, model.process(model.field)

    @cached_property
    def certificate(self) -> Certificate:  # type: ignore[override]
        """The proof, with a dimension that no rounding can lower if the model is rounded and one is found."""
        with suppress(OutOfReach):
            exact, proofs = (self._exact.claim, self._exact.witness), [rank_proof(self.source)]
            return made_robust(self.source, exact, proofs, "rounding could lower the dimension")
        return self._exact

    @cached_property
    def dimension_bounds(self) -> tuple[int, int]:  # type: ignore[override]
        """A dimension that no rounding can lower, and that of the numbers as read."""
        if self._as_read:
            return self.dimension, self.dimension
        return self.proof.values.get("lower", int(self.source.gives_probabilities)), self.dimension

    @cached_property
    def _words(self) -> BasisWords:
        minor = with_words(self._process, self._exact.witness["minor"])
        return BasisWords(minor["prefixes"], minor["suffixes"])

    @cached_property
    def lifted(self) -> "Minimization":
        """The answer for the numbers as read."""
        return self if self._as_read else Minimization(self.source, self.model, self._exact, as_read=True)

    @property
    def denominators(self) -> tuple[Any, ...]:
        """The polynomials assumed to be non-zero, with those that the minimal model divides by."""
        return tuple(dict.fromkeys(self.source.denominators + self.model.denominators))

    @cached_property
    def drop_conditions(self) -> Any:
        """Where in the parameters the dimension is less than the generic one."""
        if not self._field.parameters:
            raise InputError("the model has no parameters, so its dimension cannot drop")
        from exactid.processes.conditions import drop_conditions

        return drop_conditions(self.source, self.dimension)

    def _summary(self) -> Document:
        lines: Document = [Heading(self._dimension_in_words)]
        if self.dimension_bounds[0] < self.dimension:
            return [
                *lines,
                Line(
                    f"For the numbers as read, {advice('.model', 'the model found')} is minimal with "
                    f"{counted(self.dimension, 'state')}."
                ),
            ]
        if not self.source.emits_symbols:
            size = counted(self.dimension, "state")
            return [*lines, Line(f"A minimal representation has {size}. Its symbols name the components.")]
        if 0 < self.dimension <= MAX_SHOWN_STATES:
            return [*lines, Line("A minimal representation:"), *self.model._document()[1:]]
        return [*lines, Line(f"A minimal representation has {counted(self.dimension, 'state')}.")]

    def _proof(self) -> Document:
        witness = self.proof.witness
        lines: Document = [
            hankel_words(),
            representation_words(self.source),
            say(
                "With $n$ states, $p(wv)$ is the row $π·T(w)$ times the column $T(v)·f$, each of length "
                "$n$. So the dimension is at most $n$. The proof finds a model with few states, and then a "
                "block of the Hankel matrix whose rank is that number."
            ),
            *explain_reductions(self.proof),
        ]
        if not self.dimension:
            return [*lines, Line("No state is left, so every word has weight 0.")]
        lines.append(Line(f"So the dimension is at most {self.dimension:,}."))
        lower = self.proof.values.get("lower")
        margin = [Line(f"Another block keeps rank {lower:,} under any rounding.")] if lower else []
        if "mixtures" in witness["minor"]:
            return [*lines, explain_sequence(self.dimension, witness["minor"]["modulus"]), *margin]
        if self.dimension <= MAX_SHOWN_STATES:
            cells = self._field.numbers(self._minor)
            rows: list[list[Part]] = [[Word(v), *row] for v, row in zip(self.suffixes, cells, strict=True)]
            lines += [
                say("This block of the Hankel matrix has $p(wv)$ for each prefix $w$ and suffix $v$:"),
                Table(["v \\ w", *map(Word, self.prefixes)], rows),
            ]
        else:
            lines += [
                Line("Take the block of the Hankel matrix with the prefixes ", *listed(self.prefixes)),
                Line("and the suffixes ", *listed(self.suffixes), "."),
            ]
        where = " at one value of the parameters" if self._field.parameters else ""
        return [
            *lines,
            Line(
                f"The certificate holds its inverse modulo {witness['minor']['modulus']}{where}. So its "
                f"determinant is not 0, the dimension is {self.dimension:,}, and no model with fewer states "
                "has these weights."
            ),
            *margin,
        ]

    def _facts(self) -> dict[str, Any]:
        return {
            "dimension": self.dimension,
            "dimension_bounds": self.dimension_bounds,
            "prefixes": self.prefixes,
            "suffixes": self.suffixes,
        }


def explain_reductions(certificate: Certificate) -> Document:
    """How the certificate's witness leads to a minimal representation."""
    lines: Document = []
    for step in certificate.witness["reductions"]:
        basis = step["basis"]
        side, vector, every = ("rows", "π", "π·T(w)") if step["left"] else ("columns", "f", "T(w)·f")
        lines += [
            say(
                f"The span of the {side} of the matrix $B$ below holds ${vector}$, and each $T(s)$ maps it "
                f"into itself. So it holds every ${every}$, and nothing outside it is ever needed. In its "
                f"coordinates the model has the same weights with {counted(min(basis.shape), 'state')} in "
                f"place of {max(basis.shape):,}."
            ),
            say("$B = $", Grid(certificate.field, basis)),
        ]
    return lines or [Line("The model's own matrices need no reduction.")]


def explain_sequence(dimension: int, modulus: int) -> Line:
    return say(
        "The certificate names a sum $A$ of multiples of the $T(s)$ and their products. Let "
        "$g(k) = π·Aᵏ·f$, which depends only on the weights of words. Two vectors in the certificate show, "
        f"modulo {modulus}, that the matrix with the entries $g(i + j)$ has rank {dimension:,}. No "
        "representation with fewer states can give it that rank."
    )


def listed(words: Sequence[Sequence[Any]]) -> list[Part]:
    parts = joined(map(Word, words[:MAX_SHOWN_WORDS]))
    return [*parts, f", … ({len(words):,} words)"] if len(words) > MAX_SHOWN_WORDS else parts


def brief_claim(claim: dict[str, Any], reduced: Process) -> dict[str, Any]:
    """A large automaton whose states emit stands in a claim with one matrix, and not with one a symbol."""
    entries = len(reduced.alphabet) * move_terms(reduced)
    if reduced.emission is None or reduced.ring.parameters or entries <= MAX_SPELLED_ENTRIES:
        return claim
    return {**claim, "transitions": (reduced.moves[0].reduced(),), "emissions": reduced.emission}


def minimize(a: ProcessModel) -> Minimization:
    """The `.dimension` of a model, and an equivalent weighted automaton `.model` with that many states.

    For a rounded model, `.dimension_bounds` has a dimension that no rounding can lower, and that of the
    numbers as read. With parameters it is the generic dimension, and `.drop_conditions` says where it is
    less. The objects of Schönhuth (2009) are `.suffixes`, `.prefixes`, `.V`, `.W`, `.x` and `.y`.

    >>> import exactid as ex
    >>> twins = ex.HMM(["1/3", "2/3"], [[0, 1], [1, 0]], [["1/4", "3/4"], ["1/4", "3/4"]], alphabet="ab")
    >>> result = ex.minimize(twins)
    >>> result.dimension, result.model.transitions
    (1, {'a': Matrix([[1/4]]), 'b': Matrix([[3/4]])})
    """
    field = require_process(a, densities=True).field
    interior = interior_witness(a)
    reduced, witness = reduce_to_minimal(a.process(field), field)
    automaton = WeightedAutomaton.from_process(reduced, a, a.origin or Origin(a.on_symbols, reduced, witness))
    claim = {"kind": "minimal", "models": [a.claim(field), brief_claim(automaton.claim(field), reduced)]}
    return Minimization(a, automaton, Certificate(field, claim, {**witness, **interior}))

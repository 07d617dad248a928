"""Where does the Hankel matrix of a process with parameters have rank below a bound?

Invariant: the minors collected so far vanish there, so their branches cover that place. Each branch either
is proved to lie within it, or yields a minor outside its ideal. Ideals cannot grow for ever, so this ends.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from exactid.display.progress import progress
from exactid.fields.charts import Turn
from exactid.fields.field import Field
from exactid.fields.linear import determinant, inverse
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.conditions import end_processes, real_equations, without_divisors
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import hankel_block
from exactid.kernel.theorem import Rejected
from exactid.search.parametric.branches import Brancher, Fact, TooCostly, solved_values, without_poles
from exactid.search.parametric.low_rank import MINORS_AT_ONCE, Branch, Minor
from exactid.search.parametric.ordered import OrderedRing, Polynomial
from exactid.search.proposal import Witness


class Strategy(NamedTuple):
    order: str  # of terms: "lex" gives the most readable branches, and "degrevlex" is the cheaper
    budget: int  # in about 0.1 µs
    unsplit: bool = False  # whether to leave the equations as one branch


MAX_ANGLES = 6  # each set of them needs a search
FEW_PARAMETERS = 4
STRATEGIES = [
    Strategy("lex", 5_000_000),
    Strategy("degrevlex", 50_000_000),
    Strategy("degrevlex", 60_000_000, unsplit=True),
]


class Locus(NamedTuple):
    claim: dict[str, Any]
    witness: Witness
    split: bool


def low_rank_loci(process: Process, field: Field, bound: int) -> Iterator[Locus]:
    """The answer by each strategy that stays within its budget."""
    blocks: dict[Minor, Matrix] = {}
    for strategy in STRATEGIES:
        with suppress(TooCostly, Rejected):
            yield LocusSearch(process, field, bound, strategy, blocks).run()


def whole_loci(process: Process, field: Field, bound: int) -> Iterator[Locus]:
    """The same, with an answer of its own for each set of angles at which a tangent has no value."""
    if sum(isinstance(chart, Turn) for chart in field.charts.values()) > MAX_ANGLES:
        return
    ends: list[Locus | None] = []
    for _, limit in end_processes(process):
        ends.append(next(low_rank_loci(limit, field, bound), None) if limit else None)
        if limit and ends[-1] is None:
            return
    for claim, witness, split in low_rank_loci(process, field, bound):
        if ends:
            claim["ends"], witness["ends"] = [x and x.claim for x in ends], [x and x.witness for x in ends]
        yield Locus(claim, witness, split and all(end.split for end in ends if end))


class LocusSearch:
    def __init__(
        self, process: Process, field: Field, bound: int, strategy: Strategy, blocks: dict[Minor, Matrix]
    ) -> None:
        """`blocks` has the Hankel blocks of earlier strategies, and gains this one's."""
        order, budget, unsplit = strategy
        self.field, self.bound = field, bound
        self.process, divisors = without_divisors(process)
        self.ring = OrderedRing(field.ring, order)
        self.divisors = [[self.ring.scalar(divisor)] for divisor in divisors]
        poles = {str(pole): pole for (divisor,) in self.divisors for pole, _ in divisor.factor()[1]}
        self.brancher = Brancher(self.ring, [] if unsplit else list(poles.values()), budget, unsplit)
        self.minors: list[Minor] = []
        self.values: list[Fact] = []
        self._blocks, self._determinants = blocks, dict[Minor, Matrix]()

    def run(self) -> Locus:
        proofs: dict[str, Witness | list[Minor]] = {}
        with progress("Branches") as advance:
            while True:
                equations, necessary = without_poles(self.values, self.brancher.poles)
                branches, cover = self.brancher.branches(equations)
                lacking: list[Minor] = []
                for branch in branches:
                    if str(branch) not in proofs:
                        proofs[str(branch)] = self._examine(branch)
                    if isinstance(found := proofs[str(branch)], list):
                        lacking += found
                    advance(1)
                if not lacking:
                    break
                for minor in dict.fromkeys(lacking):
                    self.minors.append(minor)
                    self.values += [Fact(self.ring.scalar(x)) for x in real_equations(self._value(minor))]
        column, steps = self.ring.column, self.brancher.steps
        polynomials = [fact.polynomial for fact in equations]
        witness = {
            "minors": [{**minor._asdict(), "adjugate": self._adjugate(minor)} for minor in self.minors],
            "necessary": list(steps(necessary, self.values, [polynomials, *self.divisors])),
            "cover": list(steps(cover, equations, [*branches, *self.divisors])),
            "branches": [proofs[str(branch)] for branch in branches],
        }
        claim = {"equations": column(polynomials), "branches": list(map(column, branches))}
        return Locus(claim, witness, not self.brancher.unsplit)

    def _value(self, minor: Minor) -> Matrix:
        """The determinant of the minor's Hankel block."""
        if minor not in self._blocks:
            self._blocks[minor] = hankel_block(self.process, *minor, Matrix.reduced)
        if minor not in self._determinants:
            terms = views.term_count(self._blocks[minor])
            # With many parameters, the products of minors that elimination divides hardly share a term.
            is_sparse = self.bound > 2 and len(self.field.parameters) > FEW_PARAMETERS
            self.brancher.charge(terms * max(10 * self.bound**3, terms if is_sparse else 0))
            self._determinants[minor] = self.field.matrix([[determinant(self.field, self._blocks[minor])]])
        return self._determinants[minor]

    def _adjugate(self, minor: Minor) -> Matrix:
        """Only a search that has succeeded needs it, and it costs more than the determinant."""
        if self.bound == 1:
            return Matrix.identity(self.field.ring, 1)
        undo: Any = inverse(self.field, self._blocks[minor])
        return self.field.lowest_terms(undo.times(self._value(minor)))

    def _examine(self, equations: Sequence[Polynomial]) -> Witness | list[Minor]:
        """The proof that the rank is low on a branch, or minors that are not in its ideal."""
        branch = Branch(self.process, self.field, self.bound, self.brancher, equations)
        if self.brancher.unsplit:
            return branch.by_spans()
        if (values := solved_values(self.ring, equations)) is not None:
            return branch.by_values(values)
        if found := branch.by_quotient():
            return found
        # Most such branches are accidents of the first minor's words, which a neighbour does not share.
        neighbours = self.minors[0].neighbours(len(self.process.alphabet)) if self.bound > 1 else ()
        lacking = (minor for minor in neighbours if not branch.holds(self._value(minor)))
        wanted = 1 if len(self.field.parameters) == 1 else 2 * MINORS_AT_ONCE
        return list(islice(lacking, wanted)) or branch.by_spans()

"""Where does the Hankel matrix of a process with parameters have rank below a bound?

Invariant: the minors collected so far vanish there, so their branches cover that place. Each branch either
is proved to lie within it, or yields a minor outside its ideal. Ideals cannot grow for ever, so this ends.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from exactid.display.progress import progress
from exactid.fields.field import Field
from exactid.fields.linear import determinant, inverse
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.cases import Expansion
from exactid.kernel.processes.conditions import (
    mirrored,
    real_equations,
    substituted_process,
    without_divisors,
)
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.residues import hankel_block, word_rows
from exactid.kernel.theorem import Rejected
from exactid.search.parametric.at_a_point import hankel_words, zero_subspace
from exactid.search.parametric.branches import Brancher, Fact, Proof, Split, TooCostly, solved_values
from exactid.search.parametric.polynomials import Polynomial, Polynomials, primitive, rational_relations
from exactid.search.proposal import Witness, Word

# The term order, the budget in about 0.1 µs, and whether to leave the equations unsplit. The first order
# gives the most readable branches, and the second is the cheaper.
STRATEGIES = [("lex", 5_000_000, False), ("degrevlex", 50_000_000, False), ("degrevlex", 60_000_000, True)]
# Two curves meet in many points that a third would rule out at less cost than finding them.
MINORS_AT_ONCE = 3


class Minor(NamedTuple):
    prefixes: tuple[Word, ...]
    suffixes: tuple[Word, ...]


class Locus(NamedTuple):
    claim: dict[str, Any]
    witness: Witness
    split: bool


def low_rank_loci(process: Process, field: Field, bound: int) -> Iterator[Locus]:
    """The answer by each strategy that stays within its budget."""
    for order, budget, linear in STRATEGIES:
        with suppress(TooCostly, Rejected):
            yield LocusSearch(process, field, bound, order, budget, linear).run()


class LocusSearch:
    def __init__(
        self, process: Process, field: Field, bound: int, order: str, budget: int, linear: bool
    ) -> None:
        self.field, self.bound = field, bound
        self.process, divisors = without_divisors(process)
        self.polynomials = Polynomials(field.ring, order)
        self.divisors = [[self.polynomials.scalar(divisor)] for divisor in divisors]
        poles = {str(pole): pole for (divisor,) in self.divisors for pole, _ in divisor.factor()[1]}
        self.brancher = Brancher(self.polynomials, [] if linear else list(poles.values()), budget, linear)
        self.minors: list[Witness] = []
        self.values: list[Fact] = []
        self._blocks: dict[Minor, tuple[Matrix, Matrix]] = {}

    def run(self) -> Locus:
        proofs: dict[str, Witness | list[Minor]] = {}
        with progress("Branches") as advance:
            while True:
                equations, necessary = self._without_poles()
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
                    self._add(minor)
        column, steps = self.polynomials.column, self.brancher.steps
        polynomials = [fact.polynomial for fact in equations]
        witness = {
            "minors": self.minors,
            "necessary": list(steps(necessary, self.values, [polynomials, *self.divisors])),
            "cover": list(steps(cover, equations, [*branches, *self.divisors])),
            "branches": [proofs[str(branch)] for branch in branches],
        }
        claim = {"equations": column(polynomials), "branches": list(map(column, branches))}
        return Locus(claim, witness, not self.brancher.linear)

    def _evaluated(self, minor: Minor) -> tuple[Matrix, Matrix]:
        """The Hankel block and its determinant."""
        if minor not in self._blocks:
            block = hankel_block(self.process, *minor, Matrix.reduced)
            self.brancher.charge(sum(map(len, block.rows)) * 10 * self.bound**3)
            self._blocks[minor] = block, self.field.matrix([[determinant(self.field, block)]])
        return self._blocks[minor]

    def _add(self, minor: Minor) -> None:
        field, (block, value) = self.field, self._evaluated(minor)
        adjugate = Matrix.identity(field.ring, 1)
        if self.bound > 1:
            adjugate = field.lowest_terms(inverse(field, block).times(value))  # type: ignore[union-attr]
        self.minors.append({**minor._asdict(), "adjugate": adjugate})
        self.values += [Fact(self.polynomials.scalar(part)) for part in real_equations(value)]

    def _without_poles(self) -> tuple[list[Fact], Proof]:
        """The minors without the factors that are assumed not to be 0, and the proof that they vanish."""
        brancher, equations, splits = self.brancher, {}, []
        for value in self.values:
            if value.polynomial:
                rest, cases = value.polynomial, list[tuple[Fact, int, Proof]]()
                for pole in brancher.poles:
                    power = 0
                    while not rest % pole:
                        rest, power = rest / pole, power + 1
                    fact = Fact(pole)
                    cases += [(fact, power, [fact])] * bool(power)
                whole = primitive(rest)
                if str(whole) not in equations:
                    equations[str(whole)] = Fact(whole)
                    splits.append((value, rest.leading_coefficient() / whole.leading_coefficient(), cases))
        facts = list(equations.values())
        proof: Proof = facts
        for fact, (value, unit, cases) in zip(reversed(facts), reversed(splits), strict=True):
            proof = Split(value, unit, [*cases, (fact, 1, proof)])
        return facts, proof

    def _examine(self, branch: Sequence[Polynomial]) -> Witness | list[Minor]:
        """The proof that the rank is low on a branch, or minors that are not in its ideal."""
        basis = self.brancher.basis(branch)
        if not self.brancher.linear and (values := solved_values(self.polynomials, branch)) is not None:
            return self._by_values(basis, values)
        # Most such branches are accidents of the first minor's words, which a neighbour does not share.
        lacking = (
            minor
            for minor in self._neighbours()
            if self.brancher.divide(self.polynomials.scalar(self._evaluated(minor)[1]), basis)[1]
        )
        return list(
            islice(lacking, 1 if len(self.field.parameters) == 1 else 2 * MINORS_AT_ONCE)
        ) or self._by_spans(basis)

    def _neighbours(self) -> Iterator[Minor]:
        if self.bound > 1 and self.minors and not self.brancher.linear:
            prefixes, suffixes = self.minors[0]["prefixes"], self.minors[0]["suffixes"]
            letters = range(min(len(self.process.alphabet), MINORS_AT_ONCE))
            for a in letters:
                yield Minor((*prefixes[:-1], (*prefixes[-1], a)), (*suffixes[:-1], (a, *suffixes[-1])))
            for a in letters:
                yield Minor(tuple((a, *word) for word in prefixes), tuple((*word, a) for word in suffixes))

    def _spelled(self, rows: Sequence[dict[Fact, Polynomial]], basis: Sequence[Fact]) -> Matrix:
        own = basis[: len(basis) - len(self.brancher.relations)]
        return self.polynomials.sparse(
            ({k: row[f] for k, f in enumerate(own) if f in row} for row in rows), len(own)
        )

    def _by_values(self, basis: Sequence[Fact], values: Sequence[Polynomial]) -> Witness | list[Minor]:
        column = self.polynomials.column(values)
        process = substituted_process(self.process, column)
        for prefixes, suffixes in islice(hankel_words(process, self.bound), 20):
            if len(prefixes) == self.bound:
                return [Minor(prefixes, suffixes)]
            smaller = realisation(process, self.field, prefixes, suffixes)
            if (subspace := zero_subspace(difference(process, smaller), self.field)) is not None:
                moved = [x - value for x, value in zip(self.polynomials.parameters, values, strict=True)]
                automaton = {
                    "type": "automaton",
                    "alphabet": smaller.alphabet,
                    "initial": smaller.initial,
                    "transitions": smaller.moves,
                    "final": smaller.final,
                }
                cofactors = self._spelled([self.brancher.divide(x, basis)[0] for x in moved], basis)
                return {"values": column, "cofactors": cofactors, "smaller": automaton, "subspace": subspace}
        raise TooCostly

    def _by_spans(self, basis: Sequence[Fact]) -> Witness | list[Minor]:
        size, linear = self.process.size, self.brancher.linear
        suffixes, right, right_layers = self._layers(mirrored(self.process), self.bound, basis)
        # One side alone may have the low rank, and it has far fewer minors than the product.
        if self.bound == size and (spelled := self._vanishing(right.transposed(), basis)):
            return {"left": None, "right": right_layers, "cofactors": spelled}
        # Short words mostly suffice to refute a branch.
        for depth in [*range(self.bound + 2, 0 if linear else size, 2), size]:
            prefixes, left, left_layers = self._layers(self.process, depth, basis)
            if self.bound == size and (spelled := self._vanishing(left, basis)):
                return {"left": left_layers, "right": None, "cofactors": spelled}
            rows, lacking, growing = [], [], list(basis)
            for chosen, columns, value in self._minors(left @ right.transposed()):
                cofactors, rest = self.brancher.divide(value, growing)
                rows.append(cofactors)
                if rest:
                    lacking.append(
                        Minor(tuple(prefixes[i] for i in chosen), tuple(suffixes[j][::-1] for j in columns))
                    )
                    if linear:
                        growing.append(Fact(rest))
                    elif len(lacking) == MINORS_AT_ONCE:
                        break
            if lacking:
                return lacking
        return {"left": left_layers, "right": right_layers, "cofactors": self._spelled(rows, basis)}

    def _minors(self, matrix: Matrix) -> Iterator[tuple[Sequence[int], Sequence[int], Polynomial]]:
        expansion, charged = Expansion(matrix.ring), 0
        for rows, columns, value in expansion.minors(matrix, self.bound):
            self.brancher.charge(5 * (expansion.work - charged))
            charged = expansion.work
            yield rows, columns, self.polynomials.scalar(value)

    def _vanishing(self, matrix: Matrix, basis: Sequence[Fact]) -> Matrix | None:
        rows = self.brancher.cofactors((value for _, _, value in self._minors(matrix)), basis)
        return None if rows is None else self._spelled(rows, basis)

    def _layers(
        self, process: Process, depth: int, basis: Sequence[Fact]
    ) -> tuple[list[Word], Matrix, list[Witness]]:
        """Words whose vectors span over ℚ, modulo the basis, those of all words shorter than the depth."""
        polynomials, size = self.polynomials, process.size
        own = basis[: len(basis) - len(self.brancher.relations)]
        words: list[Word] = []
        vectors: list[list[Polynomial]] = []
        layers: list[Witness] = []
        candidates: list[Word] = [()]
        images = polynomials.rows(process.initial)
        while candidates and len(layers) < depth:
            modulo = self.brancher.relations if self.brancher.linear else basis
            divided = [[self.brancher.divide(entry, modulo) for entry in image] for image in images]
            rests = [[rest for _, rest in row] for row in divided]
            old, terms = len(vectors), sum(len(entry) for vector in (*vectors, *rests) for entry in vector)
            self.brancher.charge(terms * (100 + 2 * (old + len(rests))))
            kept, coordinates = rational_relations([*vectors, *rests])
            fresh = [index - old for index in kept[old:]]
            words += [candidates[i] for i in fresh]
            vectors += [rests[i] for i in fresh]
            cofactors = [
                {k * size + j: by[f] for j, (by, _) in enumerate(row) for k, f in enumerate(own) if f in by}
                | {len(own) * size + i: polynomials.one * c for i, c in enumerate(column) if c}
                for row, column in zip(divided, coordinates[old:], strict=True)
            ]
            rows = polynomials.sparse((dict(enumerate(vector)) for vector in vectors[old:]), size)
            layers.append(
                {"basis": rows, "cofactors": polynomials.sparse(cofactors, len(own) * size + len(vectors))}
            )
            candidates = [(*word, a) for a in range(len(process.moves)) for word in words[old:]]
            if len(layers) < depth:
                images = [row for move in process.moves for row in polynomials.rows(rows @ move)]
        return words, polynomials.sparse((dict(enumerate(vector)) for vector in vectors), size), layers


def realisation(
    process: Process, field: Field, prefixes: Sequence[Word], suffixes: Sequence[Word]
) -> Process:
    """The automaton on the prefixes' rows of the Hankel matrix, if they are a basis of them."""
    rows = word_rows(process, prefixes, Matrix.reduced, suffixes=False)
    columns = word_rows(process, suffixes, Matrix.reduced, suffixes=True).transposed()
    coordinates = field.lowest_terms(columns @ inverse(field, rows @ columns))  # type: ignore[operator]
    moves = [field.lowest_terms(rows @ move @ coordinates) for move in process.moves]
    initial = field.lowest_terms(process.initial @ coordinates)
    return Process(process.alphabet, initial, moves, rows @ process.final)

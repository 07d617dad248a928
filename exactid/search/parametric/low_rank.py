"""On one branch: the proof that the Hankel matrix has rank below a bound, or minors that stand against it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from exactid.fields.field import Field
from exactid.fields.linear import inverse
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.cases import minors
from exactid.kernel.processes.conditions import mirrored, substituted_process
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.residues import word_rows
from exactid.search.forms import all_matrices
from exactid.search.parametric.at_a_point import hankel_words, zero_subspace
from exactid.search.parametric.branches import MAX_SUBSTITUTED_TERMS, Brancher, Fact, TooCostly, product_terms
from exactid.search.parametric.ordered import Polynomial, rational_relations
from exactid.search.proposal import Witness, Word

# Two curves meet in many points that a third would rule out at less cost than finding them.
MINORS_AT_ONCE = 3
SHORT_WORDS = 8  # the letters past the bound up to which a span is tried before the whole one
PRIMES_TRIED = 20
PRODUCT_COST = 250  # of two of the kernel's polynomials, at the least, in the units of the budget

Cofactors = dict[Fact, Polynomial]


class Minor(NamedTuple):
    prefixes: tuple[Word, ...]
    suffixes: tuple[Word, ...]

    def neighbours(self, letters: int) -> Iterator["Minor"]:
        """A few with a letter more: within the last words, and then around all of them."""
        (prefixes, suffixes), some = self, range(min(letters, MINORS_AT_ONCE))
        for a in some:
            yield Minor((*prefixes[:-1], (*prefixes[-1], a)), (*suffixes[:-1], (a, *suffixes[-1])))
        for a in some:
            yield Minor(tuple((a, *word) for word in prefixes), tuple((*word, a) for word in suffixes))


class Spanning(NamedTuple):
    """Words whose vectors span those of all words up to some length, and the proof for each length."""

    words: list[Word]
    vectors: Matrix
    layers: list[Witness]


class Branch:
    """The place where some equations hold. Each way to examine it gives a proof, or minors that it lacks."""

    def __init__(
        self, process: Process, field: Field, bound: int, brancher: Brancher, equations: Sequence[Polynomial]
    ) -> None:
        self.process, self.field, self.bound = process, field, bound
        self.brancher, self.ring = brancher, brancher.ring
        self.basis = brancher.basis(equations)
        self.equations = self.basis[: len(equations)]  # the kernel applies the other relations itself

    def holds(self, value: Matrix) -> bool:
        """Whether a polynomial lies in the ideal of the equations."""
        return not self.brancher.divide(self.ring.scalar(value), self.basis)[1]

    def by_values(self, values: Sequence[Polynomial]) -> Witness | list[Minor]:
        """Where the equations are solved: put the values in, and find a smaller automaton."""
        if substituted_terms(self.process, values) > MAX_SUBSTITUTED_TERMS:
            raise TooCostly
        gaps = [x - value for x, value in zip(self.ring.parameters, values, strict=True)]
        found = self._with_values(self.ring.column(values))
        if isinstance(found, list):
            return found
        return {**found, "cofactors": self._as_matrix([self.brancher.divide(x, self.basis)[0] for x in gaps])}

    def by_quotient(self) -> Witness | list[Minor] | None:
        """The same for one equation such as pq = 1, which makes a parameter a quotient with no pole on it."""
        ring, field, (fact, *others) = self.ring, self.field, self.equations
        for place, name in enumerate(() if others else field.parameters):
            slope = fact.polynomial.derivative(place)
            if not slope or slope.derivative(place) or any(slope.degrees()[-2:]):
                continue
            quotient, rest = divmod(fact.polynomial, slope)
            if rest and rest.is_constant():
                equation, below = (field.scalar(ring.column([x])) for x in (fact.polynomial, slope))
                values = [[field.parameter(x)] for x in field.parameters]
                values[place][0] -= equation / below
                if isinstance(found := self._with_values(column := field.matrix(values)), list):
                    return found
                scale = ring.scalar(views.divisor(column)) / slope
                cofactors = ring.column(scale if x == name else ring.zero for x in field.parameters)
                unit = ring.matrix([[ring.one / rest, -quotient / rest / scale]], 2)
                return {**found, "cofactors": cofactors, "unit": unit}
        return None

    def _with_values(self, column: Matrix) -> Witness | list[Minor]:
        process = substituted_process(self.process, column)
        for prefixes, suffixes in islice(hankel_words(process, self.bound), PRIMES_TRIED):
            if len(prefixes) == self.bound:
                return [Minor(prefixes, suffixes)]
            smaller = realisation(process, self.field, prefixes, suffixes)
            if (subspace := zero_subspace(difference(process, smaller), self.field)) is not None:
                automaton = {
                    "type": "automaton",
                    "alphabet": smaller.alphabet,
                    "initial": smaller.initial,
                    "transitions": smaller.moves,
                    "final": smaller.final,
                }
                return {"values": column, "smaller": automaton, "subspace": subspace}
        raise TooCostly

    def by_spans(self) -> Witness | list[Minor]:
        """Span the vectors of the prefixes and of the suffixes, and test every minor of their product."""
        size = self.process.size
        right = self._spanning(mirrored(self.process), self.bound)
        # One side alone may have the low rank, and it has far fewer minors than the product.
        if self.bound == size and (alone := self._vanishing(right.vectors.transposed())):
            return {"left": None, "right": right.layers, "cofactors": alone}
        # Short words mostly suffice to refute a branch.
        short = [*range(self.bound + 2, min(size, self.bound + SHORT_WORDS), 2), size]
        depths = [size] if self.brancher.unsplit else short
        for depth in depths:
            left = self._spanning(self.process, depth)
            if self.bound == size and (alone := self._vanishing(left.vectors)):
                return {"left": left.layers, "right": None, "cofactors": alone}
            cofactors, lacking = self._divide_minors(left, right)
            if lacking:
                return lacking
            if len(left.layers) < depth:  # the span is complete
                break
        return {"left": left.layers, "right": right.layers, "cofactors": self._as_matrix(cofactors)}

    def _divide_minors(self, left: Spanning, right: Spanning) -> tuple[list[Cofactors], list[Minor]]:
        """The cofactors of the product's minors, and some of those that leave a remainder."""
        cofactors, lacking, basis = [], [], list(self.basis)
        for rows, columns, value in self._minors(left.vectors @ right.vectors.transposed()):
            quotients, rest = self.brancher.divide(value, basis)
            cofactors.append(quotients)
            if not rest:
                continue
            suffixes = tuple(right.words[j][::-1] for j in columns)
            lacking.append(Minor(tuple(left.words[i] for i in rows), suffixes))
            if self.brancher.unsplit:
                basis.append(Fact(rest))
            elif len(lacking) == MINORS_AT_ONCE:
                break
        return cofactors, lacking

    def _minors(self, matrix: Matrix) -> Iterator[tuple[Sequence[int], Sequence[int], Polynomial]]:
        if self.bound <= min(matrix.shape):
            # The first minor comes only after one for each subset of its columns.
            self.brancher.charge(self.bound * PRODUCT_COST << self.bound - 1)
        for rows, columns, value in minors(matrix, self.bound):
            # Laplace's expansion multiplies `bound` entries by smaller minors.
            entry_terms = views.term_count(matrix.take(rows[:1])) // matrix.width + 1
            self.brancher.charge(self.bound * (PRODUCT_COST + 2 * entry_terms * views.term_count(value)))
            yield rows, columns, self.ring.scalar(value)

    def _vanishing(self, matrix: Matrix) -> Matrix | None:
        """The cofactors of all minors, if each is 0 on the branch."""
        rows = self.brancher.cofactors((value for _, _, value in self._minors(matrix)), self.basis)
        return None if rows is None else self._as_matrix(rows)

    def _as_matrix(self, rows: Sequence[Cofactors]) -> Matrix:
        placed = ({k: row[f] for k, f in enumerate(self.equations) if f in row} for row in rows)
        return self.ring.sparse(placed, len(self.equations))

    def _spanning(self, process: Process, depth: int) -> Spanning:
        """For the words shorter than the depth, over ℚ and modulo the equations."""
        words: list[Word] = []
        vectors: list[list[Polynomial]] = []
        layers: list[Witness] = []
        candidates: list[Word] = [()]
        images = [process.initial]
        while candidates and len(layers) < depth:
            # Where each state emits one symbol, most images are 0.
            whole = stack(images)
            live = [i for i, row in enumerate(whole.rows) if row]
            found, some = self._extend(vectors, self.ring.rows(whole.take(live)))
            fresh, place = {live[i]: row for i, row in found.items()}, {i: k for k, i in enumerate(live)}
            padded = stack([some, Matrix(some.ring, some.width, [{}])])
            cofactors = padded.take(place.get(i, len(live)) for i in range(whole.height))
            basis = self.ring.matrix(fresh.values(), process.size)
            layers.append({"basis": basis, "cofactors": cofactors})
            words += [candidates[i] for i in fresh]
            vectors += fresh.values()
            if len(layers) < depth:
                candidates = [(*candidates[i], a) for a in range(len(process.moves)) for i in fresh]
                images = [basis @ move for move in process.moves]
        return Spanning(words, self.ring.matrix(vectors, process.size), layers)

    def _extend(
        self, vectors: Sequence[list[Polynomial]], images: Sequence[list[Polynomial]]
    ) -> tuple[dict[int, list[Polynomial]], Matrix]:
        """The remainders that are new to the vectors' span, by the place of their image, and the cofactors.

        A row of cofactors gives an image from each equation times each unit vector, and then from the
        vectors and the new remainders.
        """
        brancher, size, known = self.brancher, self.process.size, len(vectors)
        modulo = brancher.relations if brancher.unsplit else self.basis
        divided = [[brancher.divide(entry, modulo) for entry in image] for image in images]
        together = [*vectors, *([rest for _, rest in image] for image in divided)]
        brancher.charge(sum(len(entry) for row in together for entry in row) * (100 + 2 * len(together)))
        independent, coordinates = rational_relations(together)
        first_vector, rows = len(self.equations) * size, []
        for image, weights in zip(divided, coordinates[known:], strict=True):
            row = {first_vector + i: self.ring.one * weight for i, weight in enumerate(weights) if weight}
            for j, (quotients, _) in enumerate(image):
                row |= {k * size + j: quotients[f] for k, f in enumerate(self.equations) if f in quotients}
            rows.append(row)
        fresh = {place - known: together[place] for place in independent[known:]}
        return fresh, self.ring.sparse(rows, first_vector + len(independent))


def substituted_terms(process: Process, values: Sequence[Polynomial]) -> int:
    """A bound on the terms that the process's monomials give, with the values in the parameters' places."""
    names = set().union(*map(views.monomials, all_matrices(process)))
    return sum(product_terms(values, views.exponents(name, len(values))[2:]) for name in names)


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

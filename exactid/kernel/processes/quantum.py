"""What a quantum walk and a quantum hidden Markov model mean.

The state is a Hermitian matrix ρ, held as the real numbers x(e, f) = Re ρ(e, f) + Im ρ(e, f). They
determine ρ, since its real part is symmetric and its imaginary part antisymmetric.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from exactid.kernel.matrix import Matrix, beside, moved_row
from exactid.kernel.processes.classical import read_alphabet
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import WrongValue
from exactid.kernel.terms import COLUMN, IMAGINARY, Terms
from exactid.kernel.theorem import require


class Blocks:
    """A partition of the basis vectors, and one coordinate for each ordered pair within a block."""

    def __init__(self, block_of: Sequence[int]) -> None:
        self.block_of = block_of
        members: dict[int, list[int]] = {}
        for e, block in enumerate(block_of):
            members.setdefault(block, []).append(e)
        self.pairs = [(e, f) for e, block in enumerate(block_of) for f in members[block]]
        self.coordinate = {pair: place for place, pair in enumerate(self.pairs)}

    def trace(self, ring: Ring) -> Matrix:
        return Matrix(ring, 1, [{0: 1} if e == f else {} for e, f in self.pairs])


class Walk(NamedTuple):
    alphabet: list[Symbol]
    tails: list[int]
    unitary: Matrix
    state: Matrix  # a row


def read_walk(model: Any, ring: Ring) -> Walk:
    read_object(model, "a quantum walk", "type alphabet edges unitary state")
    alphabet = read_alphabet(model["alphabet"])
    tails = [
        read_indices(edge, "an edge", len(alphabet), 2)[0] for edge in read_list(model["edges"], "edges")
    ]
    unitary = read_matrix(model["unitary"], ring, "unitary", len(tails), len(tails))
    state = read_matrix(model["state"], ring, "state", 1, len(tails))
    require_identity(gram(unitary), "the matrix is not unitary: U*U")
    require_unit_norm(state)
    return Walk(alphabet, tails, unitary, state)


def require_unit_norm(state: Matrix) -> None:
    norm = gram(state.transposed())
    if not norm.equals(Matrix.identity(state.ring, 1)):
        raise WrongValue("the state has the squared norm {}, not 1", norm)


def read_quantum_walk(model: Any, ring: Ring) -> Process:
    """p(v₁…vₖ) = ‖P(vₖ)U ⋯ P(v₁)Uψ‖², where P(v) projects onto the edges that leave v.

    Take ρ just before a measurement. The measurement keeps one vertex's diagonal block and drops the
    rest, so only those blocks need coordinates, and each coordinate "emits" its vertex for certain.
    """
    alphabet, tails, unitary, state = read_walk(model, ring)
    blocks, images = Blocks(tails), unitary.transposed()
    initial = conjugation([state @ images], Blocks([0]), blocks)
    emission = Matrix(ring, len(alphabet), [{tails[e]: 1} for e, _ in blocks.pairs])
    return Process(alphabet, initial, [conjugation([images], blocks, blocks)], blocks.trace(ring), emission)


def read_instrument(model: Any, ring: Ring) -> tuple[list[Symbol], list[list[Matrix]], Matrix, list[Matrix]]:
    """The alphabet, the Kraus operators of each symbol, the density matrix, and its signs."""
    read_object(model, "a quantum hidden Markov model", "type alphabet kraus rho")
    alphabet = read_alphabet(model["alphabet"])
    rho = read_matrix(model["rho"], ring, "rho")
    size = rho.height
    kraus = [
        [
            read_matrix(operator, ring, "a Kraus operator", size, size)
            for operator in read_list(group, "kraus")
        ]
        for group in read_list(model["kraus"], "kraus", len(alphabet))
    ]
    total = reduce(
        Matrix.__add__, (gram(k) for group in kraus for k in group), Matrix.constant(ring, 0, size, size)
    )
    require_identity(total, "the Kraus operators do not preserve the trace: the sum of K*K")
    require(rho.width == size and rho.equals(rho.conjugate().transposed()), "rho is not Hermitian")
    if not rho.trace().equals(Matrix.identity(ring, 1)):
        raise WrongValue("rho has the trace {}, not 1", rho.trace())
    signs = symmetric_functions(rho)
    require(all(sign.negative_entry() is None for sign in signs), "rho has a negative eigenvalue")
    return alphabet, kraus, rho, signs


def read_quantum_hmm(model: Any, ring: Ring) -> Process:
    """Symbol a takes ρ to the sum of KρK* over its Kraus operators, and p is the trace at the end."""
    alphabet, kraus, rho, signs = read_instrument(model, ring)
    blocks = Blocks([0] * rho.height)
    flat = beside([rho.take([e]) for e in range(rho.height)])
    moves = [
        conjugation([operator.transposed() for operator in group], blocks, blocks)
        if group
        else Matrix.constant(ring, 0, flat.width, flat.width)
        for group in kraus
    ]
    return Process(alphabet, part(flat, 0) + part(flat, IMAGINARY), moves, blocks.trace(ring), signs=signs)


def conjugation(operators: Sequence[Matrix], source: Blocks, target: Blocks) -> Matrix:
    """The real matrix, acting on rows of coordinates, of ρ ↦ Σ KρK*. Row e of an operator is K's column e.

    With C((e, f), (g, h)) = Σ K(g, e)·conj K(h, f), the new x(g, h) is the sum over (e, f) of
    x(e, f)·[Re C((e, f), (g, h)) + Im C((f, e), (g, h))].
    """
    products = reduce(Matrix.__add__, (pair_products(operator, source, target) for operator in operators))
    if not products.ring.imaginary:
        return products.reduced()
    swapped = products.take(source.coordinate[f, e] for e, f in source.pairs)
    return (part(products, 0) + part(swapped, IMAGINARY)).reduced()


def pair_products(operator: Matrix, source: Blocks, target: Blocks) -> Matrix:
    """C for one operator, as a product: the inner index (f, g) carries conj K(h, f) to the columns (g, h)."""
    conjugate = operator.conjugate()
    within: list[dict[int, Terms]] = [{} for _ in conjugate.rows]  # row f, block by block
    for pieces, row in zip(within, conjugate.rows, strict=True):
        for key, value in row.items():
            pieces.setdefault(target.block_of[key & COLUMN], {})[key] = value
    inner: dict[tuple[int, int], int] = {}
    left = [
        {
            key - g + inner.setdefault((f, g), len(inner)): value
            for key, value in operator.rows[e].items()
            if target.block_of[g := key & COLUMN] in within[f]
        }
        for e, f in source.pairs
    ]
    right = [
        {
            key - (key & COLUMN) + target.coordinate[g, key & COLUMN]: value
            for key, value in within[f][target.block_of[g]].items()
        }
        for f, g in inner
    ]
    ring, below = operator.ring, operator.denominators
    return Matrix(
        ring, len(inner), left, [below[e] * below[f] for e, f in source.pairs], operator.divisor
    ) @ Matrix(ring, len(target.pairs), right, None, operator.divisor)


def part(matrix: Matrix, unit: int) -> Matrix:
    """The real part if `unit` is 0, and the imaginary part if it is the key of i."""
    rows = [moved_row({k: v for k, v in row.items() if k & IMAGINARY == unit}, -unit) for row in matrix.rows]
    return Matrix(matrix.ring, matrix.width, rows, matrix.denominators, matrix.divisor)


def gram(matrix: Matrix) -> Matrix:
    return matrix.conjugate().transposed() @ matrix


def require_identity(matrix: Matrix, what: str) -> None:
    error = matrix - Matrix.identity(matrix.ring, matrix.height)
    for i, row in enumerate(error.rows):
        if row:
            j = min(key & COLUMN for key in row)
            raise WrongValue(f"{what} has {{}} in row {i} column {j}, not {int(i == j)}", matrix.entry(i, j))


def symmetric_functions(hermitian: Matrix) -> list[Matrix]:
    """The elementary symmetric functions of the eigenvalues. If none is negative, no eigenvalue is.

    They come from the recurrence of Faddeev and LeVerrier, and the rest are all 0 once its matrix is.
    """
    power, found = hermitian, list[Matrix]()
    while not power.is_zero() and len(found) < hermitian.height:
        found.append(power.trace().times(Fraction(1, len(found) + 1)).reduced())
        power = (hermitian @ (Matrix.identity(power.ring, power.height).times(found[-1]) - power)).reduced()
    return found

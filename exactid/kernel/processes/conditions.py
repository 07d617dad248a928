"""Rules for where, among the values of the parameters, two models agree or a dimension drops.

Two models agree where their difference has dimension below 1, so both are one question: where does the
Hankel matrix of a process have rank below a bound? The proof is a circle. There, some minors vanish; so the
equations do; so those of a branch do; and on each branch the rank is below the bound.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from exactid.kernel.charts import at_infinity, read_chart
from exactid.kernel.matrix import Matrix, ring_variables, stack
from exactid.kernel.processes.cases import (
    minors,
    prove_cases,
    read_polynomials,
    require_combination,
    substituted,
)
from exactid.kernel.processes.classical import read_automaton
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.quantum import part
from exactid.kernel.processes.residues import hankel_block
from exactid.kernel.processes.subspace import prove_zero
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_number
from exactid.kernel.terms import COLUMN, IMAGINARY, ONE
from exactid.kernel.theorem import Theorem, require


def without_divisors(process: Process) -> tuple[Process, list[Matrix]]:
    """The process of the numerators, and the divisors that were left out.

    Where no divisor is 0, this scales the rows and columns of the Hankel matrix, which keeps its rank.
    """
    process, ring = process.by_letters(), process.ring
    matrices = [process.initial, process.final, *process.moves]
    initial, final, *moves = (Matrix(ring, m.width, m.rows, m.denominators) for m in matrices)
    divisors = [Matrix(ring, 1, [m.divisor]) for m in matrices if m.divisor != ONE]
    return Process(process.alphabet, initial, moves, final), divisors


def mirrored(process: Process) -> Process:
    """The process of the words read backwards, for one with a matrix a letter."""
    moves = [move.transposed() for move in process.moves]
    return Process(process.alphabet, process.final.transposed(), moves, process.initial.transposed())


def real_equations(polynomial: Matrix) -> list[Matrix]:
    """The parameters are real, so a polynomial vanishes where its real and imaginary parts do."""
    return [part(polynomial, 0), part(polynomial, IMAGINARY)] if polynomial.ring.imaginary else [polynomial]


def vanishing_value(process: Process, bound: int, witness: Any) -> Matrix:
    """A polynomial m with X·H = m·I, for a square Hankel block H. Where H is singular, m is 0."""
    read_object(witness, "a minor", "prefixes suffixes adjugate")
    prefixes, suffixes = (
        [
            tuple(read_indices(word, "a word", len(process.alphabet)))
            for word in read_list(witness[key], key, bound)
        ]
        for key in ("prefixes", "suffixes")
    )
    adjugate = read_polynomials(witness["adjugate"], process.ring, "the adjugate", bound, bound)
    product = adjugate @ hankel_block(process, prefixes, suffixes, Matrix.reduced)
    value = product.entry(0, 0)
    require(product.equals(Matrix.identity(process.ring, bound).times(value)), "the adjugate is wrong")
    return value


def substituted_process(process: Process, values: Matrix) -> Process:
    matrices = [process.initial, process.final, *process.moves]
    initial, final, *moves = (substituted(matrix, values) for matrix in matrices)
    return Process(process.alphabet, initial, moves, final)


def prove_low_by_values(process: Process, bound: int, branch: Matrix, witness: Any) -> None:
    """On the branch each parameter equals its value, so the process equals the one with the values put in.

    That one is equivalent to a smaller automaton. So its minors are 0 as functions, hence wherever the values
    have no pole. They have none on the branch, if 1 is a combination of its equations and their divisor.
    """
    read_object(witness, "a solved branch", "values cofactors smaller subspace", "unit")
    ring = process.ring
    values = read_matrix(witness["values"], ring, "the values", len(ring.parameters), 1)
    require(
        ("unit" in witness) == (values.divisor != ONE),
        "a column of values has a divisor and no unit, or the reverse",
    )
    if "unit" in witness:
        with_divisor = stack([branch, Matrix(ring, 1, [values.divisor])])
        require_combination(Matrix.constant(ring, 1), witness["unit"], with_divisor, "1")
    parameters = stack([values.take([]), *ring_variables(ring)])
    gaps = parameters - values
    require_combination(
        Matrix(ring, 1, gaps.rows, gaps.denominators), witness["cofactors"], branch, "the values"
    )
    smaller = read_automaton(witness["smaller"], ring)
    require(smaller.size < bound, "the smaller automaton is not small enough")
    prove_zero(difference(substituted_process(process, values), smaller), witness["subspace"])


def spanning_rows(process: Process, depth: int, branch: Matrix, layers: Any) -> Matrix:
    """Rows that span, at each point of the branch, the vectors of all words shorter than `depth`.

    The bases up to layer t span the vectors of the words up to length t, since the first spans the initial
    vector and each later one the images of the one before. After an empty basis nothing is new.
    """
    identity = Matrix.identity(process.ring, process.size)
    if layers is None:
        return identity
    rows, images = identity.take([]), process.initial
    vanishing = [identity.times(branch.take([k])) for k in range(branch.height)]
    layers = read_list(layers, "the layers")
    for layer in layers:
        read_object(layer, "a layer", "basis cofactors")
        basis = read_polynomials(layer["basis"], process.ring, "a layer's basis", None, process.size)
        rows = stack([rows, basis])
        require_combination(images, layer["cofactors"], stack([*vanishing, rows]), "a layer's vectors")
        images = stack([rows.take([]), *(basis @ move for move in process.moves)])
    require(len(layers) >= depth or not images.height, "the layers stop short")
    return rows


def prove_low_by_spans(process: Process, bound: int, branch: Matrix, witness: Any) -> None:
    """Spans of word vectors grow with each letter until they are complete.

    So prefixes shorter than the number of states give all rows, and if the rank reaches the bound, suffixes
    shorter than the bound show it. That block of the Hankel matrix has at most the rank of left·rightᵀ.
    """
    read_object(witness, "a branch", "left right cofactors")
    left = spanning_rows(process, process.size, branch, witness["left"])
    right = spanning_rows(mirrored(process), bound, branch, witness["right"])
    values = [value for _, _, value in minors(left @ right.transposed(), bound)]
    require_combination(stack([branch.take([]), *values]), witness["cofactors"], branch, "the minors")


def prove_conditions(whole: Process, bound: int, claim: dict[str, Any], witness: Any, what: str) -> str:
    read_object(witness, "the witness", "minors necessary cover branches")
    (process, divisors), ring = without_divisors(whole), whole.ring
    equations = read_polynomials(claim["equations"], ring, "the equations")
    branches = [read_polynomials(b, ring, "a branch") for b in read_list(claim["branches"], "the branches")]
    values = [vanishing_value(process, bound, minor) for minor in read_list(witness["minors"], "the minors")]
    known = stack([equations.take([]), *(equation for value in values for equation in real_equations(value))])
    prove_cases(known, [equations, *divisors], witness["necessary"])
    prove_cases(equations, [*branches, *divisors], witness["cover"])
    for branch, proof in zip(
        branches, read_list(witness["branches"], "the proofs", len(branches)), strict=True
    ):
        solved = isinstance(proof, dict) and "values" in proof
        (prove_low_by_values if solved else prove_low_by_spans)(process, bound, branch, proof)

    def spell(column: Matrix) -> str:
        return "[" + ", ".join(spell_number(column, row) for row in range(column.height)) + "]"

    return (
        f"{what} exactly where all of {spell(equations)} are 0. That is exactly where all of one of these "
        f"lists are 0: [{', '.join(map(spell, branches))}]."
    )


def end_processes(whole: Process) -> Iterator[tuple[tuple[int, ...], Process | None]]:
    """Each set of angles whose tangents may have no value, with the process there. None at a pole."""
    angles = [k for k, name in enumerate(whole.ring.parameters) if read_chart(name)[0] == "angle"]
    for places in (chosen for size in range(len(angles)) for chosen in combinations(angles, size + 1)):
        process = whole.by_letters()
        limits = [at_infinity(m, places) for m in (process.initial, process.final, *process.moves)]
        found = [limit for limit in limits if limit is not None]
        yield (
            places,
            Process(process.alphabet, found[0], found[2:], found[1]) if len(found) == len(limits) else None,
        )


def prove_everywhere(whole: Process, bound: int, claim: dict[str, Any], witness: Any, what: str) -> Theorem:
    """A set of solutions does not pass to the limit, so each end has its own equations and proof."""
    count = 2 ** sum(read_chart(name)[0] == "angle" for name in whole.ring.parameters) - 1
    read_object(witness, "the witness", "minors necessary cover branches", "ends")
    ends, proofs = (read_list(data.get("ends", []), "the ends", count) for data in (claim, witness))
    own = {key: value for key, value in witness.items() if key != "ends"}
    lines = [
        "Among all values of the parameters, valid or not, "
        + prove_conditions(whole, bound, claim, own, what)
    ]
    for (places, process), end, proof in zip(end_processes(whole), ends, proofs, strict=True):
        where = f"Where the tangents with no value are {', '.join(f't[{k + 1}]' for k in places)}"
        if process is None:
            require(end is None and proof is None, "an end is a pole, and has no equations")
            lines.append(f"{where}, a denominator is 0.")
            continue
        said = prove_conditions(process, bound, read_object(end, "an end", "equations branches"), proof, what)
        poles = "; ".join(dict.fromkeys(map(spell_number, without_divisors(process)[1])))
        lines.append(f"{where}{poles and f' and none of {poles} is 0'}, {said}")
    return Theorem("\n".join(lines))


def check_agreement_conditions(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models equations branches", "ends")
    process = difference(*read_processes(claim, ring, 2))
    return prove_everywhere(process, 1, claim, witness, "models 1 and 2 give every word the same weight")


def check_drop_conditions(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models dimension equations branches", "ends")
    (process,) = read_processes(claim, ring, 1)
    bound = read_index(claim["dimension"], "the dimension", COLUMN)
    require(bound, "no dimension is below 0")
    return prove_everywhere(process, bound, claim, witness, f"model 1 has dimension below {bound}")

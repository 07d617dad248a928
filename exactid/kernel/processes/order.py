"""The Markov order: the least k such that the future depends on the past only through its last k symbols.

That holds for k if, for each word w of length k, the matrix of the weights p(uwv) over all words u and v has
rank at most 1. This matrix factors through T(w), and has the same rank if the representation is minimal.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import mul
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.dimension import minimal_form, restricted
from exactid.kernel.processes.interior import valid_near
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import read_words
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN, by_column, combination
from exactid.kernel.theorem import Theorem, require


def word_matrix(process: Process, word: Sequence[int]) -> Matrix:
    return reduce(process.after, word, Matrix.identity(process.ring, process.size))


def word_trace(process: Process, word: Sequence[int]) -> Matrix:
    """tr T(word). Only the diagonal of the last product is formed, as the sum of A[i, j]·B[j, i] over j."""
    ring, first, last = (
        process.ring,
        word_matrix(process, word[:-1]),
        word_matrix(process, word[-1:]).transposed(),
    )
    rows = []
    for row, column in zip(map(by_column, first.rows), map(by_column, last.rows), strict=True):
        products = {j: ring.multiply(entry, column[j]) for j, entry in row.items() if j in column}
        rows.append(combination(dict.fromkeys(products, 1), products))
    denominators = list(map(mul, first.denominators, last.denominators))
    return (
        Matrix(ring, 1, rows, denominators, ring.multiply(first.divisor, last.divisor))
        .transposed()
        .row_sums()
    )


def forgetting_time(process: Process, data: Any) -> int:
    """A length from which on every T(w) has rank at most 1.

    The first space is the whole one. Each letter takes a space of two or more rows into a later space, so
    the rows of T(w) lie in the space that w leads to.
    """
    spaces = [read_object(space, "a space", "basis pivots next") for space in read_list(data, "the spaces")]
    bases = [read_matrix(space["basis"], process.ring, "a basis", None, process.size) for space in spaces]
    pivots = [
        read_indices(space["pivots"], "the pivots", process.size, basis.height)
        for space, basis in zip(spaces, bases, strict=True)
    ]
    require(bases and bases[0].equals(word_matrix(process, [])), "the first space is not the whole one")
    times = [0] * len(spaces)
    for i in reversed(range(len(spaces))):
        letters = len(process.alphabet) if bases[i].height > 1 else 0
        targets = read_indices(spaces[i]["next"], "the next spaces", len(spaces), letters)
        for letter, j in enumerate(targets):
            image = process.after(bases[i], letter)
            require(j > i, "a space leads back")
            require((image.columns(pivots[j]) @ bases[j]).equals(image), "a space does not hold an image")
        if bases[i].height > 1:
            times[i] = 1 + max((times[j] for j in targets), default=0)
    return times[0]


def crossed_weights(process: Process, block: Any, length: int, weigh: Callable[[Sequence[int]], Any]) -> Any:
    """The determinant of p(uwv) for two prefixes u, two suffixes v and one word w of this length."""
    read_object(block, "the block", "prefixes word suffixes")
    word = tuple(read_indices(block["word"], "the word", len(process.alphabet), length))
    prefixes, suffixes = (read_words(block[key], key, process, 2) for key in ("prefixes", "suffixes"))
    (a, b), (c, d) = ([weigh(u + word + v) for v in suffixes] for u in prefixes)
    return a @ d + -(b @ c)


def eigenvalue_pairs(process: Process, data: Any, trace: Callable[[Sequence[int]], Any]) -> Any:
    """tr(T)² − tr(T²) for T = T(w). That is twice the sum of the products of two eigenvalues.

    If it is not 0, two eigenvalues are not, so no power of T has rank below 2.
    """
    word = read_indices(data, "the word", len(process.alphabet))
    require(word, "the word is empty")
    return trace(word) @ trace(word) + -trace(word + word)


def check_markov_order(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models order")
    (process,) = read_processes(claim, ring, 1)
    if claim["order"] is None:
        read_object(witness, "the witness", "reductions minor word", "interior")
        reduced = minimal_form(process, witness)
        pairs = eigenvalue_pairs(reduced, witness["word"], lambda word: word_trace(reduced, word))
        require(pairs.is_nonzero(), "the traces do not show two eigenvalues")
        verdict = "has no finite Markov order: for no k is it so"
    else:
        order = read_index(claim["order"], "the order", COLUMN)
        read_object(witness, "the witness", "reductions spaces block", "interior")
        reduced = reduce(restricted, read_list(witness["reductions"], "the list of reductions"), process)
        require(forgetting_time(reduced, witness["spaces"]) <= order, "the spaces need a greater order")
        if order:
            minor = crossed_weights(process, witness["block"], order - 1, process.weight)
            require(minor.is_nonzero(), "the block has rank below 2")
        else:
            require(witness["block"] is None, "the order 0 needs no block")
        verdict = f"has Markov order {order}: that is the least k such"
    statement = (
        f"Model 1 {verdict} that for each word w of length k, the matrix of the weights of uwv, over all "
        "words u and v, has rank at most 1."
    )
    if ring.parameters:
        statement += " With parameters, this holds outside the zeros of some non-zero polynomial in them."
    return Theorem(statement + valid_near(process.signs, witness, ring))

"""The witnesses that keep certificates small: a sequence for a minor, single rows, and shared transitions."""

import random
from itertools import product

import pytest
import sympy

from exactid.kernel.check import check
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import prove_independent
from exactid.kernel.processes.sequence import power_sequence
from exactid.kernel.reading import read_matrix, read_ring
from exactid.kernel.terms import plain_product
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, matrix
from tests.kernel.expressions import Formulas
from tests.kernel.processes.dimension_claims import (
    ALTERNATING,
    ALTERNATING_AUTOMATON,
    AS_IT_IS,
    EYE,
    HIDDEN_ZERO,
    REDUCIBLE,
    SWAP,
    independent,
    minimal,
)


def sequence(mixtures, solutions, modulus=7):
    return {"modulus": modulus, "point": [], "mixtures": mixtures, "solutions": matrix(solutions)}


# T(a) + 2·T(b) gives s = 1, 1, 2, 2, so H = [[1, 1], [1, 2]].
BY_SEQUENCE = minimal([ALTERNATING, ALTERNATING_AUTOMATON], [], sequence([[1, 2]], [[-1, 1], [2, 0]]))
SHARED = altered(
    AS_IT_IS,
    "claim.models.1",
    {**ALTERNATING_AUTOMATON, "transitions": [matrix(SWAP)], "emissions": matrix(EYE)},
)


def test_true_claims():
    assert check(BY_SEQUENCE).statement == check(SHARED).statement == check(AS_IT_IS).statement
    # (B + I)·B = B + 2 gives s = 1, 3, 10, 34, so H = [[1, 3], [3, 10]].
    check(altered(BY_SEQUENCE, "witness.minor", sequence([[1, 2], [1, 2]], [[-3, 1], [-2, 4]])))


@pytest.mark.parametrize(
    ("data", "path", "value", "reason"),
    [
        (BY_SEQUENCE, "witness.minor.solutions", matrix([[1, 1], [2, 0]]), "sequence are wrong"),
        (BY_SEQUENCE, "witness.minor.solutions", matrix([[-1, 1], [1, 1]]), "sequence are wrong"),
        (BY_SEQUENCE, "witness.minor.solutions", matrix([[1], [1]]), "wrong shape"),
        (BY_SEQUENCE, "witness.minor.mixtures", [[1, 1]], "sequence are wrong"),
        (BY_SEQUENCE, "witness.minor.mixtures", [], "sequence are wrong"),
        (BY_SEQUENCE, "witness.minor.mixtures", [[1]], "a mixture"),
        (BY_SEQUENCE, "witness.minor.modulus", 1, "less than 2"),
        (BY_SEQUENCE, "witness.minor.prefixes", [], "prefixes"),
        (SHARED, "claim.models.1.emissions", matrix(SWAP), "do not lead to model 2"),
        (SHARED, "claim.models.1.emissions", matrix([[1], [0]]), "wrong shape"),
        (SHARED, "claim.models.1.transitions", [matrix(SWAP)] * 2, "transitions"),
    ],
)
def test_forgeries(data, path, value, reason):
    assert_rejected(altered(data, path, value), reason)


def test_no_solutions_pass_where_the_dimension_is_less():
    rng = random.Random(0)
    for modulus in [2, 3, 4] * 4:
        start, move, end = (sympy.randMatrix(n, 2, -1, 1, prng=rng) for n in (1, 2, 1))
        rank = sympy.Matrix(2, 2, lambda i, j: (start * move ** (i + j) * end.T)[0]).rank()  # noqa: B023
        model = automaton(list(start), {"a": move.tolist()}, list(end))
        for x, y in product(product(range(modulus), repeat=2), repeat=2) if rank < 2 else ():
            assert_rejected(minimal([model, model], [], sequence([[1]], [x, y], modulus)), "are wrong")


def strike(rows, singles, inverse, columns, field=None):
    ring = read_ring(field or {}, plain_product)
    witness = {**independent(inverse, columns), "singles": singles}
    prove_independent(read_matrix(matrix(rows), ring, "rows"), witness, "the columns")


def test_single_rows():
    strike([[1, 1, 0], [2, 0, 0], [5, 5, 1]], [1, 0], [[1]], 1)
    for rows, singles in ([[1, 1], [1, 1]], [0, 1]), ([[1, 0], [1, 0]], [0, 1]), ([[1, 0], [0, 0]], [0, 0]):
        with pytest.raises(Rejected, match="exactly one entry"):
            strike(rows, singles, [], 0)
    with pytest.raises(Rejected, match="could not be told from 0"):
        strike([[HIDDEN_ZERO]], [0], [], 0, REDUCIBLE)
    with pytest.raises(Rejected, match="is wrong"):
        strike([[1, 0], [1, 0]], [0], [[1]], 1)


def test_three_states_and_a_later_letter():
    """s = 0, 0, 1, 0, 0, 0, so H reverses a column."""
    model = automaton([1, 0, 0], {"a": [[0] * 3] * 3, "b": [[0, 1, 0], [0, 0, 1], [0] * 3]}, [0, 0, 1])
    witness = sequence([[0, 1]], [[1, 0, 0], [0, 0, 0]])
    assert check(minimal([model, model], [], witness)).values["dimension"] == 3


def test_a_sequence_keeps_the_root_and_i():
    """The powers of √2 + i, modulo 7."""
    field = Formulas(imaginary=True, **ROOT_TWO)
    found = power_sequence(Process("a", field(1), [], field(1)), [field("theta + i")], 7, 4)
    assert found.equals(field([[1], ["theta + i"], ["1 + 2*theta*i"], ["6*theta + 5*i"]]))


def test_shared_transitions_are_not_left_out():
    assert_rejected(altered(SHARED, "claim.models.1.transitions", ...), "lacks the key")

"""How many values of a family's parameters give one process, where its models are identifiable."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from exactid.kernel.matrix import Matrix, ring_variables
from exactid.kernel.processes.identifiability import emission_of, prove_by_blocks
from exactid.kernel.processes.isolation import laws
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import read_index, read_list, read_matrix, read_object
from exactid.kernel.terms import ONE, PARAMETER_SHIFT, Terms, unpack
from exactid.kernel.theorem import require


def composed(row: Terms, width: int, values: Sequence[Matrix]) -> Matrix:
    """A row of polynomials, with these values for the parameters."""
    ring = values[0].ring
    total = Matrix.constant(ring, 0, 1, width)
    for key, coefficient in row.items():
        term = Matrix(ring, width, [{key % (1 << PARAMETER_SHIFT): coefficient}])
        for value, power in zip(values, unpack(key, len(values))[2:], strict=True):
            for _ in range(power):
                term = term.times(value)
        total += term
    return total


def takes_value(law: Matrix, values: Sequence[Matrix], wanted: Matrix) -> bool:
    below = composed(law.divisor, 1, values).times(law.denominators[0])
    gap = composed(law.rows[0], law.width, values) - wanted.times(below)
    same = gap.is_zero() and below.is_nonzero()
    require(same or gap.is_nonzero() or below.is_zero(), "a law is neither the same nor different")
    return same


def count_values(process: Process, witness: Any) -> int:
    """At almost all values θ, the valid values with the same process, θ included, are so many.

    The rule `similarity` has only identities and numbers that are not 0, so it holds at almost all θ. Then
    the other values give relabellings, and no two relabellings are the same, as no two states emit alike.
    Each parameter is a fixed combination of the entries of one law. So a relabelling has just one candidate
    θ′, and either θ′ always gives that relabelling, or it almost never does. Constant emissions allow none.
    """
    ring, emission, move = process.ring, emission_of(process), process.moves[0]
    read_object(witness, "the count", "similarity readings")
    require(not ring.imaginary, "the field is not real")
    proof = read_object(witness["similarity"], "the proof", "rule minor", "transmat null")
    require(proof["rule"] == "similarity", "the proof's rule is not similarity")
    prove_by_blocks(process, proof)
    own, readings = laws(process.initial, [move], emission), []
    listed = read_list(witness["readings"], "the readings", len(ring.parameters))
    for variable, reading in zip(ring_variables(ring), listed, strict=True):
        place = read_index(read_object(reading, "a reading", "law weights")["law"], "a law", len(own))
        weights = read_matrix(reading["weights"], ring, "the weights", own[place].width, 1)
        require(is_constant(weights), "a reading's weights hold a parameter")
        require((own[place] @ weights).equals(variable), "a reading does not give its parameter")
        readings.append((place, weights))
    if is_constant(emission):
        return 1
    count = 0
    for order in permutations(range(process.size)):
        wanted = laws(process.initial.columns(order), [move.take(order).columns(order)], emission.take(order))
        values = [wanted[place] @ weights for place, weights in readings]
        count += all(takes_value(own[i], values, wanted[i]) for i in reversed(range(len(own))))
    return count


def is_constant(matrix: Matrix) -> bool:
    return matrix.divisor == ONE and not any(key >> PARAMETER_SHIFT for row in matrix.rows for key in row)

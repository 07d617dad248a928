"""How many states a hidden Markov model or a Mealy model needs to give some weights.

Each reason for a lower bound takes a minimal representation, and returns a number of states that every such
model has, or None if there is no such model. It uses that the model's α, T(a) and η are not negative.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations
from typing import Any

from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.dimension import minimal_form
from exactid.kernel.processes.ergodicity import MARKOV_TYPES, total_step
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.residues import hankel_block, read_words
from exactid.kernel.processes.subspace import prove_zero
from exactid.kernel.reading import read_index, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN, IMAGINARY, by_column
from exactid.kernel.theorem import Theorem, chosen, require


def by_dimension(process: Process, reason: Any) -> int:
    read_object(reason, "the reason", "rule")
    return process.size


def by_fooling_set(process: Process, reason: Any) -> int:
    """A path for uᵢvᵢ is in some state after uᵢ. Were it the same for i and j, uᵢvⱼ and uⱼvᵢ would occur."""
    read_object(reason, "the reason", "rule prefixes suffixes")
    prefixes = read_words(reason["prefixes"], "the prefixes", process)
    suffixes = read_words(reason["suffixes"], "the suffixes", process, len(prefixes))
    rows = list(map(by_column, hankel_block(process, prefixes, suffixes, Matrix.reduced).rows))
    require(all(process.ring.is_nonzero(row.get(i, {})) for i, row in enumerate(rows)), "a word has weight 0")
    pairs = combinations(range(len(rows)), 2)
    require(not any(j in rows[i] and i in rows[j] for i, j in pairs), "two pairs of words can share a state")
    return len(rows)


# A hidden Markov model with as many states as the dimension is similar to the minimal representation.
# There T(a) = D(a)·M, with D(a) diagonal. The next three reasons rule that out.


def by_null_vector(process: Process, reason: Any) -> int:
    """M·x = 0 would give T(a)·x = 0."""
    read_object(reason, "the reason", "rule vector")
    vector = read_matrix(reason["vector"], process.ring, "the vector", process.size, 1)
    require((total_step(process) @ vector).is_zero(), "the sum of the matrices does not annihilate x")
    require(any(image.is_nonzero() for image in process.images(vector)), "every matrix annihilates x")
    return process.size + 1


def emission_operators(process: Process, inverse: Any) -> list[Matrix]:
    """The N(a) = T(a)·M⁻¹, which would be the D(a) in another basis."""
    inverse = read_matrix(inverse, process.ring, "the inverse", process.size, process.size)
    identity = Matrix.identity(process.ring, process.size)
    require((total_step(process) @ inverse).equals(identity), "the inverse is wrong")
    return list(process.images(inverse))


def by_commutator(process: Process, reason: Any) -> int:
    """Diagonal matrices commute."""
    read_object(reason, "the reason", "rule inverse")
    pairs = combinations(emission_operators(process, reason["inverse"]), 2)
    require(any((a @ b - b @ a).is_nonzero() for a, b in pairs), "the emission operators commute")
    return process.size + 1


def by_negative_path(process: Process, reason: Any) -> int:
    """A real polynomial X in a real combination of the N(a) would be diagonal, and X² not negative.

    So α times any product of such squares and of the T(a), times η, would not be negative.
    """
    read_object(reason, "the reason", "rule inverse weights factors")
    operators, ring = emission_operators(process, reason["inverse"]), process.ring
    weights = read_real_numbers(reason["weights"], ring, len(operators))
    mixture = sum(map(Matrix.times, operators, weights), Matrix.constant(ring, 0, process.size, process.size))

    def times_polynomial(row: Matrix, coefficients: list[Matrix]) -> Matrix:
        return reduce(lambda total, c: total @ mixture + row.times(c), reversed(coefficients), row.times(0))

    row = process.initial
    for factor in read_list(reason["factors"], "the factors"):
        if type(factor) is int:
            row = process.after(row, read_index(factor, "a letter", len(operators)))
        else:
            coefficients = read_real_numbers(factor, ring)
            row = times_polynomial(times_polynomial(row, coefficients), coefficients)
    require((row @ process.final).sign() < 0, "the product is not negative")
    return process.size + 1


def read_real_numbers(data: Any, ring: Ring, count: int | None = None) -> list[Matrix]:
    row = read_matrix(data, ring, "a row of numbers", 1, count)
    require(not any(key & IMAGINARY for key in row.rows[0]), "a number is not real")
    return [row.entry(0, j) for j in range(row.width)]


def filtered(sequence: Sequence[Matrix], lower: Sequence[Matrix]) -> list[Matrix]:
    """Apply the polynomial zⁿ + Σ lower[j]·zʲ to a sequence, where z moves it one place."""
    terms, size = stack(sequence), len(lower)
    weights = beside([*lower, Matrix.constant(terms.ring, 1)])
    return [(weights @ terms.take(range(k, k + size + 1))).reduced() for k in range(len(sequence) - size)]


def stays_in_the_disc(lower: Sequence[Matrix]) -> bool:
    """Whether zⁿ + Σ lower[j]·zʲ is seen to have no root with |z| > 1."""
    slack = Matrix.constant(lower[0].ring, 1)
    if len(lower) == 2 and (lower[0].times(4) - lower[1] @ lower[1]).sign() >= 0:
        return (slack - lower[0]).sign() >= 0  # The roots are conjugate, and that is their product.
    return sum((c.times(-c.sign()) for c in lower), slack).sign() >= 0


def by_period(process: Process, reason: Any) -> int | None:
    """Let sₖ = scaleᵏ·p(x·uᵏ·y). Its shortest recurrence has ζ = e^{iφ} for a root, and none further out.

    In a model, leave out the states that play no part in s. The scaled T(u) then has spectral radius 1 and
    the eigenvalue ζ. By Perron and Frobenius, ζᵏ = 1 for some k up to the number of states. If ζ has an order
    N at all, 2cos φ has degree totient(N)/2, at most the field's; and N < 5·totient(N) at those degrees.
    """
    ring, one = process.ring, Matrix.constant(process.ring, 1)
    read_object(reason, "the reason", "rule words scale cosine factors")
    before, repeated, after = read_words(reason["words"], "the words", process, 3)
    (scale,), (cosine,) = (read_real_numbers(reason[key], ring, 1) for key in ("scale", "cosine"))
    require(scale.sign() > 0 < (one - cosine @ cosine).sign(), "the scale or the cosine is out of range")
    factors = [read_real_numbers(factor, ring) for factor in read_list(reason["factors"], "the factors")]
    require(all(factor and stays_in_the_disc(factor) for factor in factors), "a root may lie further out")
    row, sequence = reduce(process.after, before, process.initial), []
    for _ in range(sum(map(len, factors)) + process.size + 2):
        sequence.append(reduce(process.after, after, row) @ process.final)
        row = reduce(process.after, repeated, row).times(scale).reduced()
    # What is left obeys a recurrence as long as the dimension, so that many zeros go on for ever.
    sequence = reduce(filtered, factors, sequence)
    require(any(term.is_nonzero() for term in sequence), "the sequence has no part at the angle")
    require(all(map(Matrix.is_zero, filtered(sequence, [one, cosine.times(-2)]))), "the recurrence fails")
    earlier, later = one, cosine  # cos (k − 1)φ and cos kφ
    for order in range(1, 10 * ring.degree):
        if not (later - one).is_nonzero():
            return order
        earlier, later = later, ((cosine @ later).times(2) - earlier).reduced()
    return None


REASONS: dict[str, Callable[[Process, Any], int | None]] = {
    "dimension": by_dimension,
    "fooling-set": by_fooling_set,
    "period": by_period,
    "null-vector": by_null_vector,
    "commutator": by_commutator,
    "negative-path": by_negative_path,
}
ONLY_IF_STATES_EMIT = ("null-vector", "commutator", "negative-path")


def check_smallest_hmm(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """A second model, if there is one, is of the claim's `type` and gives the upper bound."""
    read_object(claim, "the claim", "kind models type lower")
    read_object(witness, "the witness", "reductions minor reason subspace")
    require(not ring.parameters, "the field has parameters")
    process, *found = read_processes(claim, ring, 2 if len(claim["models"]) > 1 else 1)
    kind, reason = claim["type"], witness["reason"]
    require(kind in MARKOV_TYPES, "the claim's type is not hmm or mealy")
    rule = reason.get("rule") if isinstance(reason, dict) else None
    prove = chosen(REASONS, rule, "the reason's rule")
    require(kind == "hmm" or rule not in ONLY_IF_STATES_EMIT, "this reason is for models whose states emit")
    reduced = minimal_form(process, witness)
    proved, values = prove(reduced, reason), {"dimension": reduced.size}
    if claim["lower"] is None:
        require(proved is None, "the reason leaves room for a finite model")
        statement = f"No model of type {kind}, with real entries and any number of states,"
    else:
        lower = read_index(claim["lower"], "the lower bound", COLUMN)
        require(proved is None or lower <= proved, "the reason gives a smaller bound")
        statement = f"No model of type {kind}, with real entries and fewer than {lower} states,"
    statement += " gives every word the same weight as model 1."
    if not found:
        require(witness["subspace"] is None, "a subspace needs a second model")
        return Theorem(statement, values)
    require(claim["models"][1]["type"] == kind, "model 2 is of another type")
    prove_zero(difference(process, found[0]), witness["subspace"])
    return Theorem(f"{statement} Model 2 does, with {found[0].size}.", values)

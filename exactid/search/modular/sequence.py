"""Show a large sparse process to be minimal by one sequence of numbers, as in Wiedemann's algorithm."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from flint import fmpz_mod_poly_ctx

from exactid.kernel import views
from exactid.kernel.processes.process import Process
from exactid.search.forms import move_terms
from exactid.search.modular.images import ModularProcess
from exactid.search.modular.places import Place
from exactid.search.modular.reconstruction import coordinates
from exactid.search.proposal import Witness

# Up to here the inverse of a minor is small and quick to check, and Lean can follow its words.
FEW_STATES = 200
# The checker takes two steps a state through the moves, so beyond this a dense inverse is the cheaper.
MAX_TERMS_PER_STATE = 24


def suits_a_sequence(process: Process, size: int) -> bool:
    return size > FEW_STATES and move_terms(process) <= MAX_TERMS_PER_STATE * size


def sequence_witness(modular: ModularProcess, size: int, depth: int) -> Witness | None:
    """The proof that the dimension is at least `size`, with `depth` random mixtures. None proves nothing."""
    process, group, monomials = modular.process, next(iter(modular)), modular.monomials
    if len(group) != len(monomials):
        return None
    prime, random = group[0].prime, Random(depth)
    mixtures = [[random.randrange(1, prime) for _ in process.alphabet] for _ in range(depth)]
    values = []
    for place in group:
        if (solved := solutions(power_sequence(modular, place, mixtures, 2 * size), prime)) is None:
            return None
        values.append(solved)
    table = coordinates(group, np.array(values, dtype=float), monomials).astype(np.int64)
    rows = (
        [(j, name, x) for name, row in zip(monomials, part.tolist(), strict=True) for j, x in enumerate(row)]
        for part in np.hsplit(table, 2)
    )
    found = views.from_terms(process.ring, size, rows)
    return {"modulus": prime, "point": group[0].images[2:], "mixtures": mixtures, "solutions": found}


def sums(places: Any, terms: Any, size: int, prime: int) -> Any:
    """The sum of the terms at each place, modulo the prime."""
    return np.bincount(places, terms % prime, size).astype(np.int64) % prime


def power_sequence(
    modular: ModularProcess, place: Place, mixtures: Sequence[Sequence[int]], count: int
) -> list[int]:
    """The checker's sequence at one place."""
    process, prime, size = modular.process, place.prime, modular.process.size
    moves = modular.steps[: len(process.moves)]
    sources, targets = np.concatenate([m.rows for m in moves]), np.concatenate([m.columns for m in moves])
    terms = np.concatenate([move.terms(place) for move in moves])
    steps = []
    for weights in map(np.array, mixtures):
        if process.emission:
            emission = modular.steps[-1]
            emitted = emission.terms(place) * weights[emission.columns]
            shares = sums(emission.rows, emitted, size, prime)[sources]
        else:
            shares = np.repeat(weights, [len(move.rows) for move in moves])
        steps.append(terms * shares % prime)
    row, final = (end.dense(place).ravel().astype(np.int64) for end in (modular.initial, modular.final))
    sequence = []
    for _ in range(count):
        sequence.append(int(row @ final) % prime)
        moved = np.zeros_like(row)
        for step in steps:
            moved = sums(targets, (row + moved)[sources] * step, size, prime)
        row = moved
    return sequence


def solutions(sequence: list[int], prime: int) -> list[int] | None:
    """The checker's x and y, end to end, if the sequence has no recurrence shorter than half its length.

    Write Σ s(k)/zᵏ⁺¹ as g/f in lowest terms. Then x is the inverse of g modulo f, and y is zⁿ − f.
    """
    ring, size = fmpz_mod_poly_ctx(prime), len(sequence) // 2
    below = ring.minpoly(sequence)
    if below.degree() != size:
        return None
    common, x, _ = (below * ring([*reversed(sequence)])).right_shift(2 * size).xgcd(below)
    if not common.is_one():
        return None
    return [int(x[j]) for j in range(size)] + [int(-below[j]) for j in range(size)]

"""Finitely many rows whose cone holds the start and its own images. They are the states of a Mealy model."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.order import word_matrix
from exactid.kernel.processes.process import Process
from exactid.search.floats import dense
from exactid.search.realisation.mixtures import mixture

MAX_RAYS = 2000  # while only equal rows are merged
MAX_VERTICES = 60  # while each row is also tried as a mixture of the others
MAX_BITS = 400
MAX_WORDS = 20
OUTWARD = (Fraction(0), Fraction(1, 100), Fraction(1, 10_000))


def closed_cone(process: Process, field: Field, seeds: list[Matrix], mixing: bool) -> Process | None:
    """Add each image that is new, or with `mixing` outside the cone, until none is."""
    rays: list[Matrix] = []
    guides: list[object] = []
    known: dict[object, int] = {}
    longest = MAX_BITS + 4 * max(d.bit_length() for m in process.moves for d in m.denominators)

    def weights(row: Matrix) -> dict[int, object] | None:
        """The row as a combination of the rays, one of which may be new."""
        total = field.scalar(row @ process.final)
        if total.imag or total <= 0:
            return {} if row.is_zero() else None
        ray = row.times(field.matrix([[1 / total]])).reduced()
        key = (ray.denominators[0], frozenset(ray.rows[0].items()))
        if key not in known:
            guide = dense(ray, field)[0] if mixing else None
            if mixing and rays and (found := mixture(field, rays, np.array(guides), row, guide)):
                return dict(field.entries(found)[0])
            if len(rays) == (MAX_VERTICES if mixing else MAX_RAYS) or key[0].bit_length() > longest:
                return None
            known[key] = len(rays)
            rays.append(ray)
            guides.append(guide)
        return {known[key]: total}

    *seeded, start = map(weights, [*seeds, process.initial])
    if start is None or None in seeded:
        return None
    moves: list[list[dict[int, object]]] = [[] for _ in process.alphabet]
    for ray in rays:
        for letter, rows in enumerate(moves):
            if (image := weights(process.after(ray, letter))) is None:
                return None
            rows.append(image)
    start_row, *steps = (field.sparse(rows, len(rays)) for rows in [[start], *moves])  # type: ignore[arg-type]
    return Process(process.alphabet, start_row, steps, Matrix.constant(field.ring, 1, len(rays)))


def limit_rows(process: Process, field: Field) -> list[list[Fraction]]:
    """About where repeating a short word takes the state: these are the corners that no word reaches."""
    letters, final = range(len(process.alphabet)), dense(process.final, field)[:, 0]
    words = [*product(letters), *(pair for pair in product(letters, repeat=2) if pair[0] != pair[1])]
    limits = []
    for word in words[:MAX_WORDS]:
        values, vectors = np.linalg.eig(dense(word_matrix(process, word), field).T)
        row = vectors[:, np.argmax(values.real)].real
        if values.real.max() > 0 and abs(row @ final) > 1e-12:
            limits.append([Fraction(x).limit_denominator(10**7) for x in row / (row @ final)])
    return limits


def invariant_polytopes(process: Process, field: Field) -> Iterator[Process]:
    """For a minimal process."""
    if found := closed_cone(process, field, [], mixing=False):
        yield found
        return
    if process.size > MAX_VERTICES // 4:
        return
    limits = limit_rows(process, field)
    centre = [sum(column, Fraction(0)) / len(limits) for column in zip(*limits, strict=True)]
    for push in OUTWARD:
        seeds = [[x + push * (x - c) for x, c in zip(row, centre, strict=True)] for row in limits]
        if found := closed_cone(process, field, [field.matrix([row]) for row in seeds], mixing=True):
            yield found
            return

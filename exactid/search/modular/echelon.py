"""Linear algebra modulo a 21-bit prime, in float64 so that BLAS does the work.

Residues are kept between −p/2 and p/2. A product of two is below 2⁴⁰, so a sum of `MAX_INNER` is exact.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

MAX_INNER = 8000
# Up to this many rows, eliminating one at a time beats splitting them in halves.
SMALL_BLOCK = 16


def balanced(values: Floats, prime: int) -> Floats:
    quotients = values * (1 / prime)
    np.rint(quotients, out=quotients)
    quotients *= -prime
    quotients += values
    return quotients


def occupied(weights: Floats) -> Indices | slice:
    """The rows that are not 0, or all rows if leaving out the others would save little."""
    if len(weights) <= SMALL_BLOCK:
        return slice(None)
    places = np.nonzero(weights.any(axis=1))[0]
    return places if 2 * len(places) < len(weights) else slice(None)


class Echelon:
    """A row space, held in reduced echelon form with its rows in the order in which they came."""

    def __init__(self, width: int, prime: int) -> None:
        self.prime = prime
        self.rows: Floats = np.zeros((0, width))
        self.pivots: list[int] = []

    def extend(self, rows: Floats) -> list[int]:
        """Add rows to the space. Returns the place of each that is independent of all before it."""
        if len(self.pivots) == rows.shape[1]:
            return []
        if self.pivots:
            weights = rows[:, self.pivots]
            used = occupied(weights.T)
            rows = balanced(rows - weights[:, used] @ self.rows[used], self.prime)
        live = np.nonzero(rows.any(axis=1))[0]
        if not len(live):
            return []
        block = Echelon(rows.shape[1], self.prime)
        kept = block._fill(rows[live])
        if self.pivots:
            weights = self.rows[:, block.pivots]
            used = occupied(weights)
            self.rows = np.concatenate([self.rows, block.rows])
            older = self.rows[: len(weights)]
            older[used] = balanced(older[used] - weights[used] @ block.rows, self.prime)
        else:
            self.rows = block.rows
        self.pivots += block.pivots
        places: list[int] = live[kept].tolist()
        return places

    def sorted_rows(self) -> Floats:
        """In the order of their pivots."""
        return self.rows[np.argsort(self.pivots)]

    def _fill(self, rows: Floats) -> list[int]:
        if len(rows) > SMALL_BLOCK:
            half = len(rows) // 2
            return self.extend(rows[:half]) + [half + place for place in self.extend(rows[half:])]
        kept = []
        for place in range(len(rows)):
            support = rows[place].nonzero()[0]
            if len(support):
                pivot = int(support[0])
                row = balanced(rows[place] * pow(int(rows[place, pivot]), -1, self.prime), self.prime)
                rows = balanced(rows - rows[:, pivot, None] * row, self.prime)
                rows[place] = row
                kept.append(place)
                self.pivots.append(pivot)
        self.rows = rows[kept]
        return kept


def independent(rows: Floats, prime: int) -> list[int]:
    """The place of each row that is independent of all before it."""
    return Echelon(rows.shape[1], prime).extend(rows)

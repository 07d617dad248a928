"""The witness of the rule `blocks` that holds for every model within the rounding."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from exactid.fields.field import Field
from exactid.kernel.processes.robust import step_balls
from exactid.kernel.processes.rounding import Ball, Rounding
from exactid.search.floats import floats
from exactid.search.modular.echelon import Floats
from exactid.search.proposal import Witness
from exactid.search.witnesses.anchors import anchor_witness
from exactid.search.witnesses.margins import MAX_INVERTED, dyadic, left_inverse, rank_witness
from exactid.search.witnesses.noise import FLOAT_NOISE

MAX_PIVOTS = 8


def block_witnesses(rounding: Rounding, field: Field) -> Iterator[Witness]:
    size = rounding.process.size
    if size > MAX_INVERTED:
        return
    with np.errstate(all="ignore"):
        blocks, apart = (
            Separation(rounding, field).blocks() if rounding.process.emission else ([0] * size, {})
        )
    if len(set(blocks)) == size:
        yield {"rule": "similarity", "rank": rank_witness(rounding, field), **apart}
    elif anchored := anchor_witness(field, blocks, rounding.parts[0], step_balls(rounding)):
        yield {"rule": "blocks", "rank": rank_witness(rounding, field), **apart, **anchored}


class Separation:
    """Which states of an HMM no twin can mix, whatever the rounding did."""

    def __init__(self, rounding: Rounding, field: Field) -> None:
        self.field, self.size = field, rounding.process.size
        self.move, self.emission = self._arrays(rounding.parts[1]), self._arrays(rounding.parts[-1])

    def _arrays(self, ball: Ball) -> tuple[Floats, Floats]:
        return floats(ball.middle, self.field).toarray(), floats(ball.radius, self.field).toarray()

    def _independent(self, table: tuple[Floats, Floats], rows: list[int]) -> Floats | None:
        return left_inverse(table[0][rows].T, table[1][rows].T)

    def blocks(self) -> tuple[list[int], Witness]:
        values, noise = self.emission
        noise = noise + FLOAT_NOISE * values
        alike = np.array(
            [(abs(values - row) <= noise + own).all(axis=1) for row, own in zip(values, noise, strict=True)]
        )
        if (inverse := left_inverse(*self.move)) is not None:
            apart: Witness = {"transmat": dyadic(self.field, inverse)}
        elif found := self._around_null_vector():
            line, apart = found
            alike[np.ix_(line, line)] = True
        else:
            return [0] * self.size, {}
        blocks = connected_components(alike)[1].tolist()
        if len(pivots := apart.get("pivots", ())) == 2:
            outside = [k for k, block in enumerate(blocks) if block != blocks[pivots[0]]]
            apart["triples"] = [apart["triples"][k] for k in outside]
        return blocks, apart

    def _around_null_vector(self) -> tuple[list[int], Witness] | None:
        """The states that may emit on its line, and the proof for the others."""
        states = range(self.size)
        weights = abs(np.linalg.svd(self.move[0])[0][:, -1])
        inverses = {}
        for i in np.argsort(-weights)[:MAX_PIVOTS].tolist():
            if (inverse := self._independent(self.move, [j for j in states if j != i])) is not None:
                inverses[i] = dyadic(self.field, inverse)

        def witness(pivots: tuple[int, ...], triples: object) -> Witness:
            return {"pivots": pivots, "others": [inverses[i] for i in pivots], "triples": triples}

        for pivots in combinations(inverses, 3):
            if (inverse := self._independent(self.emission, list(pivots))) is not None:
                return [], witness(pivots, [dyadic(self.field, inverse)])
        for pair in combinations(inverses, 2):
            if self._independent(self.emission, list(pair)) is not None:
                found = {k: self._independent(self.emission, [*pair, k]) for k in states if k not in pair}
                off = {k: dyadic(self.field, inverse) for k, inverse in found.items() if inverse is not None}
                return [k for k in states if k not in off], witness(pair, off)
        return None

"""The witness of the rule `blocks` that holds for every model within the rounding."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from exactid.fields.field import Field
from exactid.kernel.processes.robust import step_balls
from exactid.kernel.processes.rounding import Rounding
from exactid.search.floats import dense
from exactid.search.modular.echelon import Floats
from exactid.search.proposal import Witness
from exactid.search.witnesses.anchors import anchor_witness
from exactid.search.witnesses.margins import MAX_INVERTED, independence, rank_witness
from exactid.search.witnesses.noise import FLOAT_NOISE

MAX_PIVOTS = 8

Table = tuple[Floats, Floats]  # the values, and their noise


def block_witnesses(rounding: Rounding, field: Field) -> Iterator[Witness]:
    size = rounding.process.size
    if size > MAX_INVERTED:
        return
    blocks, apart = rounded_blocks(rounding, field) if rounding.process.emission else ([0] * size, {})
    if len(set(blocks)) == size:
        yield {"rule": "similarity", "rank": rank_witness(rounding, field), **apart}
    elif anchored := anchor_witness(field, blocks, rounding.parts[0], step_balls(rounding)):
        yield {"rule": "blocks", "rank": rank_witness(rounding, field), **apart, **anchored}


@np.errstate(all="ignore")
def rounded_blocks(rounding: Rounding, field: Field) -> tuple[list[int], Witness]:
    """Blocks of an HMM's states that no twin can mix, whatever the rounding did, and the proof."""
    balls = rounding.parts[1], rounding.parts[-1]
    move, emission = ((dense(ball.middle, field), dense(ball.radius, field)) for ball in balls)
    values, noise = emission[0], emission[1] + FLOAT_NOISE * emission[0]
    states = list(range(len(values)))
    alike = np.array([(abs(values - values[i]) <= noise + noise[i]).all(axis=1) for i in states])
    if inverse := independence(field, move[0].T, move[1].T, states):
        apart: Witness = {"transmat": inverse}
    elif found := around_null_vector(field, move, emission):
        line, apart = found
        alike[np.ix_(line, line)] = True
    else:
        return [0] * len(states), {}
    blocks = connected_components(alike)[1].tolist()
    if len(pivots := apart.get("pivots", ())) == 2:
        apart["triples"] = [apart["triples"][k] for k in states if blocks[k] != blocks[pivots[0]]]
    return blocks, apart


def around_null_vector(field: Field, move: Table, emission: Table) -> tuple[list[int], Witness] | None:
    """The states that may emit on its line, and the proof for the others."""
    states, of_emissions = range(len(move[0])), partial(independence, field, *emission)
    heaviest = np.argsort(-abs(np.linalg.svd(move[0])[0][:, -1]))[:MAX_PIVOTS].tolist()
    inverses = {i: x for i in heaviest if (x := independence(field, *move, [j for j in states if j != i]))}

    def witness(pivots: tuple[int, ...], triples: object) -> Witness:
        return {"pivots": pivots, "others": [inverses[i] for i in pivots], "triples": triples}

    for pivots in combinations(inverses, 3):
        if inverse := of_emissions(list(pivots)):
            return [], witness(pivots, [inverse])
    for pair in combinations(inverses, 2):
        if of_emissions(list(pair)):
            off = {k: x for k in states if k not in pair and (x := of_emissions([*pair, k]))}
            return [k for k in states if k not in off], witness(pair, off)
    return None

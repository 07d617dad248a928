"""The last step to identifiability: a change of basis that keeps blocks of states apart is a permutation.

Let a twin be the model in the basis S, with U = S⁻¹, and let S be 0 between different blocks. Call a row x
safe if x·S ≥ 0. The start is safe, and so is a state that is a block by itself. If x is safe, then so are its
part in any block, and x·T(a), since the twin's U·T(a)·S has no negative entry. So are limits of safe rows.
A state is anchored if its unit row is safe, which says that its row of S has no negative entry.

The same holds backwards, for the columns y with U·y ≥ 0, from the final vector. If every state is anchored
both ways then S ≥ 0, U ≥ 0 and S·1 = 1, which only a permutation does.

The matrices are balls, so that one check serves an exact model and all those within a rounding.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.rounding import Ball
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.terms import by_column
from exactid.kernel.theorem import require


def possible(rows: Ball) -> set[int]:
    """The columns in which an entry may not be 0."""
    return {column for row in rows.largest().rows for column in by_column(row)}


class SafeRows:
    """The safe rows of one direction. A step [s, a] keeps the block of state s, and then applies T(a)."""

    def __init__(self, blocks: Sequence[int], start: Ball, moves: Sequence[Ball]) -> None:
        self.blocks, self.start, self.moves = blocks, start, moves
        self.identity = Matrix.identity(start.middle.ring, len(blocks))

    def part(self, rows: Ball, state: int) -> Ball:
        kept = [{i: 1} if block == self.blocks[state] else {} for i, block in enumerate(self.blocks)]
        return rows @ Ball(Matrix(self.identity.ring, len(kept), kept))

    def along(self, rows: Ball, steps: Any, state: int) -> Ball:
        """The rows after the steps, in the block of the state."""
        for step in read_list(steps, "the steps"):
            within, letter = read_list(step, "a step", 2)
            rows = self.part(rows, read_index(within, "a step's state", len(self.blocks)))
            rows = rows @ self.moves[read_index(letter, "a step's letter", len(self.moves))]
        return self.part(rows, state)

    def support(self, route: Any, state: int, anchored: set[int]) -> set[int]:
        """Of the safe row at the end of a route, which is positive at the state."""
        row = self.start
        if read_object(route, "a route", "from steps")["from"] is not None:
            source = read_index(route["from"], "a route's source", len(self.blocks))
            require(source in anchored, "a route starts from a state that is not anchored")
            row = Ball(self.identity.take([source]))
        row = self.along(row, route["steps"], state)
        require(state in row.positive()[0], "a route misses its state")
        return possible(row)

    def prove_anchored(self, witness: Any) -> bool:
        """Every state is anchored. Returns whether that assumed U ≥ 0, as an anchor of several routes does.

        A safe row is then a mixture of those rows of U that lie within its support, and each anchored state
        is a row of U. So only one row of U is positive at the state and otherwise only at anchored ones.
        It lies within every route's support, and so is the state itself.
        """
        size, assumes = len(self.blocks), False
        anchored = {i for i, block in enumerate(self.blocks) if self.blocks.count(block) == 1}
        for anchor in read_list(witness, "the anchors"):
            read_object(anchor, "an anchor", "state routes", "limit")
            state = read_index(anchor["state"], "an anchor's state", size)
            supports = [self.support(r, state, anchored) for r in read_list(anchor["routes"], "the routes")]
            require(supports, "an anchor has no route")
            anchored.add(state)
            if "limit" in anchor:
                self.prove_limit(state, set.union(*supports), anchor["limit"])
            else:
                require(set.intersection(*supports) == {state}, "an anchor does not single out its state")
                require(set.union(*supports) <= anchored, "a route ends in a state that is not anchored")
                assumes |= len(supports) > 1
        require(len(anchored) == size, "a state has no anchor")
        return assumes

    def prove_limit(self, state: int, support: set[int], limit: Any) -> None:
        """The direction of x·Wᵗ tends to the state, for the matrix W of a loop and x with this support.

        W takes the state to λ > 0 times itself, and the other states, which have weights h > 0, only to it
        and to each other. Divide x·Wᵗ by λᵗ. Its entry at the state is positive and never falls. Its
        weighted sum m over the others never rises, since W·h ≤ λ·h. Each of the others makes that strict or
        moves to the state. So if m does not tend to 0, the entry at the state grows without bound.
        """
        read_object(limit, "a limit", "loop others weights")
        others = read_indices(limit["others"], "the other states", len(self.blocks))
        require(len({state, *others}) == 1 + len(others), "a limit names a state twice")
        weights = Ball(read_matrix(limit["weights"], self.identity.ring, "the weights", len(others), 1))
        require(all(weights.positive()), "a weight is not positive")
        own, rest = (self.along(Ball(self.identity.take(s)), limit["loop"], state) for s in ([state], others))
        require(possible(own) == own.positive()[0] == {state}, "the loop does not keep the state")
        require(support | possible(rest) <= {state, *others}, "the loop leaves the limit's states")
        rate, gain = (rows.arranged(partial(Matrix.columns, columns=[state])) for rows in (own, rest))
        slack = weights @ rate + -(rest.arranged(partial(Matrix.columns, columns=others)) @ weights)
        require((slack.middle - slack.radius).negative_entry() is None, "another state outgrows the anchor")
        require(all((slack + gain).positive()), "another state keeps up with the anchor")


def prove_permutation(blocks: Sequence[int], start: Ball, moves: Sequence[Ball], witness: Any) -> None:
    forward = SafeRows(blocks, start, moves).prove_anchored(witness["forward"])
    final = Ball(Matrix.constant(start.middle.ring, 1, 1, len(blocks)))
    turned = [move.arranged(Matrix.transposed) for move in moves]
    backward = SafeRows(blocks, final, turned).prove_anchored(witness["backward"])
    require(not (forward and backward), "each direction assumes the other")

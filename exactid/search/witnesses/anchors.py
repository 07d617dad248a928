"""Anchors for the states of each block: by following supports, and then as limits of loops."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from exactid.fields.field import Field
from exactid.fields.linear import solve
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.anchors import SafeRows
from exactid.kernel.processes.ergodicity import reached
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.rounding import Ball
from exactid.kernel.theorem import Rejected
from exactid.kernel.views import supports
from exactid.search.proposal import Witness

Steps = tuple[tuple[int, int], ...]
States = frozenset[int]

# Both the supports and the loops are exponentially many at worst.
MAX_SUPPORT_WORK = 1_000_000
MAX_PATHS = 2000
MAX_LOOPS = 24
MAX_LOOP_SUPPORT = 4
MAX_VISITS = 6
SUPPORTS_A_LOOP = 3


def anchor_witness(field: Field, blocks: Sequence[int], start: Ball, moves: Sequence[Ball]) -> Witness | None:
    """The keys `blocks`, `forward` and `backward`, if every state is anchored both ways."""
    final = Ball(Matrix.constant(field.ring, 1, 1, len(blocks)))
    forward = AnchorSearch(field, SafeRows(blocks, start, moves))
    backward = AnchorSearch(field, SafeRows(blocks, final, [m.arranged(Matrix.transposed) for m in moves]))
    unfinished = [search for search in (forward, backward) if not search.anchor_all()]
    if len(unfinished) == 2 or not all(search.anchor_the_rest() for search in unfinished):
        return None
    return {"blocks": list(blocks), "forward": forward.found, "backward": backward.found}


def exact_anchor_witness(field: Field, blocks: Sequence[int], process: Process) -> Witness | None:
    return anchor_witness(field, blocks, Ball(process.initial), list(map(Ball, process.by_letters().moves)))


class AnchorSearch:
    def __init__(self, field: Field, safe: SafeRows) -> None:
        self.field, self.safe, self.size = field, safe, len(safe.blocks)
        self.graphs = [supports(move.largest()) for move in safe.moves]
        sizes = Counter(safe.blocks)
        self.anchored = {i for i, block in enumerate(safe.blocks) if sizes[block] == 1}
        self.found: list[Witness] = []
        self.routes: dict[States, Witness] = {}
        self.queue: deque[States] = deque()
        self.work = 0

    def anchor_all(self) -> bool:
        for state in self.anchored:
            self._reach(frozenset([state]), state, ())
        for part in self._parts(supports(self.safe.start.largest())[0]):
            self._reach(part, None, ())
        self._spread()
        for state in range(self.size):
            if state not in self.anchored and (anchor := self._limit(state)):
                self._anchor(anchor)
                self._spread()
        return len(self.anchored) == self.size

    def anchor_the_rest(self) -> bool:
        """Once the other direction is anchored, routes whose supports meet in one state anchor it."""
        while anchor := next(self._meetings(), None):
            self._anchor(anchor)
            self._spread()
        return len(self.anchored) == self.size

    def _meetings(self) -> Iterator[Witness]:
        common: dict[int, tuple[States, list[Witness]]] = {}
        for states, route in self.routes.items():
            if len(new := states - self.anchored) == 1:
                shared, routes = common.get(state := min(new), (states, []))
                if not routes or not shared <= states:
                    common[state] = shared & states, [*routes, route]
                    if shared & states == new:
                        yield {"state": state, "routes": [*routes, route]}

    def _parts(self, states: set[int]) -> list[States]:
        parts: dict[int, list[int]] = {}
        for state in states:
            parts.setdefault(self.safe.blocks[state], []).append(state)
        return list(map(frozenset, parts.values()))

    def _images(self, states: States) -> Iterator[tuple[tuple[int, int], States]]:
        for letter, graph in enumerate(self.graphs):
            image = set().union(*(graph[state] for state in states))
            self.work += len(states) + len(image) + 1
            yield from (((min(states), letter), part) for part in self._parts(image))

    def _anchor(self, anchor: Witness) -> None:
        alone = frozenset([anchor["state"]])
        self.found.append(anchor)
        self.anchored |= alone
        self.routes[alone] = {"from": anchor["state"], "steps": ()}
        self.queue.appendleft(alone)

    def _reach(self, states: States, source: int | None, steps: Steps) -> None:
        if states in self.routes:
            return
        route = {"from": source, "steps": steps}
        if len(states) == 1 and not states <= self.anchored:
            self._anchor({"state": min(states), "routes": [route]})
        else:
            self.routes[states] = route
            self.queue.append(states)

    def _spread(self) -> None:
        self.work = 0
        while self.queue and len(self.anchored) < self.size and self.work < MAX_SUPPORT_WORK:
            route = self.routes[states := self.queue.popleft()]
            for step, part in self._images(states):
                self._reach(part, route["from"], (*route["steps"], step))

    def _loops(self, state: int) -> Iterator[Steps]:
        """Those that take the state to itself alone, shortest first."""
        paths: list[tuple[States, Steps]] = [(frozenset([state]), ())]
        visits: Counter[States] = Counter()
        for states, steps in islice(paths, MAX_PATHS):
            for step, part in self._images(states):
                if part == {state}:
                    yield (*steps, step)
                elif len(part) <= MAX_LOOP_SUPPORT and visits[part] < MAX_VISITS:
                    visits[part] += 1
                    paths.append((part, (*steps, step)))

    def _limit(self, state: int) -> Witness | None:
        safe, starts = self.safe, sorted((s for s in self.routes if state in s), key=len)[:SUPPORTS_A_LOOP]
        for loop in islice(self._loops(state), MAX_LOOPS):
            matrix = safe.along(Ball(safe.identity), loop, state).middle
            for start in starts:
                others = sorted(reached(start, supports(matrix), set()) - {state})
                ones = Matrix.constant(self.field.ring, 1, len(others))
                lead = safe.identity.times(matrix.entry(state, state)) - matrix
                limit: Witness = {"loop": loop, "others": others}
                limit["weights"] = solve(self.field, lead.take(others).columns(others), ones) or ones
                with suppress(Rejected):
                    safe.prove_limit(state, set(start), limit)
                    return {"state": state, "routes": [self.routes[start]], "limit": limit}
        return None

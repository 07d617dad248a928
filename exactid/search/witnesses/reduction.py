"""Reduce a process to a minimal one, by restricting it to invariant subspaces.

The span of the vectors initial·T(w) and that of the vectors T(w)·final, in either order, leave a minimal
process. Their echelon bases keep most states as they were, and so keep the entries small, provided that the
side with the shorter entries goes first. Cheaper reductions come before them: dropping unreachable states,
lumping, and the graded spans, which leave one transition matrix. Those go from the left first, since on
chains the other order gives far longer entries.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, zip_longest

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.conditions import mirrored
from exactid.kernel.processes.dimension import restricted
from exactid.kernel.processes.process import Process
from exactid.kernel.theorem import Rejected
from exactid.search.forms import states_emit
from exactid.search.modular.images import ModularProcess
from exactid.search.modular.minors import WordBasis, first_places, minor_witness, spanning
from exactid.search.modular.places import MAX_PRIMES_TRIED, Place
from exactid.search.modular.span import Span
from exactid.search.proposal import Witness, Word
from exactid.search.structure.lumping import Lumping, is_worth_lumping
from exactid.search.structure.support import reachable_states
from exactid.search.witnesses.subspaces import SubspaceRecovery

# The spans are dense, and so is the Hankel minor, which the kernel holds in dictionaries.
MAX_STATES = 5000
MAX_DIMENSION = 2000
LEFT, RIGHT = True, False


class Reducer:
    """Finds the next restriction of one process, or shows it to be minimal. It keeps the spans it has met."""

    def __init__(self, process: Process, field: Field) -> None:
        self.process, self.field = process, field
        self._spans: dict[tuple[Place, bool], WordBasis] = {}

    @cached_property
    def modular(self) -> ModularProcess:
        if self.process.size > MAX_STATES:
            raise InputError(
                f"{self.process.size:,} states are left after lumping; the limit is {MAX_STATES:,}"
            )
        return ModularProcess(self.process)

    @cached_property
    def place(self) -> Place:
        return next(first_places(self.modular))

    def words(self, left: bool) -> list[Word]:
        return self._span(self.place, left).words

    def _span(self, place: Place, left: bool) -> WordBasis:
        if (place, left) not in self._spans:
            self._spans[place, left] = spanning(self.modular, place, left)
        return self._spans[place, left]

    def reduction(self, sides: Iterable[bool], graded: bool) -> tuple[Witness, Process] | None:
        """The restriction to a proper span, on the side that needs the fewest primes."""
        rounds = zip_longest(*(self._attempts(left, graded) for left in sides))
        return first_restriction(self.process, chain.from_iterable(rounds))

    def _attempts(self, left: bool, graded: bool) -> Iterator[Witness | None]:
        """What each further prime gives. It ends at once if the span is the whole space."""
        size = self.process.size
        if len(self.words(left)) == size or (graded and not states_emit(self.process)):
            return
        modular = ModularProcess(left_as_right(self.process, graded)) if left else self.modular
        recovery = SubspaceRecovery(modular, self.field)
        for group in islice(modular, MAX_PRIMES_TRIED):
            span = Span(modular.at(group[0]), graded).grow()
            if sum(map(len, span.words)) == size:
                return
            if step := recovery.witness(group, span):
                if left:
                    step["basis"] = step["basis"].take(range(size)).transposed().reduced()
                    step["dual"] = step["dual"].transposed().take(range(size))
                step["left"] = left
            yield step
        raise RuntimeError("the kernel accepted none of the search's subspaces")

    def minor(self) -> Witness:
        """For a process that is minimal."""
        if (size := self.process.size) > MAX_DIMENSION:
            raise InputError(f"the dimension is about {size:,}; the limit for a proof is {MAX_DIMENSION:,}")
        for place in first_places(self.modular):
            with suppress(Rejected):
                left, right = self._span(place, LEFT), self._span(place, RIGHT)
                if found := minor_witness(self.modular, place, left, right):
                    return found
        raise RuntimeError("no prime showed the reduced process to be minimal")


def first_restriction(process: Process, steps: Iterable[Witness | None]) -> tuple[Witness, Process] | None:
    """The first step that the kernel accepts, and the smaller process that it leaves."""
    for step in filter(None, steps):
        with suppress(Rejected):
            return step, restricted(process, step)
    return None


def left_as_right(process: Process, graded: bool) -> Process:
    """A process whose span on the right is the given one's on the left.

    A graded span applies M before anything else, so one more state, which M takes to the initial vector,
    starts it off. No vector of the span touches that state.
    """
    ring, size = process.ring, process.size
    if not graded or process.emission is None:
        return mirrored(process.by_letters())
    move = stack([process.moves[0], process.initial]).padded(0, 1).transposed()
    source = Matrix.identity(ring, size + 1).columns([size])
    emission = process.emission.take([*range(size), 0])
    return Process(process.alphabet, Matrix.constant(ring, 0, 1, size + 1), [move], source, emission)


def trimming(process: Process) -> Witness | None:
    states = sorted(reachable_states(process))
    if len(states) == process.size:
        return None
    basis = Matrix.identity(process.ring, process.size).take(states)
    return {"left": True, "graded": states_emit(process), "basis": basis, "dual": basis.transposed()}


def merging(process: Process) -> Witness | None:
    if not process.size or not is_worth_lumping(process):
        return None
    lumping = Lumping(process)
    return {"left": False, **lumping.subspace()} if len(lumping.representatives) < process.size else None


def reduce_to_minimal(process: Process, field: Field) -> tuple[Process, Witness]:
    """A minimal process with the same weights, and the witness from which the kernel derives it."""
    steps = []
    for propose in trimming, merging:
        if found := first_restriction(process, [propose(process)]):
            steps.append(found[0])
            process = found[1]
    reducer = Reducer(process, field)
    for sides, graded in ([LEFT], True), ([RIGHT], True), ([LEFT, RIGHT], False):
        while found := reducer.reduction(sides, graded):
            steps.append(found[0])
            sides.remove(found[0]["left"])
            reducer = Reducer(found[1], field)
    return reducer.process, {"reductions": steps, "minor": reducer.minor()}

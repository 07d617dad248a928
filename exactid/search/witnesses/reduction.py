"""Reduce a process to a minimal one, by restricting it to invariant subspaces.

The span of the vectors initial·T(w) and that of the vectors T(w)·final, in either order, leave a minimal
process. Their echelon bases keep most states as they were, and so keep the entries small, provided that the
side with the shorter entries goes first. Cheaper reductions come before them: dropping unreachable states,
lumping, and the graded spans, which leave one transition matrix. Those go from the left first, since on
chains the other order gives far longer entries.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, zip_longest

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.conditions import mirrored
from exactid.kernel.processes.dimension import restricted
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.sequence import sparsest
from exactid.kernel.theorem import Rejected
from exactid.search.forms import states_emit
from exactid.search.modular.images import ModularProcess
from exactid.search.modular.minors import WordBasis, minor_witness, residue_at, spanning
from exactid.search.modular.places import Place
from exactid.search.modular.sequence import sequence_witness, suits_a_sequence
from exactid.search.modular.span import Span
from exactid.search.proposal import Witness, Word
from exactid.search.structure.dependence import without_dependent_states
from exactid.search.structure.lumping import Lumping, is_worth_lumping
from exactid.search.structure.support import reachable_states
from exactid.search.witnesses.subspaces import SubspaceRecovery

# The spans are dense, and so is the Hankel minor, which the kernel holds in dictionaries.
MAX_STATES = 5000
MAX_DIMENSION = 2000
LEFT, RIGHT = True, False


class Reducer:
    """Finds the next restriction of one process, or shows it to be minimal. It keeps the spans it has met."""

    def __init__(self, process: Process, field: Field, earlier: Sequence[Process] = ()) -> None:
        """The `earlier` forms are those that were reduced to this one."""
        self.process, self.field, self.sparsest = process, field, sparsest([*earlier, process])
        self._spans: dict[tuple[Place, bool], WordBasis] = {}

    @cached_property
    def modular(self) -> ModularProcess:
        if (size := self.process.size) > MAX_STATES:
            raise InputError(f"{size:,} states are left after lumping; the limit is {MAX_STATES:,}")
        return ModularProcess(self.process)

    @cached_property
    def place(self) -> Place:
        return next(self.modular.first_places())

    @cached_property
    def sequence(self) -> Witness | None:
        """The proof that a large sparse process is minimal, if it comes at once. Then no span is needed."""
        return self._sequence(depth=1)

    def _sequence(self, depth: int) -> Witness | None:
        size = self.modular.process.size
        if not suits_a_sequence(self.sparsest, size):
            return None
        modular = self.modular if self.sparsest is self.process else ModularProcess(self.sparsest)
        return sequence_witness(modular, size, depth)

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

    def sparse_reduction(self) -> tuple[Witness, Process] | None:
        """Most of what the graded span on the right would remove from a large sparse process."""
        process = self.process
        is_sparse = suits_a_sequence(process, process.size)
        if not is_sparse or not states_emit(process) or self.field.parameters or self.sequence:
            return None
        return first_restriction(process, [without_dependent_states(process, self.field)])

    def _attempts(self, left: bool, graded: bool) -> Iterator[Witness | None]:
        """What each further prime gives. It ends at once if the span is the whole space."""
        size = self.process.size
        if graded and not states_emit(self.process):
            return
        # A graded span is the cheaper of the two, unless it has more classes than there are letters.
        is_cheaper = graded and len(self.modular.classes) <= len(self.process.alphabet)
        if self.sequence or (not is_cheaper and len(self.words(left)) == size):
            return
        modular = ModularProcess(left_as_right(self.process, graded)) if left else self.modular
        recovery = SubspaceRecovery(modular, self.field)
        for group in modular:
            span = Span(modular.at(group[0]), graded).grow()
            if sum(map(len, span.words)) == size:
                return
            if step := recovery.witness(group, span):
                if left:
                    step["basis"] = step["basis"].take(range(size)).transposed().reduced()
                    step["dual"] = step["dual"].transposed().take(range(size))
                step["left"] = left
            yield step
        raise RuntimeError("the checker accepted none of the search's subspaces")

    def minor(self) -> Witness:
        """For a process that is minimal."""
        if brief := self.sequence or self._sequence(depth=2):
            return brief
        if (size := self.process.size) > MAX_DIMENSION:
            raise InputError(f"the dimension is about {size:,}; the limit for a proof is {MAX_DIMENSION:,}")
        for place in self.modular.first_places():
            with suppress(Rejected):
                left, right = self._span(place, LEFT), self._span(place, RIGHT)
                if found := minor_witness(self.modular, place, left, right):
                    return found
        raise RuntimeError("no prime showed the reduced process to be minimal")


def with_words(process: Process, minor: Witness) -> Witness:
    """The place and words of an invertible minor of a minimal process. A proof by a sequence has no words."""
    if "prefixes" in minor:
        return minor
    modular = ModularProcess(process)
    for place in modular.first_places():
        prefixes, suffixes = (spanning(modular, place, side).words for side in (LEFT, RIGHT))
        if len(prefixes) == len(suffixes) == process.size:
            return {**residue_at(place, process.ring)[0], "prefixes": prefixes, "suffixes": suffixes}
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
    steps, reducer = [], Reducer(process, field)

    def after(step: Witness, smaller: Process) -> Reducer:
        steps.append(step)
        return Reducer(smaller, field, [reducer.sparsest])

    for propose in trimming, merging:
        if found := first_restriction(reducer.process, [propose(reducer.process)]):
            reducer = after(*found)
    for sides, graded in ([LEFT], True), ([RIGHT], True), ([LEFT, RIGHT], False):
        if sides == [RIGHT] and (found := reducer.sparse_reduction()):
            reducer = after(*found)
        while found := reducer.reduction(sides, graded):
            sides.remove(found[0]["left"])
            reducer = after(*found)
    return reducer.process, {"reductions": steps, "minor": reducer.minor()}

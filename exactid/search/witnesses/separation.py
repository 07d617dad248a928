"""Is a process 0 on every word? Propose answers, cheapest first, until the kernel accepts one."""

from collections.abc import Iterator
from itertools import islice

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.processes.process import Process
from exactid.search.proposal import Proposal, Word
from exactid.search.structure.lumping import Lumping

# Up to this many states, exact arithmetic on a few words and lumping cost less than setting up arrays.
TINY = 12
TINY_WORDS = 16


def zero_proposals(process: Process, field: Field) -> Iterator[Proposal]:
    """Raises `OutOfReach` if the process is past the limits of the search."""
    if (word := first_short_word(process, 1)) is not None:
        yield Proposal(word, None)
    lumping = None
    if process.size <= TINY:
        lumping = Lumping(process)
        if lumping.agreed is None:
            yield Proposal(None, lumping.subspace())
        elif len(process.alphabet) ** lumping.agreed <= TINY_WORDS and (
            word := first_short_word(process, lumping.agreed + 1)
        ):
            yield Proposal(word, None)
    # Importing NumPy would be most of a small job on the command line.
    from exactid.search.witnesses.separation_by_primes import SeparationByPrimes

    yield from SeparationByPrimes(process, field, lumping)


def first_short_word(process: Process, max_length: int) -> Word | None:
    """The first word with a weight, in exact arithmetic."""
    if not process.weight(()).is_zero():
        return ()
    for level in islice(process.levels(), max_length):
        for word, letters in zip(level.words, views.supports(level.vectors @ process.endings), strict=True):
            if letters:
                return (*word, min(letters))
    return None

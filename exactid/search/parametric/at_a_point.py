"""What holds of a process at almost all values of its parameters, seen at one value modulo a prime."""

from collections.abc import Iterator
from contextlib import suppress

from exactid.fields.field import Field
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import prove_zero
from exactid.kernel.theorem import Rejected
from exactid.search.modular.echelon import independent
from exactid.search.modular.images import ModularProcess, apply
from exactid.search.modular.minors import spanning
from exactid.search.proposal import Witness, Word
from exactid.search.witnesses.separation import zero_proposals


def hankel_words(process: Process, most: int) -> Iterator[tuple[tuple[Word, ...], tuple[Word, ...]]]:
    """Prime by prime, the prefixes and suffixes of a largest invertible Hankel block, up to a size."""
    modular = ModularProcess(process)
    for place in modular.first_places():
        suffixes, columns = spanning(modular, place, left=False)
        prefixes, rows = spanning(modular, place, left=True)
        block = apply(rows.T, columns, place.prime)
        chosen = independent(block, place.prime)[:most]
        matching = independent(block[chosen].T, place.prime)
        yield tuple(prefixes[i] for i in chosen), tuple(suffixes[j] for j in matching)


def zero_subspace(process: Process, field: Field) -> Witness | None:
    """The witness that every weight is 0, or None if one is not."""
    for word, witness, _ in zero_proposals(process, field):
        if word is not None:
            break
        with suppress(Rejected):
            prove_zero(process, witness)
            return witness
    return None

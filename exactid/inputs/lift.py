"""Lift the arguments of a model, as users have them, to exact matrices over one field.

containers.py takes the entries out, entries.py reads each, rows.py makes a row of floats exact, and
assembly.py checks the rows and puts the matrices together.
"""

from collections.abc import Sequence
from typing import Any

from exactid.fields.field import Number
from exactid.fields.memory import without_collection
from exactid.fields.writing import spell
from exactid.inputs.amplitudes import lift_amplitudes
from exactid.inputs.assembly import Lifted, lift_tables
from exactid.inputs.containers import Block, Exact, Table, read_tables
from exactid.inputs.entries import Reader, declared
from exactid.inputs.record import EXACT, Lifting

__all__ = [
    "EXACT",
    "Block",
    "Exact",
    "Lifted",
    "Lifting",
    "lift",
    "lift_amplitudes",
    "lift_number",
    "lift_tables",
    "spell",
]


@without_collection
def lift(blocks: Sequence[Block], parameters: Any = (), normalize: bool = False) -> Lifted:
    """Every block as an exact matrix. Raises `InputError` at the first entry or row that is wrong."""
    return lift_tables(blocks, read_tables(blocks), parameters, normalize)


def lift_number(value: Any, place: str, parameters: Any = ()) -> Number:
    """One value. A float is its shortest decimal, or the simple fraction that explains all its digits."""
    entry = Reader([Table(1, [[value]])], declared(parameters)).placed(value, place)
    if isinstance(entry, Number):
        return entry
    lifted = lift([Block(place, [entry], 1)])
    return lifted.field.scalar(lifted.matrices[0])

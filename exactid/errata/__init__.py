"""The claims of Schönhuth (2009) and of Hasan, Wei and Moharrer (2020) that fail as printed.

Each has its correction and a checked counterexample.

Show this module to list them. Nothing is listed that may only be a symbol lost from a copy of the slides.

>>> import exactid as ex
>>> [entry.name for entry in ex.errata][:2]
['final_vector', 'linear_time']
>>> ex.errata.final_vector().printed_probability
18161/115000
"""

import sys
from collections.abc import Iterator
from types import ModuleType

from exactid.display.document import Document, Heading, Line, Table
from exactid.display.shown import Shown
from exactid.errata.erratum import ERRATA, Counterexample, Erratum
from exactid.errata.first_talk import final_vector, linear_time, spanning_rows
from exactid.errata.second_talk import (
    boundary,
    constraint,
    matrix_entry,
    probability,
    rank,
    sufficient_condition,
    weights,
)

__all__ = [
    "Counterexample",
    "Erratum",
    "boundary",
    "check_all",
    "constraint",
    "final_vector",
    "linear_time",
    "matrix_entry",
    "probability",
    "rank",
    "spanning_rows",
    "sufficient_condition",
    "weights",
]


def check_all() -> dict[str, Counterexample]:
    """Compute and check every counterexample.

    >>> import exactid as ex
    >>> len(ex.errata.check_all())
    10
    """
    return {entry.name: entry() for entry in ERRATA}


class _Catalogue(Shown, ModuleType):
    """The class of this module, so that it shows itself and can be looped over."""

    def __iter__(self) -> Iterator[Erratum]:
        return iter(ERRATA)

    def __len__(self) -> int:
        return len(ERRATA)

    def _document(self) -> Document:
        document: Document = []
        for talk in dict.fromkeys(entry.talk for entry in ERRATA):
            rows = [[entry.name, entry.place, entry.title] for entry in ERRATA if entry.talk == talk]
            document += [Heading(f"Errata to {talk}"), Table(["Entry", "Place", "What fails"], rows)]
        return [
            *document,
            Line("The main results of both sources stand once these are corrected."),
            Line("errata.rank shows an entry, and errata.rank() computes and checks its counterexample."),
        ]


sys.modules[__name__].__class__ = _Catalogue

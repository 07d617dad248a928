"""A block of a model's Hankel matrix."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table, Word
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.names import as_count
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.robust import robust_rank
from exactid.kernel.theorem import Rejected
from exactid.models.process import ProcessModel, require_process
from exactid.processes.hankel_basis import Letters, hankel_matrix
from exactid.processes.rounding import real_rounding
from exactid.processes.wording import hankel_words, rank_words, spelled
from exactid.results.result import Result
from exactid.search.modular.minors import independent_rows
from exactid.search.proposal import OutOfReach

MAX_SHOWN_ROWS = 15
MAX_SHOWN_COLUMNS = 7
MAX_WORDS = 400


class HankelTable(Result):
    """What `hankel` returns. It is a calculation, with no certificate; `minimize` proves the dimension."""

    def __init__(
        self,
        model: ProcessModel,
        suffixes: Sequence[Letters],
        prefixes: Sequence[Letters],
        block: Matrix,
        basis: tuple[list[int], list[int]],
        least_rank: int | None = None,
    ) -> None:
        """`basis` has the first independent rows and the first independent columns of the block."""
        super().__init__([model], None)
        self._field, self._block, alphabet = model.field, block, model.alphabet
        self.suffixes = tuple(spelled(alphabet, word) for word in suffixes)
        """The words v, one for each row."""
        self.prefixes = tuple(spelled(alphabet, word) for word in prefixes)
        """The words w, one for each column."""
        self._rows, self._columns = basis
        self.rank = len(self._columns)
        """The rank of the table, which is a lower bound on the dimension."""
        self.rank_bounds = self.rank if least_rank is None else least_rank, self.rank
        """A rank that no rounding can lower, and `rank`."""
        if least_rank is not None:
            self.lifted = HankelTable(model, suffixes, prefixes, block, basis)
        self.basis_suffixes = tuple(self.suffixes[i] for i in self._rows)
        """The words of the first independent rows."""
        self.basis_prefixes = tuple(self.prefixes[j] for j in self._columns)
        """The words of the first independent columns."""

    @cached_property
    def matrix(self) -> Any:
        """[p(wv)], with a row for each suffix v and a column for each prefix w."""
        return self._field.sympy(self._block)

    def _summary(self) -> Document:
        height, width = self._block.shape
        rows = shown(height, self._rows, MAX_SHOWN_ROWS)
        columns = shown(width, self._columns, MAX_SHOWN_COLUMNS)
        cells = self._field.numbers(self._block.take(rows).columns(columns))
        body: list[list[Part]] = [[Word(self.suffixes[i]), *row] for i, row in zip(rows, cells, strict=True)]
        marked = frozenset(
            (r, c)
            for r, i in enumerate(rows)
            for c, j in enumerate(columns, 1)
            if i in self._rows and j in self._columns
        )
        part = f" Shown are {len(rows)} of {height:,} rows and {len(columns)} of {width:,} columns."
        return [
            Heading(f"Hankel block p(wv) of rank {rank_words(*self.rank_bounds)}"),
            Table(["v \\ w", *(Word(self.prefixes[j]) for j in columns)], body, marked),
            Line(
                "The first independent rows and columns meet in the marked cells.",
                part if len(rows) < height or len(columns) < width else "",
            ),
        ]

    def _proof(self) -> Document:
        lower = self.rank_bounds[0]
        rounding = f" That is for the numbers as read. No rounding takes the rank below {lower:,}."
        return [
            hankel_words(),
            Line(
                "The marked cells form an invertible matrix, so their rows are independent in the whole "
                f"Hankel matrix too, and the dimension is at least {self.rank:,}.",
                rounding if lower < self.rank else "",
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        cells = [list(map(str, row)) for row in self._field.numbers(self._block)]
        return {
            "suffixes": self.suffixes,
            "prefixes": self.prefixes,
            "matrix": cells,
            "rank": self.rank,
            "rank_bounds": self.rank_bounds,
        }


def shown(count: int, basis: list[int], limit: int) -> list[int]:
    """Which rows or columns to show: those of the basis, then the first of the others."""
    return sorted(list(dict.fromkeys([*basis, *range(count)]))[:limit])


def hankel(model: ProcessModel, length: int = 2, prefixes: Any = None, suffixes: Any = None) -> HankelTable:
    """The table of p(wv), with a row for each suffix v and a column for each prefix w, and a basis marked.

    The words are all those up to `length`, unless `prefixes` or `suffixes` lists others.

    >>> import exactid as ex
    >>> table = ex.hankel(ex.HMM([1], [[1]], [["1/3", "2/3"]], alphabet="ab"), prefixes=["", "a"], length=1)
    >>> table.matrix.tolist(), table.rank
    ([[1, 1/3], [1/3, 1/9], [2/3, 2/9]], 1)
    """
    require_process(model)
    length = as_count(length, "length", MAX_WORDS)
    rows, columns = read(model, suffixes, "suffixes", length), read(model, prefixes, "prefixes", length)
    field = model.field
    process = model.process(field)
    block = hankel_matrix(field, process, rows, columns)
    down = independent_rows(field, [], block, min(process.size, len(columns)))
    across = independent_rows(field, [], block.take(down).transposed(), len(down))
    least = robust_block_rank(model, columns, rows) if model.lifting.rounded and across else None
    return HankelTable(model, rows, columns, block, (down, across), least)


def robust_block_rank(model: ProcessModel, prefixes: Sequence[Letters], suffixes: Sequence[Letters]) -> int:
    """A rank that this block keeps under any rounding."""
    from exactid.search.witnesses.margins import rank_witness

    with suppress(OutOfReach, Rejected):
        rounding = real_rounding(model)
        return robust_rank(rounding, rank_witness(rounding, model.field, prefixes, suffixes))
    return 0


def read(model: ProcessModel, words: Any, place: str, length: int) -> list[Letters]:
    found: Iterable[Letters]
    if words is None:
        found = (word for k in range(length + 1) for word in product(range(len(model.alphabet)), repeat=k))
    elif isinstance(words, Iterable) and not isinstance(words, str):
        found = (tuple(model.letters(word)) for word in words)
    else:
        raise InputError(f'{place} is {describe(words)}; give a list of words, such as ["", "a", "ab"]')
    listed = list(islice(found, MAX_WORDS + 1))
    if len(listed) > MAX_WORDS:
        raise InputError(
            f"there are more than {MAX_WORDS} {place}; give a smaller length, or list the {place}"
        )
    return listed

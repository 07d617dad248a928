"""A block of a model's Hankel matrix."""

from collections.abc import Iterable
from itertools import islice, product
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.names import as_count
from exactid.models.process import ProcessModel, require_process
from exactid.results.hankel import HankelTable
from exactid.results.hankel_basis import Letters, hankel_matrix
from exactid.search.modular.minors import independent_rows

MAX_WORDS = 400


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
    return HankelTable(model, rows, columns, block, (down, across))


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

"""Take the entries and labels out of any kind of matrix, without reading the entries as numbers.

A library's types are looked up only if it has been imported, since nobody else can hold one of its objects.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import compress, islice, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from flint import fmpq_mat, fmpz_mat

from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.limits import MAX_ENTRIES, MAX_ROWS, MAX_SIDE, shorten
from exactid.inputs.axes import Axis, Mark, match
from exactid.inputs.floats import NARROW, WIDTHS, shortest_text
from exactid.kernel.matrix import Matrix

Labels = tuple[tuple[Any, ...] | None, tuple[Any, ...] | None]
NO_LABELS: Labels = (None, None)


class Block(NamedTuple):
    """One argument of a model. A vector has `ndim` 1 and is lifted to one row.

    Row i of all the blocks that share a `law` together form one probability law.
    """

    name: str
    data: Any
    ndim: int = 2
    law: Any = None

    def place(self, row: int, column: int) -> str:
        return f"{self.name} entry {column}" if self.ndim == 1 else f"{self.name} row {row} column {column}"


class Exact(NamedTuple):
    """A kernel matrix as the data of a block."""

    field: Field
    matrix: Matrix


class SingleComplex(complex):
    """The value of a complex64."""


class Table(NamedTuple):
    """The entries of each row, with their columns if the table is sparse."""

    width: int
    rows: Sequence[Sequence[Any]]
    columns: Sequence[Sequence[int]] | None = None
    labels: Labels = NO_LABELS
    marks: tuple[Mark, Mark] = (Mark.NONE, Mark.NONE)

    def columns_of(self, row: int) -> Sequence[int]:
        return range(self.width) if self.columns is None else self.columns[row]

    def axis(self, block: Block, side: int) -> Axis:
        """The rows for side 0, and the columns for side 1."""
        place = f"the {'entries' if block.ndim == 1 else ('rows', 'columns')[side]} of {block.name}"
        return Axis(place, self.width if side else len(self.rows), self.labels[side], self.marks[side])

    def rearranged(self, side: int, places: Sequence[int], size: int) -> "Table":
        """With row or column i at places[i], zeros in the others up to `size`, and no labels on that side."""
        columns = list(map(self.columns_of, range(len(self.rows))))
        if side:
            moved = [[places[j] for j in row] for row in columns]
            return Table(size, self.rows, moved, (self.labels[0], None), (self.marks[0], Mark.NONE))
        rows: list[Sequence[Any]] = [()] * size
        kept: list[Sequence[int]] = [()] * size
        for place, row, own in zip(places, self.rows, columns, strict=True):
            rows[place], kept[place] = row, own
        return Table(self.width, rows, kept, (None, self.labels[1]), (Mark.NONE, self.marks[1]))


def is_a(data: Any, module: str, *names: str) -> bool:
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(data, attrgetter(*names)(loaded))


def read_tables(blocks: Sequence[Block], keyed: bool = False) -> list[Table]:
    tables, height = [], 0
    for block in blocks:
        tables.append(read_table(block, keyed))
        height += len(tables[-1].rows)
        if height > MAX_ROWS:
            raise InputError(f"the matrices have more than {MAX_ROWS:,} rows in all, which is the limit")
    return tables


def read_table(block: Block, keyed: bool = False) -> Table:
    """`keyed` allows a dict of rows, or of a vector's entries. A dict of scores would be one of columns."""
    data = block.data
    if type(data) is Table:
        table = data
    elif type(data) in (list, tuple):
        table = _nested(block, data)
    elif keyed and isinstance(data, Mapping) and data.keys().isdisjoint(("shape", "entries")):
        table = _keyed(block, data)
    else:
        table = _table(block, data)
    if block.ndim == 2 or len(table.rows) == 1:
        return table
    if table.width != 1 and (table.rows or table.width):
        raise InputError(f"{block.name} is a {len(table.rows)} × {table.width} matrix; give a vector")
    filled = [i for i, row in enumerate(table.rows) if row]
    entries = [table.rows[i][0] for i in filled]
    return Table(len(table.rows), [entries], [filled], table.labels[::-1], table.marks[::-1])


def _table(block: Block, data: Any) -> Table:
    if isinstance(data, Exact):
        rows = data.field.entries(data.matrix)
        return Table(data.matrix.width, [list(row.values()) for row in rows], [list(row) for row in rows])
    if is_a(data, "numpy", "ndarray"):
        return _array(block, data)
    if is_a(data, "scipy.sparse", "sparray", "spmatrix"):
        return _scipy(block, data)
    if is_a(data, "sympy", "MatrixBase"):
        return _from_cells(block, data.shape, ((i, j, x) for (i, j), x in data.todok().items()))
    if isinstance(data, Mapping):
        return _spelled(block, data)
    if isinstance(data, fmpz_mat | fmpq_mat):
        return Table(data.ncols(), data.tolist())
    if is_a(data, "pandas", "DataFrame"):
        columns = [_listed(data.iloc[:, j].to_numpy()) for j in range(data.shape[1])]
        cells = list(zip(*columns, strict=True)) if columns else [()] * len(data)
        (down, down_mark), (across, across_mark) = _index(data.index), _index(data.columns)
        return Table(len(columns), cells, None, (down, across), (down_mark, across_mark))
    if is_a(data, "pandas", "Series"):
        labels, mark = _index(data.index)
        return _array(block, data.to_numpy())._replace(labels=(None, labels), marks=(Mark.NONE, mark))
    if hasattr(data, "columns") and hasattr(data, "to_pandas"):  # these frames iterate over their columns
        return _table(block, data.to_pandas())
    if is_a(data, "sympy", "NDimArray") or is_a(data, "mpmath", "matrix"):
        return _nested(block, data.tolist())
    return _nested(block, as_list(data, block.name, "a vector" if block.ndim == 1 else "a matrix"))


def _index(index: Any) -> tuple[tuple[Any, ...] | None, Mark]:
    default = is_a(index, "pandas", "RangeIndex") and (index.start, index.step) == (0, 1)
    return (None, Mark.NUMBERED) if default else (tuple(index.tolist()), Mark.NONE)


def _keys(block: Block, data: Mapping[Any, Any]) -> tuple[tuple[Any, ...], Mark]:
    """Only in a law is a missing key a zero, since there the sum confirms it."""
    return tuple(data), Mark.NONE if block.law is None else Mark.PARTIAL


def _keyed(block: Block, data: Mapping[Any, Any]) -> Table:
    keys, mark = _keys(block, data)
    if block.ndim == 1:
        return Table(len(keys), [list(data.values())], None, (None, keys), (Mark.NONE, mark))
    table = _nested(block, list(data.values()))
    return table._replace(labels=(keys, table.labels[1]), marks=(mark, table.marks[1]))


def _has_labels(row: Any) -> bool:
    return isinstance(row, Mapping) or is_a(row, "pandas", "Series")


def _labelled_rows(block: Block, data: Sequence[Any]) -> Table:
    """Rows of which some are dicts or Series. The names of the Series label the rows, as in a frame."""
    rows, axes = [], []
    for i, row in enumerate(data):
        place = f"{block.name} row {i}"
        if isinstance(row, Mapping):
            rows.append(list(row.values()))
            axes.append(Axis(f"the entries of {place}", len(row), *_keys(block, row)))
        else:
            rows.append(list(as_list(row, place, "a row of numbers")))
            index = _index(row.index) if _has_labels(row) else (None, Mark.NONE)
            axes.append(Axis(f"the entries of {place}", len(rows[-1]), *index))
    across, places, disputed = match(axes, "columns")
    width = axes[0].size if across is None else len(across)
    columns = [range(axis.size) if own is None else own for axis, own in zip(axes, places, strict=True)]
    _require_width(
        block, [width if own is not None else len(row) for row, own in zip(rows, places, strict=True)], width
    )
    mark = Mark.DISPUTED if disputed else Mark.NONE
    for shared in (Mark.NUMBERED, Mark.PARTIAL):
        mark |= shared if all(shared in axis.mark for axis in axes) else Mark.NONE
    down, down_mark = _row_names(data)
    return Table(
        width, rows, columns if any(places) or [] in places else None, (down, across), (down_mark, mark)
    )


def _row_names(rows: Sequence[Any]) -> tuple[tuple[Any, ...] | None, Mark]:
    names = tuple(getattr(row, "name", None) for row in rows)
    if None in names or len(set(names)) < len(names):
        return None, Mark.NONE
    return (None, Mark.NUMBERED) if names == tuple(range(len(names))) else (names, Mark.NONE)


def _require_width(block: Block, lengths: Sequence[int], width: int) -> None:
    if lengths.count(width) < len(lengths):
        i = next(i for i, length in enumerate(lengths) if length != width)
        raise InputError(
            f"{block.name} row {i} has {lengths[i]} entries, but row {lengths.index(width)} has {width}; "
            "make them equally long"
        )


def is_sequence(data: Any) -> bool:
    if is_a(data, "numpy", "ndarray"):
        return bool(data.ndim)
    listed = isinstance(data, Iterable) or is_a(data, "sympy", "MatrixBase")
    return listed and not isinstance(data, str | bytes | bytearray | Mapping | Set)


def as_list(data: Any, place: str, wanted: str) -> Sequence[Any]:
    if not is_sequence(data):
        raise InputError(f"{place} is {describe(data)}, not {wanted}; give a list")
    if is_a(data, "pandas", "Series"):
        data = data.to_numpy()
    if is_a(data, "numpy", "ndarray") and data.size <= MAX_SIDE:
        return _listed(data)
    items = list(islice(data, MAX_SIDE + 1))
    _check_shape(place, (len(items),))
    return items


def _nested(block: Block, data: Sequence[Any]) -> Table:
    if block.ndim == 1 and not (data and type(data[0]) in (list, tuple)):
        if len(data) > MAX_SIDE:
            _check_shape(block.name, (len(data),))
        return Table(len(data), [data])
    rows = data
    if not set(map(type, data)) <= {list, tuple}:
        if any(map(_has_labels, data)):
            return _labelled_rows(block, data)
        rows = [as_list(row, f"{block.name} row {i}", "a row of numbers") for i, row in enumerate(data)]
    width = len(rows[0]) if rows else 0
    _require_width(block, list(map(len, rows)), width)
    if (len(rows) + 1) * (width + 1) > MAX_SIDE:
        _check_shape(block.name, (len(rows), width), dense=True)
    return Table(width, rows)


def _check_shape(name: str, shape: Sequence[int], dense: bool = False) -> None:
    if max(shape) > MAX_SIDE:
        raise InputError(f"{name} is too large: the limit is {MAX_SIDE:,} rows and as many columns")
    if dense and shape[0] * shape[-1] > MAX_ENTRIES:
        raise InputError(f"{name} has more than {MAX_ENTRIES:,} entries; give it as a sparse matrix")


def _as_matrix(block: Block, array: Any) -> Any:
    if array.ndim == 1 and (block.ndim == 1 or not array.shape[0]):
        return array.reshape((2 - block.ndim, array.shape[0]))
    if array.ndim != 2:
        raise InputError(f"{block.name} is an array of {array.ndim} dimensions, not {block.ndim}")
    return array


def _listed(array: Any) -> list[Any]:
    """The entries of a NumPy vector as Python numbers, which cannot overflow, each marked with its width."""
    values: list[Any] = array.tolist()
    kind, size = array.dtype.kind, array.dtype.itemsize
    marked = NARROW.get(size) if kind == "f" else SingleComplex if (kind, size) == ("c", 8) else None
    return list(map(marked, values)) if marked and array.ndim == 1 and None not in values else values


def _array(block: Block, array: Any) -> Table:
    import numpy

    array = _as_matrix(block, array)
    _check_shape(block.name, array.shape, dense=True)
    if type(array) is numpy.matrix:
        array = numpy.asarray(array)
    height, width = array.shape
    numeric = type(array) is numpy.ndarray and array.dtype.kind in "iufc"
    if numeric and width > 16 and 2 * numpy.count_nonzero(array) < array.size:
        rows, columns = array.nonzero()
        return _compressed(width, rows.searchsorted(numpy.arange(height + 1)), columns, array[rows, columns])
    return Table(width, [_listed(row) for row in array])


def _compressed(width: int, starts: Any, columns: Any, values: Any) -> Table:
    places, entries, ends = columns.tolist(), _listed(values), list(pairwise(starts.tolist()))
    return Table(width, [entries[a:b] for a, b in ends], [places[a:b] for a, b in ends])


def _scipy(block: Block, data: Any) -> Table:
    _check_shape(block.name, data.shape)
    matrix = _as_matrix(block, data).tocoo()
    merged = matrix.tocsr()
    if matrix.dtype.kind not in "iu" or merged.nnz == matrix.nnz:
        return _compressed(matrix.shape[1], merged.indptr, merged.indices, merged.data)
    # SciPy's own sum of repeated integer entries could overflow.
    totals: dict[tuple[int, int], int] = {}
    for i, j, value in zip(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), strict=True):
        totals[i, j] = totals.get((i, j), 0) + value
    return _from_cells(block, matrix.shape, ((i, j, x) for (i, j), x in totals.items()))


def _spelled(block: Block, data: Mapping[Any, Any]) -> Table:
    """The sparse spelling of model files."""
    form = (
        '[r, c], "entries": [[i, j, value], ...]' if block.ndim == 2 else '[n], "entries": [[i, value], ...]'
    )
    malformed = InputError(f'{block.name} is not a list, nor a sparse spelling {{"shape": {form}}}')
    shape, entries = data.get("shape"), data.get("entries")
    if len(data) != 2 or not isinstance(shape, list | tuple) or not isinstance(entries, list | tuple):
        raise malformed
    if len(shape) != block.ndim or not all(type(side) is int and side >= 0 for side in shape):
        raise malformed
    if not (set(map(type, entries)) <= {list, tuple} and set(map(len, entries)) <= {block.ndim + 1}):
        raise malformed
    if block.ndim == 1:
        return _from_cells(block, (1, *shape), ((0, *entry) for entry in entries))
    return _from_cells(block, shape, entries)


def _from_cells(block: Block, shape: Sequence[int], cells: Iterable[Sequence[Any]]) -> Table:
    _check_shape(block.name, shape)
    height, width = shape
    rows: list[Any] = [()] * height
    columns: list[Any] = [()] * height
    for i, j, value in cells:
        if type(i) is not int or type(j) is not int or not (0 <= i < height and 0 <= j < width):
            where = describe(j) if block.ndim == 1 else f"({describe(i)}, {describe(j)})"
            raise InputError(f"{block.name} has an entry at {where}, outside its shape; count from 0")
        if rows[i]:
            rows[i].append(value)
            columns[i].append(j)
        else:
            rows[i], columns[i] = [value], [j]
    for i, places in compress(enumerate(columns), columns):
        if len(set(places)) < len(places):
            j = next(a for a, b in pairwise(sorted(places)) if a == b)
            raise InputError(f"{block.place(i, j)} is given twice; give their sum once")
    return Table(width, rows, columns)


def describe(value: Any) -> str:
    """A user's value for a message, however long or deep it is."""
    if isinstance(value, list | tuple | dict | set):
        return f"a {type(value).__name__}"
    try:
        if isinstance(value, float) and type(value) in WIDTHS:
            return repr(float(shortest_text(value)))
        return repr(shorten(value)) if isinstance(value, str) else shorten(str(value))
    except (ValueError, RecursionError):
        return "too long to show"

"""Open any file that the library reads."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.memory import without_collection
from exactid.formats.chains.paths import is_chain
from exactid.formats.foreign import refuse_foreign
from exactid.formats.text import decode, naming
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected
from exactid.models.base import Model
from exactid.models.files import from_json
from exactid.models.storage import FilePath, read_bytes

WORKBOOKS = (".xlsx", ".xlsm")
TABLE_KINDS = ("matrix", "scores", "correlations", "transitions")
BARE_MATRIX = re.compile(r"\s*\[\s*\[")
JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{(?!\\rtf)")


def load(
    path: FilePath,
    *,
    labels: Iterable[str] | None = None,
    table: str | None = None,
    items: Any = None,
    drop: Any = None,
    reverse: Any = None,
    missing: Any = None,
    sheet: str | None = None,
) -> Any:
    """The model in a JSON model file, a Markov chain (.tra with .lab, .pexp or .drn), or a table.

    A chain's state emits the sorted tuple of its labels; `labels` chooses the observed ones.

    A table (CSV, TSV, white-space text or xlsx) gives a `Covariance`. `table` says whether it is a "matrix",
    "correlations" or "scores". `items`, `drop` and `reverse` name columns to keep, leave out or reverse,
    `missing` lists the codes for a missing score, and `sheet` names a sheet of a workbook. With
    `table="transitions"`, a table or a bare matrix in JSON gives a `MarkovChain`.

    >>> import exactid as ex, pathlib
    >>> _ = pathlib.Path("coin.tra").write_text("dtmc\\n0 0 2/3\\n0 1 1/3\\n1 1 1\\n")
    >>> _ = pathlib.Path("coin.lab").write_text("#DECLARATION\\ninit done\\n#END\\n0 init\\n1 done\\n")
    >>> ex.load("coin.tra").probability([(), (), ("done",)])
    2/9
    """
    columns = {"items": items, "drop": drop, "reverse": reverse, "missing": missing}
    return load_together([path], labels=labels, table=table, **columns, sheet=sheet)[0]


@without_collection
def load_together(
    paths: Sequence[FilePath], *, labels: Iterable[str] | None = None, processes: bool = False, **reading: Any
) -> list[Any]:
    """Models that are to be compared. Chains must have the same labels, unless `labels` chooses some.

    `reading` holds the options of `load` for tables. With `processes`, a table holds transitions.
    """
    reading = {option: value for option, value in reading.items() if value is not None}
    if reading.get("table", "matrix") not in TABLE_KINDS:
        raise InputError(
            f'table is {brief(reading["table"])}; give "matrix" or "scores", or else "correlations" or '
            '"transitions"'
        )
    chain_paths = list(map(Path, filter(is_chain, paths)))
    if labels is not None and not chain_paths:
        raise InputError(f"{paths[0]} is not a chain; leave out the option labels")
    chains = {}
    if chain_paths:
        from exactid.formats.chains.reading import read_chains

        chains = read_chains(chain_paths, labels)
    options = {"table": "transitions", **reading} if processes else reading
    files = [
        (chains[Path(path)], False) if chains and is_chain(path) else read_file(path, options)
        for path in paths
    ]
    if reading and not any(is_table for _, is_table in files):
        raise InputError(f"{paths[0]} is not a table; leave out the option {next(iter(reading))}")
    return [model for model, _ in files]


def read_file(path: FilePath, reading: dict[str, Any]) -> tuple[Model, bool]:
    """The model in a file that is no chain, and whether the file is a table."""
    data, suffix = read_bytes(path), Path(path).suffix.lower()
    with naming(path):
        if JSON_START.match(data):
            return read_model(data), False
        refuse_foreign(data, suffix)
        if suffix in WORKBOOKS or data.startswith(b"PK\x03\x04"):
            return read_table(data, **reading), True
        text = decode(data)
        if reading.get("table") == "transitions" and BARE_MATRIX.match(text):
            return read_model(text.encode(), bare=True), True
        if suffix == ".json" or text.lstrip().startswith("{"):
            return read_model(text.encode()), False
        return read_table(text, **reading), True


def read_model(data: bytes, bare: bool = False) -> Model:
    try:
        contents = parse_json(data)
    except Rejected as error:
        raise InputError(str(error)) from None
    return from_json({"type": "markov-chain", "transmat": contents} if bare else contents)


def read_table(contents: str | bytes, table: str | None = None, sheet: Any = None, **columns: Any) -> Model:
    """From text, or from the bytes of a workbook. `columns` holds the given options of a `Choice`."""
    # Each reader is imported when it is needed, since start-up is most of a small job.
    from exactid.formats.tables.cells import read_text_sheet
    from exactid.models.scores.choice import Choice

    choice = Choice.of(**columns)
    if isinstance(contents, bytes):
        from exactid.formats.tables.workbook import read_workbook

        cells = read_workbook(contents, None if sheet is None else str(sheet))
    elif sheet is not None:
        raise InputError("it is not a workbook; leave out the option sheet")
    else:
        cells = read_text_sheet(contents)
    if table != "transitions":
        from exactid.formats.tables.reading import covariance_of

        return covariance_of(cells, table, choice)
    if columns:
        raise InputError("a transition matrix is read whole; leave out items, drop, reverse and missing")
    from exactid.formats.tables.transitions import chain_of

    return chain_of(cells)

"""Open any file that the library reads."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.memory import without_collection
from exactid.formats.chains import is_chain, read_chains
from exactid.formats.text import naming
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected
from exactid.models.base import Model
from exactid.models.files import from_json
from exactid.models.storage import FilePath, read_bytes

WORKBOOKS = (".xlsx", ".xlsm")
JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")
REFUSED = {
    ".lab": "this holds only a chain's labels; give the .tra file beside it",
    **dict.fromkeys((".pm", ".nm", ".sm", ".prism", ".jani"), "export this model as .tra with .lab, or .drn"),
    **dict.fromkeys((".xls", ".ods", ".sav", ".dta", ".rds", ".rdata"), "save this table as .csv or .xlsx"),
}


def load(path: FilePath, *, labels: Iterable[str] | None = None, table: str | None = None) -> Any:
    """The model in a JSON model file, a Markov chain (.tra with .lab, or .drn), or a table.

    A chain's state emits the sorted tuple of its labels; `labels` chooses the observed ones. A table (CSV,
    TSV, white-space text or xlsx) gives a `Covariance`; `table` says whether it is a "matrix" or "scores".

    >>> import exactid as ex, pathlib
    >>> _ = pathlib.Path("coin.tra").write_text("dtmc\\n0 0 2/3\\n0 1 1/3\\n1 1 1\\n")
    >>> _ = pathlib.Path("coin.lab").write_text("#DECLARATION\\ninit done\\n#END\\n0 init\\n1 done\\n")
    >>> ex.load("coin.tra").probability([(), (), ("done",)])
    2/9
    """
    return load_together([path], labels=labels, table=table)[0]


@without_collection
def load_together(
    paths: Sequence[FilePath], *, labels: Iterable[str] | None = None, table: str | None = None
) -> list[Any]:
    """Models that are to be compared. Chains must have the same labels, unless `labels` chooses some."""
    if table not in (None, "matrix", "scores"):
        raise InputError(f'table is {brief(table)}; give "matrix" or "scores"')
    if isinstance(labels, Iterable) and not isinstance(labels, str):
        labels = list(labels)
    files = {place: read_bytes(path) for place, path in enumerate(paths) if not names_chain(path)}
    kinds = [
        kind_of(Path(path), files[place]) if place in files else "chain" for place, path in enumerate(paths)
    ]
    for option, value, kind in (("labels", labels, "chain"), ("table", table, "table")):
        if value is not None and kind not in kinds:
            raise InputError(f"{paths[0]} is not a {kind}; leave out the option {option}")
    chain_paths = [Path(path) for path in paths if names_chain(path)]
    chains = iter(read_chains(chain_paths, labels) if chain_paths else [])
    models: list[Model] = []
    for place, (path, kind) in enumerate(zip(paths, kinds, strict=True)):
        with naming(path):
            if kind == "chain":
                models.append(next(chains))
            else:
                data = files[place]
                models.append(read_model(data) if kind == "model" else read_table(Path(path), data, table))
    return models


def names_chain(path: FilePath) -> bool:
    return isinstance(path, str | PathLike) and is_chain(Path(path))


def kind_of(path: Path, data: bytes) -> str:
    suffix = path.suffix.lower()
    if suffix in REFUSED:
        raise InputError(f"{path}: {REFUSED[suffix]}")
    return "model" if suffix == ".json" or JSON_START.match(data) else "table"


def read_model(data: bytes) -> Model:
    try:
        contents = parse_json(data)
    except Rejected as error:
        raise InputError(str(error)) from None
    return from_json(contents)


# Each reader is imported when a file asks for it, so that a command on small models starts quickly.


def read_table(path: Path, data: bytes, table: str | None) -> Model:
    from exactid.formats.cells import read_text_sheet
    from exactid.formats.tables import covariance_of
    from exactid.formats.workbook import read_workbook

    sheet = read_workbook(data) if path.suffix.lower() in WORKBOOKS else read_text_sheet(data)
    return covariance_of(sheet, table)

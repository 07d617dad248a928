"""Read a table as a covariance matrix or as item scores, or say why it could be either."""

from exactid.fields.errors import InputError
from exactid.formats.tables.cells import Sheet, with_codes_missing
from exactid.formats.tables.layout import AS_MATRIX, AS_SCORES, is_index, lay_out
from exactid.formats.tables.matrices import from_matrix
from exactid.formats.tables.shapes import TELLING_ITEMS, as_square, resembles_matrix
from exactid.models.covariance import Covariance
from exactid.models.scores.choice import Choice


def covariance_of(sheet: Sheet, kind: str | None, choice: Choice) -> Covariance:
    """A square table is a matrix and any other holds scores, unless `kind` says otherwise."""
    table = lay_out(with_codes_missing(sheet, choice.text_codes))
    square = None if kind == "scores" else as_square(table, set(map(str, choice.drop)), insisting=bool(kind))
    if square is None:
        if kind == "scores" or not (kind or resembles_matrix(table)):
            from exactid.formats.tables.scores import from_scores

            return from_scores(table, choice, vouched=bool(kind))
        height, width = table.shape
        raise InputError(
            f"lines {table.lines[0]} to {table.lines[-1]} hold {height} rows and {width} columns of numbers; "
            "a matrix needs one of each a variable, with its diagonal, so name any other row or column in "
            f"drop= (--drop), or give {AS_SCORES} for item scores"
        )
    small = len(square.cells) <= TELLING_ITEMS and all(all(map(is_index, row)) for row in square.cells)
    if not kind and small and square.shape != table.shape and not table.row_names:
        raise InputError(
            f"this may be a matrix with numbered names, or scores; give {AS_MATRIX} or {AS_SCORES}"
        )
    hint = "" if kind or square is not table else f"; if the table holds item scores, give {AS_SCORES}"
    return from_matrix(square, kind, choice, hint)

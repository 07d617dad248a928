"""What the readers of text files share: decoding, and saying where a fault is."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.models.storage import FilePath

Line = tuple[int, str]

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Numbers are no prose, so no reading is too chaotic, and of those that fit the first encoding is taken.
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            "this is not text in UTF-8, UTF-16 or Windows-1252, but a format that exactid does not read; "
            "save it as text, such as .csv"
        )
    return text


def numbered_lines(data: bytes) -> list[Line]:
    """The lines that are not blank, stripped, each with the number that an editor shows."""
    return [line for line in enumerate(map(str.strip, decode(data).splitlines()), 1) if line[1]]


def bad_line(line: Line, complaint: str) -> InputError:
    return InputError(f"line {line[0]} is {shorten(line[1])!r}; {complaint}")


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Put the file's name before the message of any bad input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

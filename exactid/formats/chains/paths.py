"""The names of a chain's files, and their contents, which may be compressed."""

from importlib import import_module
from io import BytesIO
from os import PathLike
from pathlib import Path

from exactid.fields.errors import InputError
from exactid.models.storage import read_bytes

CHAINS = (".tra", ".pexp", ".drn")
NO_CHAINS = {
    ".lab": "this holds only a chain's labels; give the .tra file beside it",
    ".sta": "this holds only a chain's states; give the .tra file beside it",
    **dict.fromkeys((".srew", ".trew"), "this holds only a chain's rewards; give the .tra file beside it"),
    **dict.fromkeys(
        (".pm", ".nm", ".sm", ".prism", ".jani", ".umb"),
        "this format is not read; export the model as .tra with .lab, as .pexp or as .drn",
    ),
}
PACKERS = {".gz": "gzip", ".xz": "lzma"}
MAX_UNPACKED = 250_000_000


def plain_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in PACKERS else path


def suffix_of(path: Path) -> str:
    return plain_name(path).suffix.lower()


def is_chain(path: object) -> bool:
    """Whether the name is that of a chain, or of a file that belongs with one."""
    return isinstance(path, str | PathLike) and suffix_of(Path(path)) in (*CHAINS, *NO_CHAINS)


def labels_beside(path: Path) -> Path:
    """The .lab file of a .tra file. One that is compressed in the same way comes first."""
    plain = plain_name(path)
    endings = [path.name.removeprefix(plain.name), "", *PACKERS]
    names = [plain.with_suffix(suffix + ending) for ending in endings for suffix in (".lab", ".LAB")]
    if found := next(filter(Path.is_file, names), None):
        return found
    raise InputError(f"the states' labels are missing; export them to {plain.with_suffix('.lab')}")


def unpacked(path: Path) -> bytes:
    data = read_bytes(path)
    ending = path.suffix.lower()
    if ending not in PACKERS:
        return data
    import lzma
    import zlib

    try:
        with import_module(PACKERS[ending]).open(BytesIO(data)) as file:
            contents: bytes = file.read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise InputError(
            f"{path}: this is not a whole {ending} file; copy it again, or drop {ending} if it is plain text"
        ) from None
    if len(contents) > MAX_UNPACKED:
        raise InputError(
            f"{path}: it unpacks to more than the limit of {MAX_UNPACKED:,} bytes; unpack it first"
        )
    return contents

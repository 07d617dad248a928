"""Read and write whole files."""

import os
from pathlib import Path
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.interrupts import unwinding_on_interrupt
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file, not a {type(path).__name__}")
    try:
        return Path(path).read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}; check the path") from None


def read_json(path: FilePath) -> Any:
    try:
        return parse_json(read_bytes(path))
    except Rejected as error:
        raise InputError(f"cannot read {path}: {error}") from None


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, data: bytes) -> None:
    """Write beside the target and rename, so that a failed write leaves the old file whole."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced
        else:
            replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}; choose another path") from None


@unwinding_on_interrupt()
def replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

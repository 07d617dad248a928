"""Markov chains as PRISM and Storm export them. The readers are imported only when a file asks for one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from exactid.fields.errors import InputError
from exactid.formats.chains.paths import CHAINS, NO_CHAINS, suffix_of, unpacked
from exactid.formats.text import naming, numbered_lines

if TYPE_CHECKING:
    from exactid.formats.chains.chain import Chain
    from exactid.models.classical import HMM


def is_chain(path: Path) -> bool:
    """Whether the name is that of a chain, or of a file that belongs with one."""
    return suffix_of(path) in (*CHAINS, *NO_CHAINS)


def read_chains(paths: Sequence[Path], labels: Iterable[str] | None = None) -> list[HMM]:
    """Chains that are to be compared. They must have the same labels, unless `labels` chooses some."""
    from exactid.formats.chains.observation import observed_models

    models = observed_models({path: read_chain(path) for path in paths}, labels)
    return [models[path] for path in paths]


def read_chain(path: Path) -> Chain:
    from exactid.formats.chains.drn import read_drn
    from exactid.formats.chains.tra import read_pexp, read_tra

    suffix = suffix_of(path)
    if suffix in NO_CHAINS:
        raise InputError(f"{path}: {NO_CHAINS[suffix]}")
    if suffix == ".tra":
        return read_tra(path)
    data = unpacked(path)
    with naming(path):
        return (read_drn if suffix == ".drn" else read_pexp)(numbered_lines(data))

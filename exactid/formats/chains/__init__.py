"""Markov chains as PRISM and Storm export them. The readers are imported only when a file asks for one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from exactid.formats.chains.chain import Chain, require_same_labels
from exactid.formats.text import naming
from exactid.models.classical import HMM
from exactid.models.storage import read_bytes

__all__ = ["Chain", "is_chain", "read_chains", "require_same_labels"]


def is_chain(path: Path) -> bool:
    """Whether the name is that of a chain, or of a file that belongs with one."""
    return path.suffix.lower() in (".tra", ".drn")


def read_chains(paths: Sequence[Path], labels: Iterable[str] | None = None) -> list[HMM]:
    """Chains that are to be compared. They must have the same labels, unless `labels` chooses some."""
    from exactid.formats.drn import read_drn
    from exactid.formats.tra import read_tra

    if isinstance(labels, Iterable) and not isinstance(labels, str):
        labels = list(labels)
    chains = {}
    for path in paths:
        data = read_bytes(path)
        if path.suffix.lower() == ".tra":
            chains[path] = read_tra(path, data)
        else:
            with naming(path):
                chains[path] = read_drn(data)
    if labels is None:
        require_same_labels(chains)
    models = []
    for path in paths:
        with naming(path):
            models.append(chains[path].model(labels))
    return models

"""From the files of chains to models. A state shows some of its labels, or itself."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from reprlib import repr as brief

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.formats.chains.chain import Chain
from exactid.formats.chains.drn import read_drn
from exactid.formats.chains.lab import labelled
from exactid.formats.chains.paths import NO_CHAINS, labels_beside, suffix_of, unpacked
from exactid.formats.chains.tra import read_pexp, read_transitions
from exactid.formats.text import naming, numbered_lines
from exactid.inputs.reach import reachable
from exactid.kernel.views import support
from exactid.models.classical import HMM

BOOKKEEPING = frozenset({"init", "deadlock"})
STATES = "states"
OBSERVE_STATES = f"observe the states themselves with --labels {STATES}"

Labels = tuple[str, ...]


def read_chain(path: Path) -> Chain:
    suffix = suffix_of(path)
    if suffix in NO_CHAINS:
        raise InputError(f"{path}: {NO_CHAINS[suffix]}")
    data = unpacked(path)
    with naming(path):
        if suffix != ".tra":
            return (read_drn if suffix == ".drn" else read_pexp)(numbered_lines(data))
        chain, beside = read_transitions(numbered_lines(data)), labels_beside(path)
    data = unpacked(beside)
    with naming(beside):
        return labelled(chain, numbered_lines(data))


def read_chains(paths: Sequence[Path], labels: Iterable[str] | None) -> dict[Path, HMM]:
    """Chains that are to be compared. They must have the same labels, unless `labels` chooses some."""
    chains = {path: read_chain(path) for path in paths}
    chosen = None
    if labels is None:
        require_same_labels(chains)
    else:
        chosen = list(labels) if isinstance(labels, Iterable) and not isinstance(labels, str) else [labels]
    themselves = chosen == [STATES] and not any(STATES in chain.declared for chain in chains.values())
    models, shown = {}, {}
    for path, chain in chains.items():
        with naming(path):
            chain.require_every_state()
            if themselves:
                models[path] = chain.model(range(chain.size))
            else:
                observed = borne(chain) if chosen is None else known(chain, chosen)
                shown[path] = symbols_of(chain, observed)
                models[path] = chain.model(shown[path])
    # If every run shows one symbol for ever, each answer is yes, whatever the chains do. They are judged
    # together, since a chain that never shows a label does differ from one that shows it.
    seen = (symbols[state] for path, symbols in shown.items() for state in visited(models[path]))
    first = next(seen, None)
    if first is not None and all(symbol == first for symbol in seen):
        path = next(iter(chains))
        raise InputError(f"{path}: {nothing_observed(chains[path], models[path], first, chosen)}")
    return models


def borne(chain: Chain) -> frozenset[str]:
    """The labels that are observed by default."""
    return frozenset[str]().union(*set(chain.labelling.values())) - BOOKKEEPING


def known(chain: Chain, chosen: Sequence[str]) -> frozenset[str]:
    for label in chosen:
        if not isinstance(label, str) or label not in chain.declared:
            others = chain.declared - BOOKKEEPING
            mend = f"choose from {listed(others)}, or {OBSERVE_STATES}" if others else OBSERVE_STATES
            raise InputError(f"the chain has no label {brief(label)}; {mend} alone")
    return frozenset(chosen)


def symbols_of(chain: Chain, observed: frozenset[str]) -> list[Labels]:
    """A state's symbol is the sorted tuple of its observed labels, so that files match by name."""
    symbol = {held: tuple(sorted(held & observed)) for held in set(chain.labelling.values())}
    symbols: list[Labels] = [()] * chain.size
    for state, held in chain.labelling.items():
        symbols[state] = symbol[held]
    return symbols


def require_same_labels(chains: Mapping[Path, Chain]) -> None:
    """Chains that differ only in what their files happen to label must not be called different."""
    for path, chain in chains.items():
        for other_path, other in chains.items():
            if extra := borne(chain) - other.declared:
                common = frozenset.intersection(*(each.declared for each in chains.values())) - BOOKKEEPING
                mend = (
                    f"compare them on their common labels with --labels {','.join(sorted(common))}"
                    if common
                    else f"they have no label in common, so rename the labels of one, or {OBSERVE_STATES}"
                )
                raise InputError(f"{path} has labels that {other_path} lacks ({listed(extra)}); {mend}")


def nothing_observed(chain: Chain, model: HMM, symbol: Labels, chosen: Sequence[str] | None) -> str:
    """Why a chain shows only this symbol, and what to do."""
    observed = chain.declared - BOOKKEEPING if chosen is None else chosen
    if symbol:
        cause = f"every state that can be reached has the same observed labels ({listed(symbol)})"
    elif observed:
        cause = f"no state that can be reached has an observed label ({listed(observed)})"
    else:
        cause = "there is no label but init and deadlock" if chosen is None else "no label is chosen"
    held = {chain.labelling.get(state, frozenset()) for state in visited(model)}
    telling = frozenset[str]().union(*held) - frozenset.intersection(*held) - {"init"}
    mend = (
        f"choose from {listed(telling)} with --labels" if telling else "export labels that tell states apart"
    )
    return f"{cause}, so all runs look alike; {mend}, or {OBSERVE_STATES}"


def visited(model: HMM) -> Iterator[int]:
    return reachable(support(model.data["startprob"]), lambda state: support(model.data["transmat"], state))


def listed(labels: Collection[str]) -> str:
    return shorten(", ".join(sorted(labels)), 400)

"""From a representation with no negative entry to a small Mealy model, or a small model whose states emit."""

from exactid.fields.field import Field, Number
from exactid.fields.linear import nullspace
from exactid.fields.sparse import replaced
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.conditions import mirrored
from exactid.kernel.processes.process import Process
from exactid.search.floats import dense
from exactid.search.forms import in_basis
from exactid.search.realisation.mixtures import mixture
from exactid.search.witnesses.reduction import LEFT, RIGHT, Reducer, first_restriction, merging, trimming

MAX_MIXED_STATES = 400


def normalised(process: Process, field: Field) -> Process:
    """With each state scaled so that the final vector is 1. In a process, one where it is 0 has no future."""
    process, finals = process.by_letters(), field.entries(process.final)
    kept = [i for i, row in enumerate(finals) if row]
    up = field.sparse([{kept.index(i): row[0]} if row else {} for i, row in enumerate(finals)], len(kept))
    down = field.sparse([{i: 1 / finals[i][0]} for i in kept], process.size)
    return in_basis(process, down, up)


def without_mixtures(process: Process, field: Field) -> Process:
    """Drop each state whose future is a mixture of the others', and send what entered it to those."""
    for propose in trimming, merging:
        if found := first_restriction(process, [propose(process)]):
            process = found[1]
    if process.size > MAX_MIXED_STATES or not (found := Reducer(process, field).reduction([RIGHT], False)):
        return process
    futures = found[0]["basis"]  # Its rows have the same linear relations as the states' futures.
    guides, kept = dense(futures, field), list(range(process.size))
    rows = [futures.take([state]) for state in kept]
    identity = redirect = Matrix.identity(field.ring, process.size)
    for state in sorted(set().union(*views.supports(nullspace(field, futures.transposed()))), reverse=True):
        others = [i for i in kept if i != state]
        parts = [rows[i] for i in others]
        if parts and (mixed := mixture(field, parts, guides[others], rows[state], guides[state])):
            kept = others
            redirect = (redirect @ replaced(identity, [state], mixed @ identity.take(others))).reduced()
    return in_basis(process, identity.take(kept), redirect.columns(kept))


def shrunk(process: Process, field: Field) -> Process:
    """A Mealy model in which no future, and no past, was found to be a mixture of the others."""
    while True:
        size = process.size
        process = without_mixtures(process.by_letters(), field)
        if len(Reducer(process, field).words(LEFT)) < process.size <= MAX_MIXED_STATES:
            process = mirrored(without_mixtures(mirrored(process), field))
        process = normalised(process, field)
        if process.size == size:
            return process


def with_emitting_states(mealy: Process, field: Field) -> Process:
    """Each state is split by where it moves: symbols that lead to one law of the next state stay together."""
    chances = field.entries(mealy.endings)
    steps = [field.entries(move) for move in mealy.moves]
    laws, emissions, entering = [], list[dict[int, Number]](), list[dict[int, Number]]()
    for state, row in enumerate(chances):
        groups: dict[object, list[int]] = {}
        for letter, chance in sorted(row.items()):
            law = field.sparse([{j: x / chance for j, x in steps[letter][state].items()}], mealy.size)
            key = (law.denominators[0], frozenset(law.rows[0].items()))
            if key not in groups:
                laws.append(law)
            groups.setdefault(key, []).append(letter)
        entering.append({})
        for letters in groups.values():
            share = entering[-1][len(emissions)] = sum((row[a] for a in letters), field.zero)
            emissions.append({a: row[a] / share for a in letters})
    enter = field.sparse(entering, len(laws))
    ones, emission = Matrix.constant(field.ring, 1, len(laws)), field.sparse(emissions, len(mealy.alphabet))
    return Process(mealy.alphabet, mealy.initial @ enter, [(stack(laws) @ enter).reduced()], ones, emission)

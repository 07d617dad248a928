"""From a representation with no negative entry to a small Mealy model, or a small model whose states emit."""

from exactid.fields.field import Field, Number
from exactid.fields.linear import nullspace
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.conditions import mirrored
from exactid.kernel.processes.process import Process
from exactid.search.floats import dense
from exactid.search.forms import in_basis
from exactid.search.realisation.mixtures import combination, used_rows
from exactid.search.witnesses.reduction import LEFT, RIGHT, Reducer, first_restriction, merging, trimming

MAX_MIXED_STATES = 400


def normalised(process: Process, field: Field) -> Process:
    """With each state scaled so that the final vector is 1. In a process, one where it is 0 has no future."""
    process, finals = process.by_letters(), field.entries(process.final)
    kept = [i for i, row in enumerate(finals) if row]
    up = field.sparse([{kept.index(i): row[0]} if row else {} for i, row in enumerate(finals)], len(kept))
    down = field.sparse([{i: 1 / finals[i][0]} for i in kept], process.size)
    return in_basis(process, down, up)


def futures(process: Process, field: Field) -> Matrix | None:
    """A row for each state, with the same linear relations as the states' futures; None if there are none."""
    found = Reducer(process, field).reduction([RIGHT], graded=False)
    return None if found is None else found[0]["basis"]


def without_mixtures(process: Process, field: Field) -> Process:
    """Drop each state whose future is a mixture of the others', and send what entered it to those."""
    for propose in trimming, merging:
        if found := first_restriction(process, [propose(process)]):
            process = found[1]
    if process.size > MAX_MIXED_STATES or (rows := futures(process, field)) is None:
        return process
    guide, kept = dense(rows, field), list(range(process.size))
    identity = redirect = Matrix.identity(field.ring, process.size)
    for state in sorted(set().union(*views.supports(nullspace(field, rows.transposed()))), reverse=True):
        others = [i for i in kept if i != state]
        used = used_rows(guide[others], guide[state]) if others else None
        if weights := combination(field, rows, used and [others[k] for k in used], rows.take([state])):
            kept = others
            step = stack(
                [identity.take(range(state)), weights, identity.take(range(state + 1, process.size))]
            )
            redirect = (redirect @ step).reduced()
    redirect = redirect.columns(kept)
    moves = [(move.take(kept) @ redirect).reduced() for move in process.moves]
    emission = process.emission and process.emission.take(kept)
    return Process(process.alphabet, process.initial @ redirect, moves, process.final.take(kept), emission)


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
    laws, emissions, entering = [], list[dict[int, Number]](), []
    for state, row in enumerate(chances):
        groups: dict[object, list[int]] = {}
        for letter, chance in sorted(row.items()):
            law = field.sparse([{j: x / chance for j, x in steps[letter][state].items()}], mealy.size)
            key = (law.denominators[0], frozenset(law.rows[0].items()))
            if key not in groups:
                laws.append(law)
            groups.setdefault(key, []).append(letter)
        shares = [sum((row[a] for a in letters), field.zero) for letters in groups.values()]
        entering.append(dict(enumerate(shares, len(emissions))))
        emissions += [
            {a: row[a] / s for a in group} for group, s in zip(groups.values(), shares, strict=True)
        ]
    enter = field.sparse(entering, len(laws))
    ones, emission = Matrix.constant(field.ring, 1, len(laws)), field.sparse(emissions, len(mealy.alphabet))
    return Process(mealy.alphabet, mealy.initial @ enter, [(stack(laws) @ enter).reduced()], ones, emission)

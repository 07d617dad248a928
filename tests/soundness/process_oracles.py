"""Whether a claim about processes is true, by linear algebra and brute force. No witness is read."""

import json
import re
from itertools import combinations, islice, permutations, product

import numpy as np
from scipy.optimize import least_squares

from tests.soundness.reader import (
    TINY,
    Pole,
    Process,
    emitting,
    eye,
    fields,
    flag,
    fraction,
    index,
    integer,
    is_nonnegative,
    is_zero,
    mp,
    read_process,
    same,
    symbol,
    zeros,
)

NEVER = float("inf")
MARKOV = ("hmm", "mealy")


def extends(basis, row):
    """Add the row to an orthonormal basis, unless it is in the span."""
    for other in basis:
        row = row - other * (other.conj() @ row)
    if fresh := not is_zero(row):
        basis.append(row / mp.norm(row))
    return fresh


def rank(rows):
    basis = []
    return sum(extends(basis, row) for row in rows)


def word_vectors(start, steps):
    """Vectors of words that span those of all words, each with its word's length, shortest first."""
    basis, queue, kept = [], [(0, start)], []
    for length, row in queue:
        if extends(basis, row):
            kept.append((length, row))
            queue += [(length + 1, row @ step) for step in steps]
    return kept


def hankel_rank(process, between=None):
    """The rank of the weights of all prefixes and suffixes, with a matrix put between the two."""
    steps, between = process.steps.values(), eye(len(process.final)) if between is None else between
    columns = [between @ column for _, column in word_vectors(process.final, [step.T for step in steps])]
    return rank(np.array([row @ c for c in columns]) for _, row in word_vectors(process.initial, steps))


def difference(first, second):
    corner = zeros(len(first.final), len(second.final))
    steps = {
        a: np.block([[first.step(a), corner], [corner.T, second.step(a)]]) for a in first.steps | second.steps
    }
    return Process(np.hstack([first.initial, -second.initial]), steps, np.hstack([first.final, second.final]))


def first_difference(first, second):
    """The length of a shortest word on which they differ."""
    gap = difference(first, second)
    vectors = word_vectors(gap.initial, gap.steps.values())
    return next((length for length, row in vectors if not is_zero(row @ gap.final)), NEVER)


def is_relabelling(first, second):
    return len(first.final) == len(second.final) and any(
        same(second.initial[order], first.initial)
        and same(second.final[order], first.final)
        and all(same(second.step(a)[order][:, order], first.step(a)) for a in first.steps | second.steps)
        for order in map(list, permutations(range(len(first.final))))
    )


def change(process):
    return sum(process.steps.values(), -eye(len(process.final)))


def processes(claim, numbers, keys="", optional="", signs=None):
    models, *_ = fields(claim, f"models kind {keys}", optional)
    return [read_process(model, numbers, signs) for model in models]


def equivalent(claim, numbers, *_):
    return first_difference(*processes(claim, numbers)) == NEVER


def relabelled(claim, numbers, *_):
    return is_relabelling(*processes(claim, numbers))


def rebased(claim, numbers, *_):
    pair = processes(claim, numbers, "matrix phase conjugated")
    (u, v), (other_u, other_v) = (
        (numbers.matrix(m["unitary"]), numbers.row(m["state"])) for m in claim["models"]
    )
    tails, other_tails = ([m["alphabet"][tail] for tail, _ in m["edges"]] for m in claim["models"])
    w, phase = numbers.matrix(claim["matrix"], len(v), len(v)), numbers.matrix(claim["phase"], 1, 1)[0, 0]
    u, v = (u.conj(), v.conj()) if flag(claim["conjugated"]) else (u, v)
    return (
        first_difference(*pair) == NEVER
        and same(w @ w.conj().T, eye(len(w)))
        and all(a == b or is_zero(w[i, j]) for i, a in enumerate(other_tails) for j, b in enumerate(tails))
        and same(w @ u @ w.conj().T * phase, other_u)
        and same(w @ v, other_v)
    )


def radii(matrix, data, numbers):
    bounds = numbers.matrix(data, None, data["columns"])
    assert is_nonnegative(bounds) and len(bounds) in (1, len(matrix)) and data["columns"] in (1, 2)
    absolute = bounds[:, 1:] if data["columns"] == 2 else 0
    return abs(matrix) * bounds[:, :1] + absolute * (abs(matrix) > TINY)


def standing_for(process, errors, numbers):
    """The process whose entries have errors, and those."""
    if errors is None or "source" not in errors:
        return process, errors
    source, errors = fields(errors, "source errors")
    return read_process(source, numbers, True), errors


def radius(process, errors, word, numbers):
    if errors is None or not set(word) <= process.steps.keys():
        return 0

    def weight(share):
        def grown(matrix, data):
            return abs(matrix) + share * radii(matrix, data, numbers)

        row, final = (
            grown(process.initial[None], errors["initial"]),
            grown(process.final[:, None], errors["final"]),
        )
        for place, a in enumerate(map(list(process.steps).index, word)):
            if process.emission is None:
                row = row @ grown(process.steps[word[place]], errors["moves"][a])
            else:
                row = row @ grown(process.move, errors["moves"][0]) if place else row
                row = row * grown(process.emission, errors["emission"])[:, a]
        return (row @ final).item()

    return weight(1) - weight(0)


def enclosed_difference(claim, numbers):
    pair, word = processes(claim, numbers, "word shortest errors enclosed"), list(map(symbol, claim["word"]))
    noise = sum(radius(p, errors, word, numbers) for p, errors in zip(pair, claim["errors"], strict=True))
    return (
        flag(claim["enclosed"])
        and abs(pair[0].weight(word) - pair[1].weight(word)) > noise + TINY
        and (not flag(claim["shortest"]) or first_difference(*pair) >= len(word))
    )


def different(claim, numbers, witness, statement):
    if "enclosed" in claim:
        return enclosed_difference(claim, numbers)
    keys = "word shortest", "point errors"
    word, there = list(map(symbol, claim["word"])), numbers.at(map(fraction, claim.get("point", [])))
    pair = processes(claim, there, *keys, signs=True)
    first, second = (process.weight(word) for process in pair)
    spelled = (
        "weights there are (.*?) and (.*?)[.]"
        if there.point
        else "weight (.*) in model 1 and (.*) in model 2"
    )
    stated = map(numbers.spelled, re.search(spelled, statement).groups())
    sources = [standing_for(p, e, there) for p, e in zip(pair, claim.get("errors", [None] * 2), strict=True)]
    noise = sum(radius(*source, word, there) for source in sources)
    return (
        abs(first - second) > TINY
        and there.in_range()
        and abs(sources[0][0].weight(word) - sources[1][0].weight(word)) > noise + TINY
        and is_zero([next(stated) - first, next(stated) - second])
        and (not flag(claim["shortest"]) or first_difference(*processes(claim, numbers, *keys)) >= len(word))
    )


def minimal(claim, numbers, *_):
    model, form = processes(claim, numbers)
    return first_difference(model, form) == NEVER and hankel_rank(model) == len(form.final)


def words(process, length):
    return product(process.steps, repeat=length)


def ergodic(claim, numbers, witness, statement):
    process, *forms = processes(claim, numbers, "components", "assume_process")
    laws = [[process.weight(word) for word in words(process, length)] for length in range(4)]
    if flag(claim.get("assume_process", False)) != statement.startswith("Assume that"):
        return False
    if claim.get("assume_process") and not all(map(is_nonnegative, laws)):
        return True
    components = hankel_rank(process) - hankel_rank(process, change(process))
    return (
        all(is_zero(sum(law) - 1) and (numbers.point or is_nonnegative(law)) for law in laws)
        and all(first_difference(process, form) == NEVER for form in forms)
        and index(claim["components"]) == components
        and ("not ergodic" in statement) == (components > 1)
    )


def stationary(claim, numbers, *_):
    (process,) = processes(claim, numbers, "laws", "limit assume_process")
    size, moved = len(process.final), change(process)
    laws = numbers.matrix(claim["laws"], None, size)
    holds = [is_zero(laws @ moved), len(laws) == rank(laws) == size - rank(moved)]
    if claim["models"][0]["type"] in MARKOV:
        holds += [is_zero(laws @ process.final - 1), numbers.point or is_nonnegative(laws)]
        holds += [is_zero(first * second) for first, second in combinations(laws, 2)]
    if "limit" in claim:
        limit = numbers.row(claim["limit"], size)
        holds += [is_zero(limit @ moved), rank([*moved, process.initial - limit]) == rank(moved)]
    return all(holds)


def is_twin(first, second):
    return first_difference(first, second) == NEVER and not is_relabelling(first, second)


def twin(claim, numbers, *_):
    (first, second), (kind,) = processes(claim, numbers), {model["type"] for model in claim["models"]}
    return kind in MARKOV and len(first.final) == len(second.final) and is_twin(first, second)


def neighbours(process):
    """Models of the same type with a little of one state mixed into another, or of one start moved."""
    size, alphabet = len(process.final), list(process.steps)
    for (i, j), share in product(permutations(range(size), 2), (mp.mpf("1e-30"), mp.mpf("-1e-30"))):
        shift = eye(size)[j] - eye(size)[i]
        yield process._replace(initial=process.initial + shift * share)
        there, back = (eye(size) + np.outer(eye(size)[i], shift) * t for t in (share, -share / (1 - share)))
        steps = [back @ step @ there for step in process.steps.values()]
        if process.emission is None:
            yield Process(process.initial @ there, dict(zip(alphabet, steps, strict=True)), process.final)
        elif is_nonnegative(emission := np.array([step @ process.final for step in steps]).T):
            yield emitting(process.initial @ there, sum(steps), emission, process.final, alphabet)


def identifiable(claim, numbers, *_):
    """A search for a twin, which can refute the claim and cannot prove it."""
    (process,) = processes(claim, numbers)
    return claim["models"][0]["type"] in MARKOV and not has_near_twin(process)


def has_near_twin(process):
    return any(
        all(map(is_nonnegative, [other.initial, *other.steps.values()]))
        and all(is_zero(process.weight([a, a]) - other.weight([a, a])) for a in process.steps)
        and is_twin(process, other)
        for other in neighbours(process)
    )


def grid(numbers, values=(0, 1, 0.5, -1)):
    """Simple points, since those are where equations hold."""
    return map(numbers.at, islice(product(values, repeat=len(numbers.point)), 100))


def conditions_hold(claim, numbers, keys, is_low):
    """A tangent that has no value is one that is too large to tell from that."""
    angles = [k for k, name in enumerate(numbers.names) if name.startswith("tan(`")]
    sets = [places for size in range(len(angles) + 1) for places in combinations(angles, size)]
    for places, part in zip(sets, [claim, *claim.get("ends", [])], strict=True):
        for start in [numbers, *grid(numbers)]:
            there = start.at(TINY**-1.2 if k in places else x for k, x in enumerate(start.point))
            try:
                if part is None:
                    entries = [abs(x) for m in matrices_of(claim["models"]) for x in there.matrix(m).flat]
                    if start is numbers and max(entries) < 1 / TINY:
                        return False
                    continue
                low = is_low(*processes(claim, there, f"equations branches {keys}", "ends", signs=False))
            except Pole:
                continue
            on_a_branch = any(is_zero(start.column(branch)) for branch in part["branches"])
            if not low == is_zero(start.column(part["equations"])) == on_a_branch:
                return False
    return True


def matrices_of(data):
    if type(data) is dict and "rows" in data:
        return [data]
    items = data.values() if type(data) is dict else data if type(data) is list else []
    return [matrix for item in items for matrix in matrices_of(item)]


def agreement_conditions(claim, numbers, *_):
    return conditions_hold(claim, numbers, "", lambda *pair: first_difference(*pair) == NEVER)


def drop_conditions(claim, numbers, *_):
    return conditions_hold(claim, numbers, "dimension", lambda p: hankel_rank(p) < index(claim["dimension"]))


def relabellings_in_family(claim, numbers):
    """By Gauss and Newton's method, from the relabelled entries back to the parameters."""

    def entries(point, order=slice(None)):
        (process,) = processes(claim, numbers.at(point), "lower upper")
        steps = [step[order][:, order] for step in process.steps.values()]
        return np.array(
            [float(x.real) for table in (process.initial[order], *steps) for x in np.ravel(table)]
        )

    (process,), start = processes(claim, numbers, "lower upper"), [float(x) for x in numbers.point]
    wanted = (entries(start, list(order)) for order in permutations(range(len(process.final))))
    return sum(least_squares(lambda x, goal=goal: entries(x) - goal, start).cost < 1e-14 for goal in wanted)


def independent_parameters(claim, numbers, _, statement):
    """The Jacobian by central differences, on the words that determine a derivative of twice the size."""

    def weights(shift):
        (process,) = processes(claim, numbers.at(numbers.point + shift), "lower upper")
        values = [
            process.weight(word) for n in range(2 * len(process.final) + 1) for word in words(process, n)
        ]
        return np.array([part for value in values for part in (value.real, value.imag)])

    if (count := re.search(r"these included, is (\d+)", statement)) and int(
        count[1]
    ) != relabellings_in_family(claim, numbers):
        return False
    step = mp.mpf("1e-130")
    jacobian = [(weights(shift) - weights(-shift)) / step for shift in eye(len(numbers.point)) * step]
    return index(claim["lower"]) <= rank(jacobian) <= index(claim["upper"])


def distance(claim, numbers, witness, statement):
    pair, length = processes(claim, numbers, "length"), integer(claim["length"])
    spelled = r"length \d+ is (.*)\. Their .* length is (.*?)(?:, on (.*))?\.$"
    total, peak, word = re.search(spelled, statement, re.MULTILINE).groups()
    total, peak, gap = numbers.spelled(total), numbers.spelled(peak), difference(*pair)
    if first_difference(*pair) > length:
        return length >= 0 and total == peak == 0 and word is None
    rows, sizes = [gap.initial], [[abs(gap.weight([]))]]
    for _ in range(length):
        rows = [moved for row in rows for step in gap.steps.values() if not is_zero(moved := row @ step)]
        sizes.append([abs(row @ gap.final) for row in rows])
        assert len(rows) < 10_000, "out of the oracle's reach"
    word = list(map(symbol, json.loads(word or "[]")))
    greatest = max(size for level in sizes for size in level)
    return len(word) <= length and is_zero(
        [sum(sizes[-1]) - 2 * total, greatest - peak, abs(gap.weight(word)) - peak]
    )


def distance_bounds(claim, numbers, witness, statement):
    """Past the reach of brute force, a shorter length can still refute the upper bound of two laws."""
    pair, length = processes(claim, numbers, "length", "errors"), integer(claim["length"])
    lower, upper = re.search(r"at least (\S+?)(?: and at most (\S+))?\.$", statement, re.MULTILINE).groups()
    lower, upper, tried = mp.mpf(lower), mp.mpf(upper or "inf"), min(length, 6)
    errors = claim.get("errors", [None, None])
    sides = [
        within_rounding(*standing_for(p, e, numbers), numbers) for p, e in zip(pair, errors, strict=True)
    ]
    for first, second in islice(product(*sides), 0, None, 5):
        gap = difference(first, second)
        total = sum(abs(gap.weight(word)) for word in words(gap, tried)) / 2
        too_small = tried == length and total < lower - TINY
        if too_small or (total > upper + TINY and (tried == length or is_zero(change(gap) @ gap.final))):
            return False
    return length >= 0 and lower <= upper


def corners(laws, limits):
    """Laws within the limits that are the likeliest to refute: nearer to each other, or with more zeros."""
    shift = sum(laws) / len(laws) - laws
    share = min([1, *(r / abs(x) for r, x in zip(limits.flat, shift.flat, strict=True) if abs(x) > TINY)])
    sparse = laws.copy()
    for row, room in zip(sparse, limits, strict=True):
        top = max(range(len(row)), key=lambda j: row[j].real)
        spare = room[top]
        for j, x in enumerate(abs(row)):
            if j != top and x <= min(room[j], spare):
                row[top], row[j], spare = row[top] + x, 0, spare - x
    return [laws, laws + share * shift, sparse]


def within_rounding(process, errors, numbers):
    """Some of the models within the rounding of a Markov model. Of any other, only itself."""
    moves = [process.move] if process.emission is not None else list(process.steps.values())
    if (
        errors is None
        or not is_nonnegative(moves)
        or not is_zero([*(sum(moves).sum(axis=1) - 1), *(process.final - 1)])
    ):
        return [process]
    limits = np.hstack([radii(m, data, numbers) for m, data in zip(moves, errors["moves"], strict=True)])
    starts = corners(process.initial[None], radii(process.initial[None], errors["initial"], numbers))[::2]
    pairs = list(product(starts, corners(np.hstack(moves), limits)))
    if process.emission is None:
        steps = (dict(zip(process.steps, np.hsplit(wide, len(moves)), strict=True)) for _, wide in pairs)
        return [Process(start[0], each, process.final) for (start, _), each in zip(pairs, steps, strict=True)]
    emissions = corners(process.emission, radii(process.emission, errors["emission"], numbers))
    return [emitting(s[0], m, e, process.final, list(process.steps)) for s, m in pairs for e in emissions]


def with_errors(oracle, holds):
    """The oracle for the numbers as they stand, and `holds` for the models within the rounding."""

    def judge(claim, numbers, witness, statement):
        plain = {key: value for key, value in claim.items() if key != "errors"}
        if not oracle(plain, numbers, witness, statement.partition(" Every model within")[0]):
            return False
        if "errors" not in claim:
            return True
        first, *others = (read_process(model, numbers) for model in claim["models"])
        models = within_rounding(*standing_for(first, claim["errors"][0], numbers), numbers)
        return len(claim["errors"]) == len(claim["models"]) and all(
            holds(m, others, statement) for m in models
        )

    return judge


def keeps_dimension(process, others, statement):
    return hankel_rank(process) >= int(re.search(r"dimension at least (\d+)", statement)[1])


def keeps_ergodicity(process, others, statement):
    several = hankel_rank(process) - hankel_rank(process, change(process)) > 1
    return f"rounding of model 1 is {'ergodic' if several else 'not ergodic'}" not in statement


PROCESS_ORACLES = {
    "equivalent": equivalent,
    "relabelled": relabelled,
    "rebased": rebased,
    "different": different,
    "minimal": with_errors(minimal, keeps_dimension),
    "ergodic": with_errors(ergodic, keeps_ergodicity),
    "stationary": stationary,
    "twin": with_errors(twin, lambda process, others, _: not is_relabelling(process, others[0])),
    "identifiable": with_errors(identifiable, lambda process, *_: not has_near_twin(process)),
    "locally-identifiable": identifiable,  # which looks only for near twins
    "agreement-conditions": agreement_conditions,
    "drop-conditions": drop_conditions,
    "independent-parameters": independent_parameters,
    "distance": distance,
    "distance-bounds": distance_bounds,
}

"""Random changes to the JSON of a certificate. Many keep it well formed, so that they reach the rule."""

import json
import signal
from contextlib import suppress
from copy import deepcopy
from functools import cache

import exactid as ex
from exactid.kernel.theorem import Undecided
from tests.fixtures.make import CERTIFICATES, certificate

JUNK = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    1.0,
    0.5,
    2**64,
    "",
    "a",
    "1",
    "-0",
    "١",
    "1/2",
    [],
    [[]],
    [0],
    {},
    {"0": 1},
]
FIELDS = [
    {"imaginary": True},
    {"parameters": ["t"]},
    {"parameters": ["s", "t"]},
    {"root": {"polynomial": [-2, 0, 1], "interval": [[-3, 2], [-1, 1]]}},
    {"root": {"polynomial": [-3, 0, 1], "interval": [[3, 2], [2, 1]]}},
    # Reducible: θ is 1 for x² − 1, and √2 or 3 for (x² − 2)(x − 3).
    {"root": {"polynomial": [-1, 0, 1], "interval": [[3, 4], [4, 3]]}},
    {"root": {"polynomial": [6, -2, -3, 1], "interval": [[7, 5], [3, 2]]}},
    {"root": {"polynomial": [6, -2, -3, 1], "interval": [[29, 10], [31, 10]]}},
]


def places(data):
    """Each part of some JSON, as its container and its key."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


def is_matrix(value):
    return isinstance(value, dict) and "denominators" in value


def place(data, rng, wanted=lambda value: True):
    return rng.choice([(holder, key) for holder, key in places(data) if wanted(holder[key])])


def part(data, rng, wanted):
    holder, key = place(data, rng, wanted)
    return holder[key]


@cache
def spare_parts():
    """The parts of all fixtures, by the key that they have there."""
    parts = {}
    for holder, key in places([certificate(name) for name in CERTIFICATES]):
        parts.setdefault(key, []).append(holder[key])
    return parts


def scaled(entry, factor):
    return [[int(c) * factor, *rest] for c, *rest in entry] if type(entry) is list else int(entry) * factor


def terms(entry, data):
    """An entry as a list of terms."""
    return entry if type(entry) is list else [[entry, 0, 0, *[0] * len(data["field"].get("parameters", []))]]


def plus(entry, amount, data):
    return [*entry, *terms(amount, data)] if type(entry) is list else int(entry) + amount


def finer_row(matrix, i, factor):
    """Row i over a larger denominator, which leaves its value."""
    matrix["denominators"][i] = int(matrix["denominators"][i]) * factor
    matrix["rows"][i] = [scaled(entry, factor) for entry in matrix["rows"][i]]
    return matrix["rows"][i]


def some_row(data, rng):
    matrix = part(data, rng, is_matrix)
    return finer_row(matrix, rng.randrange(len(matrix["rows"])), rng.choice([1, 2, 3, 10**6]))


# Changes that know nothing of the format.


def change_a_number(data, rng):
    holder, key = place(data, rng, lambda value: type(value) is int)
    holder[key] = rng.choice([holder[key] + 1, holder[key] - 1, -holder[key], 2 * holder[key], 0])


def change_a_value_of_the_claim(data, rng):
    values = [(h, k) for h, k in places(data["claim"]) if type(k) is str and type(h[k]) in (int, bool)]
    holder, key = rng.choice([(holder, key) for holder, key in values if key != "columns"])
    holder[key] = not holder[key] if type(holder[key]) is bool else holder[key] + rng.choice([-1, 1])


def flip_a_flag(data, rng):
    holder, key = place(data, rng, lambda value: type(value) is bool)
    holder[key] = not holder[key]


def put_junk(data, rng):
    holder, key = place(data, rng)
    holder[key] = deepcopy(rng.choice([*JUNK, [holder[key]]]))


def delete(data, rng):
    holder, key = place(data, rng)
    del holder[key]


def duplicate(data, rng):
    items = part(data, rng, lambda value: type(value) is list and value)
    items.insert(rng.randrange(len(items) + 1), deepcopy(rng.choice(items)))


def swap(data, rng):
    holder = part(data, rng, lambda value: isinstance(value, list | dict) and len(value) > 1)
    first, second = rng.sample(list(holder) if type(holder) is dict else range(len(holder)), 2)
    holder[first], holder[second] = holder[second], holder[first]


def graft(data, rng):
    holder, key = rng.choice([(holder, key) for holder, key in places(data) if type(key) is str])
    holder[key] = deepcopy(rng.choice(spare_parts()[key]))


def add_a_key(data, rng):
    key = rng.choice([key for key in spare_parts() if type(key) is str])
    part([data], rng, lambda value: type(value) is dict)[key] = deepcopy(rng.choice(spare_parts()[key]))


# Changes that keep matrices, models or fields well formed.


def respell_an_entry(data, rng):
    row = some_row(data, rng)
    j = rng.randrange(len(row))
    row[j] = rng.choice([terms(row[j], data), plus(plus(terms(row[j], data), 5, data), -5, data)])


def make_sparse(data, rng):
    matrix = part(data, rng, is_matrix)
    matrix["rows"] = [
        {str(j): str(x) if type(x) is int else x for j, x in enumerate(row) if x} for row in matrix["rows"]
    ]


def nudge_an_entry(data, rng):
    row = some_row(data, rng)
    j = rng.randrange(len(row))
    row[j] = plus(row[j], rng.choice([-1, 1]), data)


def move_weight_within_a_row(data, rng):
    row = some_row(data, rng)
    for j, amount in zip(rng.sample(range(len(row)), 2), (1, -1), strict=True):
        row[j] = plus(row[j], amount, data)


def copy_a_row(data, rng):
    matrix = part(data, rng, is_matrix)
    i, j = rng.sample(range(len(matrix["rows"])), 2)
    for key in "rows", "denominators":
        matrix[key][i] = deepcopy(matrix[key][j])


def change_symmetrically(data, rng):
    matrix = part(data, rng, lambda value: is_matrix(value) and value["columns"] == len(value["rows"]))
    i, j, amount = *rng.choices(range(matrix["columns"]), k=2), rng.choice([-3, -1, 1, 3])
    for row, column in {(i, j), (j, i)}:
        entries = matrix["rows"][row]
        entries[column] = plus(entries[column], amount * int(matrix["denominators"][row]), data)


def resize(data, rng):
    """Drop or repeat the last row or column of a matrix."""
    matrix, more = part(data, rng, is_matrix), rng.random() < 0.5
    lists = rng.choice([[matrix["rows"], matrix["denominators"]], matrix["rows"]])
    matrix["columns"] += (2 * more - 1) * (lists is matrix["rows"])
    for items in lists:
        items[-1:] = [deepcopy(item) for item in items[-1:] * 2 * more]


def multiply_by_a_letter(data, rng):
    """An entry times θ, i or a parameter; or a divisor for its matrix."""
    matrix = part(data, rng, is_matrix)
    row = rng.choice(matrix["rows"])
    holder, key = rng.choice([(row, rng.randrange(len(row)))] * 3 + [(matrix, "divisor")])
    holder[key] = terms(holder[key] if holder is row else matrix.get(key, 1), data)
    term = rng.choice(holder[key])
    term[rng.randrange(1, len(term))] += 1


def change_the_field(data, rng):
    data["field"] |= deepcopy(rng.choice(FIELDS))


def change_the_models(data, rng):
    models, other = data["claim"]["models"], deepcopy(rng.choice(rng.choice(spare_parts()["models"])))
    models[:] = rng.choice([models[::-1], [deepcopy(models[0]), *models[:-1]], [*models[:-1], other]])


def rename_a_symbol(data, rng):
    old = json.dumps(rng.choice(data["claim"]["models"][0]["alphabet"]))
    new = json.dumps(rng.choice(["a", "b", "c", 0, "0", ["a", [1]], '"\n', "é"]))
    data["claim"] = json.loads(json.dumps(data["claim"]).replace(old, new, rng.choice([1, -1, -1])))


def change_every_copy(data, rng):
    """Change a part of the claim alike wherever it occurs, so that both models stay in step."""
    old = part(data["claim"], rng, lambda value: isinstance(value, dict))
    new = {"field": data["field"], "claim": deepcopy(old)}
    rng.choice([move_weight_within_a_row, copy_a_row, swap])(new, rng)
    for holder, key in [(holder, key) for holder, key in places(data) if holder[key] == old]:
        holder[key] = deepcopy(new["claim"])


def change_the_kind(data, rng):
    """To one whose claim has the same keys."""
    claims = [claim for claim in spare_parts()["claim"] if claim.keys() == data["claim"].keys()]
    data["claim"]["kind"] = rng.choice(claims)["kind"]


CHANGES = [
    *[change_a_number, nudge_an_entry, move_weight_within_a_row] * 3,
    *[change_a_value_of_the_claim, flip_a_flag, put_junk, delete, duplicate, swap, graft, add_a_key],
    *[respell_an_entry, make_sparse, copy_a_row, change_symmetrically, resize, multiply_by_a_letter],
    *[change_the_field, change_the_models, rename_a_symbol, change_every_copy, change_the_kind],
]


def alter(text, rng):
    """A certificate that differs from the given JSON by one to three changes."""
    data = json.loads(text)
    unchanged = json.dumps(data)
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3])):
        # A change gives up where the certificate lacks the part that it needs.
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            rng.choice(CHANGES)(data, rng)
    return data if json.dumps(data) != unchanged else alter(text, rng)


def accepted(data):
    """The statement, or None. A timer stands in for the limit, since a process for each check is slow."""

    def stop(*_):
        raise Undecided

    previous = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, 0.5)
    try:
        return ex.verify(data, patient=True).statement
    except Undecided:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)

"""Whether a claim about the Markov order or the number of states is true, as far as brute force can tell."""

import numpy as np

from tests.soundness.process_oracles import (
    NEVER,
    first_difference,
    hankel_rank,
    keeps_dimension,
    processes,
    with_errors,
    word_vectors,
    words,
)
from tests.soundness.reader import eye, index, is_zero


def order_of(process):
    size = hankel_rank(process)

    def rank_after(word):
        between = eye(len(process.final))
        for symbol in word:
            between = between @ process.step(symbol)
        return hankel_rank(process, between)

    lengths = range(size * (size - 1) // 2 + 1)
    return next((k for k in lengths if all(rank_after(word) < 2 for word in words(process, k))), None)


def markov_order(claim, numbers, *_):
    (process,) = processes(claim, numbers, "order")
    return order_of(process) == (claim["order"] if claim["order"] is None else index(claim["order"], 99))


def keeps_order(process, others, statement):
    order = order_of(process)
    return order is None or ("no finite order" not in statement and f"at least {order + 1}" not in statement)


def small_models_exist(process, kind):
    """The sizes of models that are known: the process itself, its split, and the one on its beliefs."""
    parts = [process.initial, process.final, *process.steps.values()]
    sizes = []
    if all(x.real >= 0 and is_zero([x.imag]) for part in parts for x in np.ravel(part)):
        emits = process.emission is not None or kind == "mealy"
        sizes.append(len(process.final) * (1 if emits else len(process.steps)))
    futures = np.array(
        [column for _, column in word_vectors(process.final, [s.T for s in process.steps.values()])]
    )
    beliefs = [process.initial]
    for belief in beliefs:
        for row in (belief @ step for step in process.steps.values()):
            total = row @ process.final
            if not is_zero([total]) and not any(is_zero(futures @ (row / total - old)) for old in beliefs):
                beliefs.append(row / total)
        if len(beliefs) > 12:
            return sizes
    return [*sizes, len(beliefs) * (1 if kind == "mealy" else len(process.steps))]


def smallest_hmm(claim, numbers, *_):
    process, *found = processes(claim, numbers, "type lower")
    assert claim["type"] in ("hmm", "mealy") and all(m["type"] == claim["type"] for m in claim["models"][1:])
    lower = NEVER if claim["lower"] is None else index(claim["lower"], 10**7)
    if any(first_difference(process, other) != NEVER for other in found):
        return False
    laws = [sum(process.weight(word) for word in words(process, length)) - 1 for length in range(4)]
    known = small_models_exist(process, claim["type"]) if is_zero(laws) else []
    return lower <= min([*known, *(len(other.final) for other in found)], default=NEVER)


REALISATION_ORACLES = {
    "markov-order": with_errors(markov_order, keeps_order),
    "smallest-hmm": with_errors(smallest_hmm, keeps_dimension),
}

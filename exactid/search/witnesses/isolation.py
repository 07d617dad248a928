"""The witness that a model is locally identifiable."""

from itertools import chain, count, islice, product
from random import Random

from exactid.fields.field import Field
from exactid.fields.linear import rref, solve
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.processes.isolation import constraints, laws
from exactid.kernel.processes.process import Process
from exactid.search.modular.minors import independence
from exactid.search.modular.relations import independent_at_a_prime
from exactid.search.proposal import Witness, Word
from exactid.search.witnesses.inner_points import inner_point

# The exact combination has about as many digits as the whole Jacobian has in a column.
MAX_ENTRIES = 200
MAX_BITS = 60_000


def trial_words(letters: int, size: int, entries: int) -> list[Word]:
    """The shortest words, and some longer ones for the states that only those reach."""
    draw = Random(0)
    short = chain.from_iterable(product(range(letters), repeat=length) for length in count(1))
    long = [tuple(draw.choices(range(letters), k=k)) for k in range(2, 2 * size + 1) for _ in range(3)]
    return list(dict.fromkeys([*islice(short, 3 * entries if letters > 1 else 1), *long]))


def isolation_witness(process: Process, field: Field) -> Witness | None:
    own = laws(process.initial, process.moves, process.emission)
    entries = beside(own).width
    if entries * field.degree > MAX_ENTRIES:
        return None
    words = trial_words(len(process.alphabet), process.size, entries)
    jacobian, positive, zero = constraints(process, words)
    kept = sorted({*range(len(own)), *independent_at_a_prime(jacobian)})
    jacobian = jacobian.take(kept).reduced()
    if sum(map(int.bit_length, jacobian.denominators)) > MAX_BITS:
        return None
    if (proof := independence(field, jacobian.columns(positive), trials=1)) is None:
        return None
    combination: Matrix | None = Matrix.constant(field.ring, 0, jacobian.height)
    if zero:
        # Whole numbers keep the elimination short.
        scales = Matrix(field.ring, 1, [{0: d} for d in jacobian.denominators])
        ordered = jacobian.scale_rows(scales).reduced().columns([*positive, *zero])
        reduced, pivots = rref(field, ordered)
        slopes = reduced.take(range(len(positive), len(pivots))).transposed()
        if (shares := inner_point(field, slopes)) is None:
            return None
        combination = solve(field, ordered.transposed(), slopes @ shares)
        combination = combination and combination.scale_rows(scales)
    if combination is None:
        return None
    chosen = [words[i - len(own)] for i in kept[len(own) :]]
    return {"words": chosen, "combination": combination.transposed(), "independence": proof}

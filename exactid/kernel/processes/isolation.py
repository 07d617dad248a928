"""The rule for the claim that no other model near a given one generates its process."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.identifiability import read_markov
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import prove_independent, read_words, word_rows
from exactid.kernel.processes.rounding import Ball
from exactid.kernel.reading import read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Theorem, require


def laws(initial: Matrix, moves: Sequence[Matrix], emission: Matrix | None) -> list[Matrix]:
    """The start, each state's moves side by side, and each state's emissions."""
    tables = [initial, beside(moves), *filter(None, [emission])]
    return [table.take([i]) for table in tables for i in range(table.height)]


def gradient(process: Process, word: tuple[int, ...]) -> Matrix:
    """Of the word's probability, by the entries of the laws. It follows from the product rule."""
    before = word_rows(process, [word[:t] for t in range(len(word))], Matrix.reduced, suffixes=False)
    after = word_rows(process, [word[t:] for t in range(len(word) + 1)], Matrix.reduced, suffixes=True)
    places = [[t for t, letter in enumerate(word) if letter == a] for a in range(len(process.alphabet))]
    by_steps = [before.take(ts).transposed() @ after.take(t + 1 for t in ts) for ts in places]
    if (emission := process.emission) is None:
        return beside(laws(after.take([0]), by_steps, None))
    by_move = [process.emitting(emission, a) @ part for a, part in enumerate(by_steps)]
    by_emission = beside([(part @ process.moves[0].transposed()).diagonal() for part in by_steps])
    return beside(laws(after.take([0]), [sum(by_move[1:], by_move[0])], by_emission))


def constraints(process: Process, words: Sequence[tuple[int, ...]]) -> tuple[Matrix, list[int], list[int]]:
    """The gradients of the laws' sums and then of the words, and the places of the entries > 0 and = 0."""
    own = laws(process.initial, process.moves, process.emission)
    entries, rows, start = beside(own), [], 0
    for law in own:
        ones = Matrix.constant(process.ring, 1, 1, law.width)
        rows.append(ones.padded(start, entries.width - start - law.width))
        start += law.width
    positive = Ball(entries).positive()[0]
    zero = [j for j in range(entries.width) if j not in positive]
    return stack([*rows, *(gradient(process, word) for word in words)]), sorted(positive), zero


def check_locally_identifiable(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """If other models with this process came ever nearer, their directions would have a limit d ≠ 0.

    Then J·d = 0, and d ≥ 0 at the zeros. The row y·J is positive at the zeros and 0 elsewhere, so d is 0 at
    the zeros. The other columns of J are independent, so d is 0 there too.
    """
    (process,) = read_markov(claim, ring, 1)
    read_object(witness, "the witness", "words combination independence")
    jacobian, positive, zero = constraints(process, read_words(witness["words"], "the words", process))
    slope = read_matrix(witness["combination"], ring, "the combination", 1, jacobian.height) @ jacobian
    require(slope.columns(positive).is_zero(), "the combination changes with an entry that is not 0")
    require(Ball(slope).positive()[0] == set(zero), "the combination does not rise with every zero")
    prove_independent(jacobian.columns(positive), witness["independence"], "the Jacobian")
    return Theorem(
        "Model 1 is locally identifiable: within some distance of it, no other model of its type and size "
        "gives every word the same probability."
    )

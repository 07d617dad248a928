"""Pairs of a prefix and a suffix that no two can share a state, from the zeros of the Hankel matrix."""

from itertools import islice
from random import Random

from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.conditions import mirrored
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import Residue, hankel_block
from exactid.search.proposal import Witness, Word

MAX_WORDS = 150
MAX_LENGTH = 30
ROUNDS = 60


def short_words(process: Process, residue: Residue) -> list[Word]:
    """The first words whose rows differ in where they are 0, or else in anything."""
    queue: list[tuple[Word, Matrix]] = [((), process.initial)]
    found, seen = list[Word](), set()
    for word, row in islice(queue, 10 * MAX_WORDS):
        terms = row.rows[0]
        lead = terms and pow(terms[min(terms)], -1, residue.modulus)
        key = frozenset((place, x * lead % residue.modulus) for place, x in terms.items())  # type: ignore[operator]
        if terms and key not in seen and len(word) <= MAX_LENGTH and len(found) < MAX_WORDS:
            seen.add(key)
            found.append(word)
            queue += [((*word, a), residue.of(process.after(row, a))) for a in range(len(process.alphabet))]
    return found


def fooling_set(process: Process, minor: Witness) -> Witness:
    """A large one, by greedy choices. A zero modulo the prime is one but for bad luck."""
    residue = Residue(minor, process.ring)
    image = residue.process(process.by_letters())
    prefixes, suffixes = short_words(image, residue), [v[::-1] for v in short_words(mirrored(image), residue)]
    occurs = views.supports(hankel_block(image, prefixes, suffixes, residue.of))
    rows = list({frozenset(columns): i for i, columns in reversed(list(enumerate(occurs)))}.values())
    patterns = {j: frozenset(i for i in rows if j in occurs[i]) for j in range(len(suffixes))}
    columns = {pattern: j for j, pattern in reversed(patterns.items())}.values()
    cells = [(i, j) for j in columns for i in patterns[j]]
    draw, best = Random(0), list[tuple[int, int]]()
    for _ in range(ROUNDS if len(cells) > 1 else 1):
        chosen: list[tuple[int, int]] = []
        # A cell whose row and column are mostly zeros rules out the fewest others.
        for i, j in sorted(cells, key=lambda c: len(occurs[c[0]]) * len(patterns[c[1]]) * draw.uniform(1, 3)):
            if not any(m in occurs[i] and j in occurs[k] for k, m in chosen):
                chosen.append((i, j))
        best = max(best, chosen, key=len)
    pairs = {"prefixes": [prefixes[i] for i, _ in best], "suffixes": [suffixes[j] for _, j in best]}
    return {"rule": "fooling-set", **pairs}

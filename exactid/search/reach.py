"""Whether the words of a process can be tried one by one. The kernel does not count its work, so ask here."""

from collections import Counter
from fractions import Fraction
from itertools import chain
from math import comb, inf, lcm

from exactid.kernel import views
from exactid.kernel.processes.distance import Cut, Rays
from exactid.kernel.processes.process import Level, Process
from exactid.search.forms import move_terms, step_matrices
from exactid.search.proposal import OutOfReach

MAX_ENUMERATED_TERMS = 2_000_000
# In units of one weight of a word: some ten seconds.
MAX_DISTANCE_WORK = 30_000_000
FEW_STEPS = 8
MAX_BOUNDED_STEPS = 1000
TOO_MANY_WORDS = "the words up to this length are too many to add up"


def words_of_length(process: Process, length: int) -> Level:
    """Raises `OutOfReach` once the words on the way outgrow a fixed size."""
    terms = 0
    for reached, level in enumerate(process.levels()):
        terms += views.term_count(level.vectors) + (reached + 8) * len(level.words)
        if reached == length or not level.words:
            break
        if terms + len(level.words) * len(process.alphabet) > MAX_ENUMERATED_TERMS:
            raise OutOfReach(TOO_MANY_WORDS)
    return level


def is_enumerable(process: Process, length: int) -> bool:
    """Whether the kernel can likely try each shorter word: it holds a term a path, or a word and state."""
    steps, size = max(length - 2, 0), max(process.size, 1)
    branching = move_terms(process) / size
    if process.emission:
        branching *= views.term_count(process.emission) / size
    if steps**2 > MAX_ENUMERATED_TERMS:
        return False
    paths = len(process.initial.rows[0]) * round(100 * branching + 1) ** steps // 100**steps
    cells = len(process.alphabet) ** steps * size * process.ring.degree
    return bool((min(paths, cells) + steps) * (steps + 1) * len(process.alphabet) <= 4 * MAX_ENUMERATED_TERMS)


def require_summable(process: Process, length: int, limit: int = MAX_DISTANCE_WORK) -> None:
    """Raises `OutOfReach` if the kernel would take long over the distance at this length.

    The classes of prefixes and suffixes are grown as the kernel will grow them. Weighing each pair, which
    is most of the work, is only counted. That stops once even the worst case is within the limit.
    """
    cut = Cut(process)
    step_bits = lcm(*{below for move in process.moves for below in move.denominators}).bit_length()
    # Over a few steps the numbers lengthen so fast that the trend would refuse what a plain sum can do.
    telling = inf if length <= FEW_STEPS else limit / 100  # the work after which a trend counts
    costs, work, worst = [weighing_work(cut)], 0, WorstCase(process)
    for rest in reversed(range(length)):
        if not cut.has_words or work + worst.work(cut, rest + 1) <= limit:
            return
        growing = growing_work(cut, step_bits)
        if work + growing > limit or (growing > telling and growing * rest > limit):
            raise OutOfReach(TOO_MANY_WORDS)
        cut.lengthen()
        costs = [*costs[-2:], growing + weighing_work(cut)]
        work += costs[-1]
        # Once some work is done, refuse as soon as the trend says that the rest is out of reach.
        ahead = Fraction(costs[-1] * rest)
        if cut.left.prolific and cut.right.prolific and rest:
            ahead = 2 * costs[-1] * Fraction(costs[-1], costs[0]) ** (min(rest, 99) // 2) * (1 + rest % 2)
        if work > limit or (work > telling and ahead > limit):
            raise OutOfReach(TOO_MANY_WORDS)


class WorstCase:
    """The most that further steps can cost. Only anagrams merge, and only if all moves are diagonal."""

    def __init__(self, process: Process) -> None:
        self.letters = len(process.alphabet)
        rows = (row for move in process.moves for row in enumerate(views.supports(move)))
        self.commutes = all(targets <= {state} for state, targets in rows)
        self.step_bits = sum(
            max(lcm(*m.denominators), *(abs(x) for row in m.rows for x in row.values()), 1).bit_length()
            for m in step_matrices(process)
        )
        self.class_work = term_work(process) * (process.size + 4) * self.letters + 10

    def work(self, cut: Cut, steps: int) -> float:
        if steps > MAX_BOUNDED_STEPS:
            return inf
        words = comb(steps + self.letters, steps) if self.commutes else steps * self.letters**steps
        left, right = len(cut.left.totals), len(cut.right.totals)
        work = words * (max(left, right) * self.class_work + left * right * pair_work(cut.process))
        return inf if work > MAX_DISTANCE_WORK else on_long_numbers(cut, work, 2 * steps * self.step_bits)


def density(process: Process) -> int:
    return move_terms(process) // (process.size * len(process.moves) + 1)


def term_work(process: Process) -> int:
    return 3 + density(process) // 8


def pair_work(process: Process) -> int:
    return process.size // 64 + (1 if process.ring.is_rational else 6)


def growing_work(cut: Cut, step_bits: int) -> int:
    process, side = cut.process, cut.right if cut.grows_backwards else cut.left
    terms = views.term_count(side.vectors) + 4 * len(side.totals)
    turning = process.size if cut.grows_backwards else 0
    work = (term_work(process) * terms + 30) * len(process.alphabet) + 100 + turning
    return on_long_numbers(cut, work, step_bits if density(process) > 8 else 0)


def weighing_work(cut: Cut) -> int:
    """A prefix and a suffix have a weight only if their vectors share a state."""
    prefixes, suffixes = (Counter(chain(*views.supports(side.vectors))) for side in (cut.left, cut.right))
    sharing = sum(count * suffixes[state] for state, count in prefixes.items())
    pairs = min(sharing, len(cut.left.totals) * len(cut.right.totals)) + 10 * len(cut.left.totals)
    return on_long_numbers(cut, pairs * pair_work(cut.process) + 1)


def on_long_numbers(cut: Cut, work: int, more_bits: int = 0) -> int:
    """The exponent is that of Karatsuba's multiplication."""

    def bits(side: Rays) -> int:
        entries = (abs(value) for row in side.vectors.rows[:9] for value in row.values())
        return max(side.totals, default=0).bit_length() + max(entries, default=0).bit_length()

    slowing = (1 + (bits(cut.left) + bits(cut.right) + more_bits) / 1000) ** 1.6
    return int(work * slowing) * cut.process.ring.degree

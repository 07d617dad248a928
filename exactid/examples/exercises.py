"""Exercises with small numbers. Every answer is certified, and every solution is computed."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from exactid.display.document import Document, Grid, Line, Part, Symbolic, Table, Word
from exactid.display.prose import formula, say
from exactid.examples import factor_exercises
from exactid.examples.problem import Exercise
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.names import as_count
from exactid.models.classical import HMM, WeightedAutomaton
from exactid.processes.basis_search import basis_search
from exactid.processes.equivalence import equivalent
from exactid.processes.minimization import minimize

MAX_SEED = 2**64
Law = list[Fraction]


def exercise(topic: str, seed: int | None = None, kind: str | None = None) -> Exercise:
    """A problem on "equivalence", "dimension" or "cmtfa". One seed always gives the same problem.

    Those on "cmtfa" are of the `kind` "loadings", "boundary", "referee" or "duality". Unless it is given,
    successive seeds take the kinds in turn.

    >>> import exactid as ex
    >>> problem = ex.examples.exercise("dimension", seed=1)
    >>> problem.answer.dimension == ex.minimize(problem.models[0]).dimension
    True
    >>> print(problem.solution)
    Solution
    ...
    """
    if not isinstance(topic, str) or topic.lower() not in TOPICS:
        raise InputError(f'topic is {describe(topic)}; give "equivalence", "dimension" or "cmtfa"')
    kinds = TOPICS[topic.lower()]
    number = Random().randrange(MAX_SEED) if seed is None else as_count(seed, "seed", MAX_SEED)
    if kind is None:
        kind = list(kinds)[number % len(kinds)]
    if not isinstance(kind, str) or kind not in kinds:
        raise InputError(f"kind is {describe(kind)}; give one of {', '.join(kinds)}")
    return kinds[kind](Random(number))


class Draft(NamedTuple):
    """The parameters of an HMM on the symbols a and b."""

    start: Law
    moves: list[Law]
    emissions: list[Law]

    def model(self) -> HMM:
        return HMM(*self, alphabet="ab")


def law(rng: Random, size: int, parts: int = 4) -> Law:
    cuts = [0, *sorted(rng.randint(0, parts) for _ in range(size - 1)), parts]
    return [Fraction(cuts[i + 1] - cuts[i], parts) for i in range(size)]


def draft(rng: Random, size: int, dimension: int) -> Draft:
    """It starts in state 0, and no two states emit alike."""
    while True:
        emissions = [[Fraction(k, 4), Fraction(4 - k, 4)] for k in rng.sample(range(5), size)]
        start = [Fraction(i == 0) for i in range(size)]
        drawn = Draft(start, [law(rng, size) for _ in range(size)], emissions)
        if minimize(drawn.model()).dimension == dimension:
            return drawn


def with_a_state_split(rng: Random, two: Draft) -> Draft:
    """State 1 becomes two that share out what reached it, which changes no word's probability."""

    def shared(row: Law, shares: Law) -> Law:
        return [row[0], *(row[1] * share for share in shares)]

    halves = [Fraction(1, 2)] * 2
    moves = [shared(two.moves[0], halves), *(shared(two.moves[1], law(rng, 2, parts=2)) for _ in range(2))]
    return Draft(shared(two.start, halves), moves, [two.emissions[i] for i in (0, 1, 1)])


def equivalence_exercise(rng: Random) -> Exercise:
    two, alike = draft(rng, 2, 2), rng.random() < 0.5
    while True:
        three = with_a_state_split(rng, two)
        if not alike:
            three.moves[2] = law(rng, 3)
        first, second = two.model(), three.model()
        answer = equivalent(first, second)
        if bool(answer) == alike:
            break
    problem: Document = [Line("Do these two models give every word the same probability?")]
    problem += [*first._document(), *second._document()]
    return Exercise([first, second], problem, answer, [*compared(first, second), *answer._document()])


def compared(first: HMM, second: HMM) -> Document:
    """The row search on both models at once."""
    from sympy import diag

    left, right = first.as_mealy().transitions, second.as_mealy().transitions
    moves = {symbol: diag(left[symbol], right[symbol]) for symbol in first.alphabet}
    start = [*first.startprob, *(-second.startprob)]
    rows: list[list[Part | Line]] = [
        [
            Word(step.word),
            Grid(step.field, step.row),
            step.outcome("h"),
            *(Symbolic(model.probability(step.word)) if step.kept else "" for model in (first, second)),
        ]
        for step in basis_search(WeightedAutomaton(start, moves, [1] * len(start))).rows
    ]
    return [
        say(
            "A short way is to run the row search on both models side by side. Let $h(v)$ list the "
            "probability of the word $v$ from each of their five states, with the first model's two first. "
            "Then $h(sv) = T(s)·h(v)$, where entry $(i, j)$ of $T(s)$ is the probability that state $i$ "
            "emits the symbol $s$ and moves to state $j$. That is 0 for states of different models, so "
            "$T(s)$ is block diagonal. Start from the empty word $ε$, and extend a word only if its vector "
            "is independent of those kept so far. The last two columns are each model's $p(v)$. Each starts "
            "in its first state, which is named 0, so these are the first and third entries of $h(v)$."
        ),
        Table([formula("v"), formula("h(v)"), "outcome", "first", "second"], rows),
        Line(
            "The kept vectors span the vector of every word, and each model's probability is linear in "
            "that vector. So the models are equivalent exactly when they agree on the kept words. A word on "
            "which they disagree is said to separate them."
        ),
    ]


def dimension_exercise(rng: Random) -> Exercise:
    model = draft(rng, 3, rng.choice([1, 2, 2, 3, 3])).model()
    problem = Line(
        "Find the dimension of this process: the rank of its Hankel matrix. Give a basis of words."
    )
    search = basis_search(model)
    return Exercise([model], [problem, *model._document()], search, search.explain()._document())


TOPICS: dict[str, dict[str, Callable[[Random], Exercise]]] = {
    "equivalence": {"equivalence": equivalence_exercise},
    "dimension": {"dimension": dimension_exercise},
    "cmtfa": factor_exercises.KINDS,
}

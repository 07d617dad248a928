"""`equivalent` on families with known answers, and against brute force."""

import pickle
import random
from fractions import Fraction
from itertools import islice, permutations, product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactid as ex
from benchmarks import families, peers
from benchmarks.equivalence import sparse_chains
from benchmarks.families import Pair, Plain, sum_over_paths
from benchmarks.quantum import GENERATORS, algebraic_pair
from exactid.kernel.check import check
from exactid.search.modular.places import primes
from exactid.search.witnesses import separation_by_primes, subspaces

HALF = Fraction(1, 2)


def forward(model, word):
    """The forward algorithm on Fractions, for words too long to sum over paths."""
    vector, states = model.start, range(len(model.start))
    for letter in word:
        vector = [
            sum(vector[i] * model.emit[i][letter] * model.move[i][j] for i in states if vector[i])
            for j in states
        ]
    return sum(vector)


def assert_answer(pair, convert=lambda model: model):
    result = ex.equivalent(convert(ex.HMM(*pair.first)), convert(ex.HMM(*pair.second)))
    assert bool(result) == (pair.differs_at is None)
    if not result:
        assert (len(result.word), result.shortest) == (pair.differs_at, True)
        assert result.probabilities == tuple(forward(model, result.word) for model in pair[:2])
    assert check(result.certificate.to_json())
    return result


FAMILIES = {
    "relabelled": families.relabelled(25),
    "split": families.split(3),
    "split, dense": families.split(30),
    "similar": families.similar(6),
    "similar, larger": families.similar(40, 3),
    "redundant": families.redundant(20),
    "nudged": families.nudged(families.similar(30)),
    "nudged, tiny": families.nudged(families.relabelled(2)),
    "late": families.late(30, 29),
    "late, tiny": families.late(3, 2),
    "late, hesitating": families.late(12, 7, advance=Fraction(1, 3)),
}


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("convert", [lambda model: model, ex.HMM.as_mealy], ids=["hmm", "mealy"])
def test_families(name, convert):
    result = assert_answer(FAMILIES[name], convert)
    assert (result.relabelling is not None) == (name == "relabelled")
    assert str(result) in result.explain()


@pytest.mark.parametrize("count", [1, 3, 60])
def test_traps_for_the_very_primes_in_use(count):
    for pair in families.modular_traps(list(islice(primes(), count))):
        assert_answer(pair)


def test_a_prime_that_sees_only_a_longer_word():
    unseen = Fraction(next(primes()), 2**30)
    first, second, _ = families.late(21, 20)
    emit = [*second.emit[:12], [second.emit[12][0] + unseen, second.emit[12][1] - unseen], *second.emit[13:]]
    assert_answer(Pair(first, second._replace(emit=emit), 13))


def disguised_delay(steps, rng):
    """Automata that first differ on a word of `steps` letters, in bases in which no states are bisimilar."""
    size = steps + 1

    def automaton(weight):
        change = sympy.Matrix(size, size, lambda i, j: rng.randint(1, 2) if i < j else int(i == j))
        shifts = {
            a: sympy.Matrix(size, size, lambda i, j, a=a: (a + i % 2) * (j == i + 1)) for a in range(1, 6)
        }
        moves = {a: change.inv() * shift * change for a, shift in shifts.items()}
        return ex.WeightedAutomaton(change[0, :], moves, change.inv()[:, -1] * weight)

    return automaton(1), automaton(2)


def test_a_long_word_is_proved_shortest_by_elimination():
    result = ex.equivalent(*disguised_delay(13, random.Random(0)))
    assert (len(result.word), result.shortest) == (13, True)
    assert "nested" in result.explain()


def test_a_word_is_not_called_shortest_without_proof(monkeypatch):
    monkeypatch.setattr(separation_by_primes, "MAX_LAYER_COST", 0)
    result = ex.equivalent(*disguised_delay(13, random.Random(0)))
    assert (bool(result), result.shortest) == (False, False)
    assert "shortest" not in str(result)
    assert "shorter" not in result.certificate.statement


def test_a_singular_transition_matrix_needs_the_general_rule():
    thirds = [Fraction(1, 3)] * 3
    blurred = Plain(thirds, [thirds] * 3, [[1, 0], [0, 1], [HALF, HALF]])
    result = assert_answer(Pair(blurred, Plain([1], [[1]], [[HALF, HALF]]), None))
    assert not result.certificate.witness["graded"]


def test_long_entries_come_from_exact_elimination(monkeypatch):
    monkeypatch.setattr(subspaces, "MAX_PRIMES", 1)
    assert_answer(families.similar(20))
    assert_answer(families.similar(20), ex.HMM.as_mealy)


@pytest.mark.parametrize("changed", [False, True])
def test_sparse_chains(changed):
    a, b = (ex.HMM(*chain) for chain in sparse_chains(4500, changed))
    result = ex.equivalent(a, b)
    assert (bool(result), result.shortest) == (not changed, changed)


def test_a_difference_at_the_far_end_of_a_long_chain():
    size = 3000

    def chain(chance):
        steps = [[i, j, 1] for i, j in [*((i, i + 1) for i in range(size - 2)), (size - 1, size - 1)]]
        steps += [[size - 2, size - 1, chance], [size - 2, 0, 1 - chance]]
        emit = [[int(i < size - 1), int(i == size - 1)] for i in range(size)]
        return ex.HMM([1] + [0] * (size - 1), {"shape": [size, size], "entries": steps}, emit)

    result = ex.equivalent(chain(HALF), chain(Fraction(1, 3)))
    assert (result.word, result.shortest) == ((0,) * size, True)
    assert result.probabilities == (HALF, Fraction(2, 3))


def test_past_the_limit_the_answer_is_undecided(monkeypatch):
    monkeypatch.setattr(separation_by_primes, "MAX_INNER", 20)
    result = ex.equivalent(*(ex.HMM(*model) for model in families.similar(20)[:2]))
    assert (result.decided, result.certificate) == (False, None)
    with pytest.raises(ValueError, match=r"undecided.*distinct states"):
        bool(result)


def small_law(size, rng):
    total = rng.choice([1, 2, 2, 3])
    draws = [rng.randrange(size) for _ in range(total)]
    return [Fraction(draws.count(i), total) for i in range(size)]


def small_model(rng):
    size = rng.randint(1, 3)
    return Plain(small_law(size, rng), *([small_law(width, rng) for _ in range(size)] for width in (size, 2)))


def is_relabelling(first, second, order):
    states = range(len(first.start))
    return all(
        (first.start[i], first.emit[i]) == (second.start[order[i]], second.emit[order[i]])
        and all(first.move[i][j] == second.move[order[i]][order[j]] for j in states)
        for i in states
    )


def test_random_small_pairs_against_every_word(cases):
    rng, verdicts = random.Random(0), set()
    for _ in range(cases(quick=250)):
        first = small_model(rng)
        second = rng.choice([small_model(rng), small_model(rng), families.shuffled(first, rng)])
        if rng.random() < 0.3:
            second = second._replace(move=[small_law(len(second.start), rng), *second.move[1:]])
        sizes = len(first.start), len(second.start)
        words = (word for length in range(sum(sizes)) for word in product(range(2), repeat=length))
        length = next((len(w) for w in words if forward(first, w) != forward(second, w)), None)
        result = assert_answer(Pair(first, second, length))
        orders = permutations(range(sizes[0])) if sizes[0] == sizes[1] else []
        if result.relabelling is None:
            assert not any(is_relabelling(first, second, order) for order in orders)
        else:
            assert is_relabelling(first, second, result.relabelling)
        verdicts.add((length, result.relabelling is None))
    assert verdicts >= {(None, True), (None, False), (1, True), (2, True), (3, True)}


def test_random_sparse_pairs_against_the_textbook_search(cases):
    """Near copies, large enough to pass through lumping, the spans and each proof that a word is shortest."""
    rng, lengths = random.Random(1), set()
    for _ in range(cases(quick=60)):
        size = rng.randint(4, 14)
        kinds = [small_law(3, rng) for _ in range(3)]
        move = [small_law(size, rng) for _ in range(size)]
        first = second = Plain(small_law(size, rng), move, [rng.choice(kinds) for _ in range(size)])
        for _ in range(rng.randrange(3)):
            second = families.with_twin(second, rng.randrange(size), iter(lambda: HALF, None))
        if rng.random() < 0.7:
            move = second.move[:]
            move[rng.randrange(len(move))] = small_law(len(move), rng)
            second = second._replace(move=move)
        pair = Pair(first, families.shuffled(second, rng), None)
        pair = pair._replace(differs_at=peers.first_difference(pair))
        assert_answer(pair, rng.choice([ex.HMM.as_mealy, lambda model: model]))
        lengths.add(pair.differs_at)
    assert lengths >= {None, 2, 3, 4, 5}


@given(st.randoms(use_true_random=False), st.lists(st.integers(0, 1), max_size=5))
def test_probability_is_the_sum_over_hidden_paths(rng, word):
    plain = small_model(rng)
    model = ex.HMM(*plain)
    automaton = ex.WeightedAutomaton(
        plain.start, dict(enumerate(peers.letter_matrices(plain))), [1] * len(plain.start)
    )
    assert model.probability(word) == model.as_mealy().probability(word) == sum_over_paths(plain, word)
    assert automaton.probability(word) == sum_over_paths(plain, word)
    assert ex.equivalent(model, automaton)
    assert ex.equivalent(automaton, model.as_mealy())


def ring_of(lengths):
    """Disjoint cycles on which every state looks alike, so that refinement alone tells nothing."""
    size, move = sum(lengths), []
    for length in lengths:
        base = len(move)
        move += [[int(j == base + (i + 1) % length) for j in range(size)] for i in range(length)]
    return Plain([Fraction(1, size)] * size, move, [[1]] * size)


def test_relabellings_of_symmetric_models():
    rng = random.Random(0)
    first = ring_of([3, 6, 3, 4, 2])
    for _ in range(5):
        second = families.shuffled(first, rng)
        assert is_relabelling(first, second, assert_answer(Pair(first, second, None)).relabelling)
    assert assert_answer(Pair(ring_of([3, 3, 6]), ring_of([6, 6]), None)).relabelling is None


def test_a_relabelling_uses_the_names_of_states():
    a = ex.HMM(["1/3", "2/3"], [[0, 1], [HALF, HALF]], [[1, 0], [HALF, HALF]], "xy", ["dry", "wet"])
    b = ex.HMM(["2/3", "1/3"], [[HALF, HALF], [1, 0]], [[HALF, HALF], [0, 1]], "yx", ["p", "q"])
    result = pickle.loads(pickle.dumps(ex.equivalent(a, b)))
    assert result.relabelling == {"dry": "q", "wet": "p"}
    assert "dry → q, wet → p" in str(result)


def test_symbols_are_matched_by_name():
    coin = ex.HMM([1], [[1]], [["1/3", "2/3"]], "ab")
    assert ex.equivalent(coin, ex.HMM([1], [[1]], [["2/3", 0, "1/3"]], "bza"))
    result = ex.equivalent(coin, ex.HMM([1], [[1]], [["1/3", "2/3"]], "ac"))
    assert (result.word, result.probabilities) == (("b",), (Fraction(2, 3), 0))
    with pytest.raises(ex.InputError, match=r"no symbol in common.*rename"):
        ex.equivalent(coin, coin.rename({"a": 0, "b": 1}))
    with pytest.raises(ex.InputError, match="the second model is a str"):
        ex.equivalent(coin, "b.json")


def test_empty_and_zero_automata():
    zeros = [
        ex.WeightedAutomaton([], {"a": []}, []),
        ex.WeightedAutomaton([], {}, []),
        ex.WeightedAutomaton([0, 0], {"a": [[1, 2], [3, 4]]}, [1, 1]),
        ex.WeightedAutomaton([1, -1], {"a": [[2, 0], [1, 1]]}, [1, 1]),
        ex.WeightedAutomaton([1] * 20, {"a": [list(range(i, i + 20)) for i in range(20)]}, [0] * 20),
    ]
    for a, b in product(zeros, repeat=2):
        assert ex.equivalent(a, b)
    for zero in zeros:
        assert zero.probability("") == 0
        result = ex.equivalent(zero, ex.WeightedAutomaton([1], {"a": [[0]]}, [3]))
        assert (result.word, result.probabilities, result.shortest) == ((), (0, 3), True)


@pytest.mark.parametrize(
    "generator", [GENERATORS[2], GENERATORS[8], "cos(pi/7)", "2**(1/3)", "CRootOf(x**5 - x - 1, 0)"]
)
def test_a_change_of_basis_with_algebraic_entries(generator):
    first, second = algebraic_pair(12, generator)
    result = ex.equivalent(ex.HMM(*first), ex.HMM(*second))
    assert result and result.relabelling is None
    assert check(result.certificate.to_json())
    assert not ex.equivalent(ex.HMM(*first), ex.HMM(second[0], second[1][::-1], second[2]))


def test_models_over_different_fields():
    def coin(heads):
        return ex.HMM([1], [[1]], [[heads, f"1 - ({heads})"]])

    assert ex.equivalent(coin("sqrt(5 + 2*sqrt(6)) - sqrt(3) - 1"), coin("2*cos(pi/4) - 1"))
    result = ex.equivalent(coin("sqrt(2)/2"), coin("sqrt(2)/2 + sqrt(3)*1e-60"))
    assert result.probabilities[1] - result.probabilities[0] - sympy.sqrt(3) / 10**60 == 0 or (
        sympy.expand(result.probabilities[1] - result.probabilities[0]) == sympy.sqrt(3) / 10**60
    )


def test_complex_weights():
    rotation = ex.WeightedAutomaton([1, 0], {"a": [[0, 1], [-1, 0]]}, [1, 0])
    diagonal = ex.WeightedAutomaton([HALF, HALF], {"a": [["I", 0], [0, "-I"]]}, [1, 1])
    assert ex.equivalent(rotation, diagonal)
    assert ex.equivalent(rotation, ex.WeightedAutomaton([1], {"a": [["I"]]}, [1])).probabilities == (
        0,
        sympy.I,
    )

"""Short certificates that ask for far more time or memory than any machine has. Each function makes one."""

from tests.forgery import certificate, hmm, matrix

WIDEST = 4_194_303
ONE, ZERO = matrix([[1]]), matrix([[0]])
COIN = hmm([1], [[1]], [["1/2", "1/2"]])
NO_SUBSPACE = {"basis": ZERO, "dual": ZERO, "graded": False}


def sparse(width, rows, denominators=None, **divisor):
    return {"columns": width, "rows": rows, "denominators": denominators or [1] * len(rows), **divisor}


def number(entry, denominator=1, **divisor):
    return sparse(1, [[entry]], [denominator], **divisor)


def scalars(*moves, initial=ONE):
    """An automaton with one state."""
    alphabet = list(range(len(moves)))
    return {
        "type": "automaton",
        "alphabet": alphabet,
        "initial": initial,
        "transitions": [*moves],
        "final": ONE,
    }


def parameters(count):
    return {"parameters": [f"p{k}" for k in range(count)]}


def term(k, count, power=1):
    """Parameter k of `count`, to a power. With k = None it is 1."""
    return [1, 0, 0, *(power * (j == k) for j in range(count))]


def different(first, second, word, field=None, **claim):
    return certificate("different", [first, second], None, field, word=word, **{"shortest": False, **claim})


def silent_chain(states, letters):
    """An HMM that stays where it is and only ever emits its first letter."""
    return {
        "type": "hmm",
        "alphabet": list(range(letters)),
        "startprob": sparse(states, [{"0": 1}]),
        "transmat": sparse(states, [{"0": 1}] * states),
        "emissionprob": sparse(letters, [{"0": 1}] * states),
    }


def root(polynomial, low, high):
    return {"root": {"polynomial": polynomial, "interval": [low, high]}}


def wide_start_and_no_letters():
    model = {"type": "mealy", "alphabet": [], "startprob": sparse(WIDEST, [{"0": 1}]), "transitions": []}
    return certificate("equivalent", [model, model], NO_SUBSPACE, {"imaginary": True})


def wide_basis():
    basis = sparse(WIDEST, [{}, {}])
    return certificate("equivalent", [COIN, COIN], {**NO_SUBSPACE, "basis": basis})


def wide_star():
    star = {"type": "star", "alpha": sparse(100_000, [{}])}
    return certificate("indefinite", [star], {"vector": sparse(100_000, [{"0": 1}])})


def star_written_out():
    size = 3000
    star = {"type": "star", "alpha": sparse(size, [[1] * size], [2])}
    witness = {"semidefinite": {}, "dual": {"weights": ONE, "vectors": sparse(size, [{}])}}
    return certificate("minimum-trace", [star], witness, constrained=True, d=sparse(1, [[0]] * size))


def empty_factor():
    size = 3000
    nothing = sparse(size, [{}] * size)
    witness = {"semidefinite": {"dominant": {"factor": nothing}}, "vectors": sparse(size, [])}
    claim = {"constrained": True, "d": sparse(1, [{}] * size), "lower": [0, 1], "upper": [0, 1]}
    return certificate("trace-bounds", [{"type": "covariance", "matrix": nothing}], witness, **claim)


def outer_product():
    size = 5000
    basis, dual = sparse(size, [[2] * size] + [{}] * (size - 1)), sparse(size, [{}] * size)
    step = {"left": False, "graded": False, "basis": basis, "dual": dual}
    return certificate("minimal", [silent_chain(size, 1), COIN], {"reductions": [step], "minor": {}})


def long_word_of_long_numbers():
    model = scalars(number(str(7**1000), str(11**1000)))
    return different(model, model, [0] * 10_000)


def long_word_over_many_states():
    model = silent_chain(3000, 1)
    model["startprob"] = sparse(3000, [[1] * 3000], [3000])
    model["transmat"] = sparse(3000, [{str(i): 1} for i in range(3000)])
    return different(model, model, [0] * 30_000)


def long_word_of_polynomials():
    model = scalars(number([term(k, 20) for k in range(20)]))
    return different(model, model, [0] * 40, parameters(20), point=[[1, 1]] * 20)


def long_prefix_in_lowest_terms():
    model = hmm([1], [[1]], [[f"1/{7**300}", f"{7**300 - 1}/{7**300}"]])
    witness = {"rule": "anchors", "prefixes": [[1] * 10_000], "suffixes": [[]]}
    return certificate("identifiable", [model], witness)


def high_power_at_a_long_point():
    model = scalars(number([term(0, 1, 10_000)]))
    return different(model, model, [0], parameters(1), point=[["7" * 10_000, "9" * 9_999]])


def high_powers_of_many_parameters():
    model = scalars(number([[1, 0, 0, *[10_000] * 500]]))
    minor = {"modulus": 7, "point": [2**53 - 1] * 500, "inverse": ONE, "prefixes": [[]], "suffixes": [[]]}
    return certificate("minimal", [model, scalars(ONE)], {"reductions": [], "minor": minor}, parameters(500))


def many_parameters_in_a_product():
    model = scalars(number([term(k, 1000) for k in range(990, 1000)]))
    return different(model, model, [0] * 30, parameters(1000), point=[[1, 1]] * 1000)


def many_parameters_to_differentiate():
    nothing = {"left": ZERO, "right": ZERO}
    witness = {"point": [[0, 1]] * 1000, "words": [], "rank": nothing, "independence": nothing}
    witness |= {"directions": ZERO, "subspaces": []}
    model = silent_chain(100, 10)
    return certificate("independent-parameters", [model], witness, parameters(1000), lower=0, upper=0)


def many_divisors():
    moves = [number(1, divisor=[term(None, 30), term(k, 30)]) for k in range(30)]
    model = {"type": "mealy", "alphabet": list(range(30)), "startprob": ONE, "transitions": moves}
    return certificate("relabelled", [model, model], [0], parameters(30))


def many_denominators():
    size = 6000
    diagonal = sparse(size, [{str(i): 1} for i in range(size)], [2**52 + i for i in range(size)])
    return certificate(
        "indefinite", [{"type": "covariance", "matrix": diagonal}], {"vector": sparse(size, [{}])}
    )


def many_denominators_in_a_product():
    size = 6000
    model = {"type": "automaton", "alphabet": [], "initial": sparse(size, [[1] * size]), "transitions": []}
    model["final"] = sparse(1, [[1]] * size, [2**52 + i for i in range(size)])
    return different(model, model, [])


def many_letters_and_states():
    model = silent_chain(2500, 2500)
    witness = {"basis": sparse(1, [[1]] * 5000), "dual": sparse(5000, [{"0": 1}]), "graded": False}
    return certificate("equivalent", [model, model], witness)


def many_letters_that_one_model_lacks():
    return certificate("equivalent", [silent_chain(2500, 2500), scalars(ONE)], NO_SUBSPACE)


def many_words_one_by_one():
    return different(COIN, COIN, ["a"] * 200, shortest=True)


def crowded_vertex():
    size = 1000
    walk = {
        "type": "quantum-walk",
        "alphabet": [0],
        "edges": [[0, 0]] * size,
        "unitary": sparse(size, [{str(i): 1} for i in range(size)]),
        "state": sparse(size, [{"0": 1}]),
    }
    return different(walk, walk, [0])


def many_kraus_operators():
    size = 56
    identity, nothing = sparse(size, [{str(i): 1} for i in range(size)]), sparse(size, [{}] * size)
    rho = sparse(size, [{"0": 1}] + [{}] * (size - 1))
    model = {"type": "quantum-hmm", "alphabet": list(range(3000)), "rho": rho}
    model["kraus"] = [[identity, *[nothing] * 100], *[[]] * 2999]
    return different(model, model, [0])


def tall_field():
    """θ is near 0, and each of its powers from 128 to 254 has 128 long coefficients."""
    polynomial = [-1, *[str(2**2000)] * 127, 1]
    return different(COIN, COIN, [], root(polynomial, [0, 1], [1, str(2**1000)]))


def zero_in_disguise():
    """The polynomial is (x − 1)(x¹²⁷ + 2), so θ − 1 is 0 and no precision will show otherwise."""
    field = root([-2, 2, *[0] * 125, -1, 1], [999_999, 10**6], [1_000_002, 10**6])
    return different(scalars(number([[1, 1, 0]])), scalars(ONE), [0], field)


def squares_of_squares():
    lemmas = [[[[1, 1], [k, k]]] for k in range(2, 200)]
    case = {"lemmas": lemmas, "d": [], "sigma_t": [], "dual": [], "scale": []}
    return certificate("star-theorem", [], {"dominant": case, "non-dominant": case}, length=1)


def power_of_a_long_sum():
    case = {"lemmas": [[[[1, 1], [1] * 64]]], "d": [], "sigma_t": [], "dual": [], "scale": []}
    return certificate("star-theorem", [], {"dominant": case, "non-dominant": case}, length=40)


def high_power_of_a_factor():
    step = {"factors": number([term(k, 10) for k in range(10)]), "powers": [10_000], "cofactors": ZERO}
    witness = {"minors": [], "necessary": [step], "cover": [], "branches": []}
    return certificate(
        "agreement-conditions", [COIN, COIN], witness, parameters(10), equations=ONE, branches=[]
    )


def distance_at_a_great_length():
    return certificate(
        "distance",
        [COIN, hmm(["1/2"] * 2, [["1/3", "2/3"], [1, 0]], [["1/5", "4/5"], ["6/7", "1/7"]])],
        None,
        length=str(10**30),
    )


def distance_over_many_letters_and_states():
    return certificate("distance", [silent_chain(2500, 2500)] * 2, None, length=3)


def true_but_many_words():
    """They agree on all words shorter than 17, whose vectors take some tens of megabytes."""
    size = 18
    shift = sparse(size, [{str(i + 1): 1} for i in range(size - 1)] + [{}])
    model = {**scalars(shift, shift, initial=sparse(size, [{"0": 1}])), "final": sparse(1, [[0]] * size)}
    other = {**model, "final": sparse(1, [[0]] * (size - 1) + [[1]])}
    return different(model, other, [0] * (size - 1), shortest=True)


ENDLESS = [many_words_one_by_one, high_powers_of_many_parameters, distance_at_a_great_length]
GREEDY = [
    *ENDLESS,
    wide_start_and_no_letters,
    wide_basis,
    wide_star,
    empty_factor,
    zero_in_disguise,
    squares_of_squares,
    power_of_a_long_sum,
    star_written_out,
    outer_product,
    long_word_of_long_numbers,
    long_word_over_many_states,
    long_word_of_polynomials,
    long_prefix_in_lowest_terms,
    high_power_at_a_long_point,
    many_parameters_in_a_product,
    many_parameters_to_differentiate,
    many_divisors,
    many_denominators,
    many_denominators_in_a_product,
    many_letters_and_states,
    many_letters_that_one_model_lacks,
    crowded_vertex,
    many_kraus_operators,
    tall_field,
    high_power_of_a_factor,
    distance_over_many_letters_and_states,
]

import math
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy

import exactid as ex
from exactid.kernel.processes.distance_bounds import sums_to_its_prefix
from exactid.kernel.processes.process import aligned
from exactid.models.base import common_field
from exactid.processes.distance_proofs import bounds_certificate
from exactid.results.certificate import Certificate
from exactid.search.witnesses.events import phases_proof
from exactid.search.witnesses.float_process import FloatProcess
from tests.processes.distance_cases import brute_force, random_pair


def coin(heads):
    return ex.HMM([1], [[1]], [[heads, 1 - heads]])


def binomial_distance(p, q, length):
    def chance(heads, k):
        logs = math.lgamma(length + 1) - math.lgamma(k + 1) - math.lgamma(length - k + 1)
        return math.exp(logs + k * math.log(heads) + (length - k) * math.log(1 - heads))

    return sum(abs(chance(p, k) - chance(q, k)) for k in range(length + 1)) / 2


def floats(size, letters, seed=0):
    laws = np.random.default_rng(seed).dirichlet
    return laws(np.ones(size)), laws(np.ones(size), size), laws(np.ones(letters), size)


def split(start, move, emit):
    copies, shares = [*range(len(start)), 0], np.array([0.3, *[1] * (len(start) - 1), 0.7])
    return start[copies] * shares, move[copies][:, copies] * shares, emit[copies]


def rough_eigenvector(process, field, rng):
    vector = process.final.times(Fraction(rng.randint(90, 110), 100)).padded(0, 1)
    return {"vector": vector, "value": field.matrix([[Fraction(rng.randint(-7, 7), 10) for _ in "xy"]])}


def each_method(a, b, length, rng):
    """The bounds of each kind of proof alone, since at short lengths the exact sum would hide them."""
    field = common_field(a, b)
    simulated = bounds_certificate(a, b, length, only_upper=True)
    processes = aligned(a.process(field), b.process(field))
    prefix = rng.randint(0, length)
    proofs = [
        simulated.witness[0],
        {"method": "words", "bits": 60, "prefix": prefix, "suffix": length - prefix},
    ]
    if processes[0].emission:
        proofs.append({**proofs[0], "emissions": True, "steps": 0})
    if all(map(sums_to_its_prefix, processes)):
        proofs += filter(None, [phases_proof([FloatProcess(p, field) for p in processes], field, length)])
        for proof in [proof for proof in proofs if proof["method"] == "phases"]:
            proofs.append({**proof, "eigenvectors": [rough_eigenvector(p, field, rng) for p in processes]})
    # Few places make any fault in the bounds on errors show.
    proofs += [{**proof, "bits": rng.randint(2, 12)} for proof in proofs]
    return [Certificate(field, simulated.claim, [proof]).values for proof in proofs]


def test_every_kind_of_proof_encloses_brute_force(cases):
    for seed in range(cases(40)):
        (a, b), forms = random_pair(seed)
        length = 1 + seed % (9 - 2 * len(a.alphabet))
        truth = brute_force(forms, length)
        for bounds in each_method(a, b, length, random.Random(seed)):
            assert bounds["lower"] <= truth <= (truth if bounds["upper"] is None else bounds["upper"]), seed
        result = ex.distance(a, b, length)
        assert result.exact and result.bounds == (truth, truth), seed


def damping(kept, lost, phase=1):
    kraus = {0: [[[1, 0], [0, f"{kept}*{phase}"]]], 1: [[[0, lost], [0, 0]]]}
    return ex.QuantumHMM(kraus, [["1/4", "I/4"], ["-I/4", "3/4"]])


def walk(cos, sin):
    return ex.QuantumWalk.coined([(0, 1), (1, 2), (2, 0)], [[cos, sin], [sin, f"-{cos}"]], "persistent")


@pytest.mark.parametrize(
    "pair",
    [
        (damping("3/5", "4/5"), damping("119/169", "120/169", "I")),
        (damping("3/5", "4/5"), coin(Fraction(1, 3))),
        (walk("sqrt(2)/2", "sqrt(2)/2"), walk("119/169", "120/169")),
        (ex.HMM([1], [[1]], [["sqrt(2)/2", "1 - sqrt(2)/2"]]), coin(Fraction(7, 10))),
    ],
)
def test_quantum_and_algebraic_models_get_true_bounds(pair):
    a, b = pair
    words = list(product(a.alphabet, repeat=4))
    truth = sum(abs(float(a.probability(word) - b.probability(word))) for word in words) / 2
    for bounds in each_method(a, b, 4, random.Random(0)):
        assert bounds["lower"] - 1e-14 <= truth <= bounds["upper"] + 1e-14


def test_close_walks_have_a_small_bound():
    a, b = walk("sqrt(2)/2", "sqrt(2)/2"), walk("803760/1136689", "803761/1136689")
    assert 0 < ex.distance(a, b, 1000).bounds[1] < 0.01


@pytest.mark.parametrize("length", [10**4, 10**5])
def test_the_lower_bound_is_useful_at_long_lengths(length):
    truth = binomial_distance(0.5, 0.499, length)
    lower, upper = ex.distance(coin(Fraction(1, 2)), coin(Fraction(499, 1000)), length).bounds
    assert 0.7 * truth < lower <= truth <= upper


def test_models_with_the_same_frequencies_of_symbols_are_told_apart():
    sticky = ex.HMM(["1/2", "1/2"], [["0.51", "0.49"], ["0.49", "0.51"]], np.eye(2, dtype=int))
    assert ex.distance(coin(Fraction(1, 2)), sticky, 10**100).bounds[0] > 0.999


def test_large_models_are_told_apart_by_an_eigenvector():
    """Whatever their states do, both are coins."""
    start, move, _ = floats(90, 2)
    a, b = (ex.HMM(start, move, [[x, 1 - x]] * 90) for x in (Fraction(1, 2), Fraction(499, 1000)))
    result, truth = ex.distance(a, b, 10**5), binomial_distance(0.5, 0.499, 10**5)
    assert "eigenvectors" in result.certificate.witness[-1]
    assert 0.7 * truth < result.bounds[0] <= truth


def test_equivalent_models_are_exactly_0_apart():
    result = ex.distance(coin(Fraction(1, 3)), coin(Fraction(1, 3)).as_mealy(), 10**50)
    assert result.exact and result.bounds == (0, 0)


def test_a_split_state_costs_only_the_rounding():
    parts = floats(12, 2)
    a, b = ex.HMM(*parts), ex.HMM(*split(*parts))
    for pair in (a, b), (b, a):
        result = ex.distance(*pair, 1000)
        assert result.bounds[0] == 0 < result.bounds[1] < 1e-9 and not result.exact
    assert ex.verify(result.certificate.to_json(), against=[a, b])
    assert "imitate" in str(result.explain())
    verdict = ex.equivalent(a, b)
    assert "_closeness" not in vars(verdict)
    assert "No event in 1,000 symbols differs by more than" in str(verdict)
    assert Fraction(verdict.to_json()["distance"]["upper"]) < 1e-9


def test_far_fits_and_exact_models_get_no_sentence():
    assert "No event" not in str(ex.equivalent(ex.HMM(*floats(2, 2)), coin(0.01234567890123456)))
    assert "No event" not in str(ex.equivalent(coin(Fraction(1, 2)), coin(Fraction(50001, 100000))))


def test_the_bounds_cover_the_rounding():
    thirds = ex.HMM([1], [[1]], [[0.333333] * 3])
    result = ex.distance(thirds, thirds, 5)
    ends = ["0.3333335", "0.3333335", "0.333333"], ["0.333333", "0.3333335", "0.3333335"]
    truth = ex.total_variation(*(ex.HMM([1], [[1]], [row]) for row in ends), 5)
    assert result.bounds[0] == 0 < truth <= result.bounds[1] < 1e-4
    assert result.lifted.bounds == (0, 0)


def test_a_certificate_with_smaller_errors_does_not_pass_for_the_models():
    a, b = coin(0.2718281828459045), coin(0.3141592653589793)
    data = ex.distance(a, b, 3).certificate.to_json()
    coarse = [model.printed_at(3) for model in (ex.HMM(*floats(2, 2)), ex.HMM(*floats(2, 2, 1)))]
    assert ex.verify(data, against=[a, b])
    data = ex.distance(*coarse, 3).certificate.to_json()
    data["claim"]["errors"] = [None, None]
    assert ex.verify(data) and not ex.verify(data, against=coarse)


def test_a_minimal_form_stands_for_its_rounded_source():
    model = ex.HMM(*floats(3, 2))
    assert ex.distance(ex.minimize(model).lifted.model, model, 1000).bounds[1] < 1e-9


def test_growing_weights_have_no_upper_bound():
    a, b = (ex.WeightedAutomaton([1], [[[x]], [[-3]]], [1]) for x in (2, 1))
    result = ex.distance(a, b, 10**6)
    assert result.bounds == (0, sympy.oo) and "No upper bound" in str(result)


def test_two_fits_of_one_optimum():
    from hmmlearn.hmm import CategoricalHMM

    source = CategoricalHMM(2, n_features=3, random_state=0)
    source.startprob_, source.transmat_ = np.array([0.5, 0.5]), np.array([[0.9, 0.1], [0.2, 0.8]])
    source.emissionprob_ = np.array([[0.8, 0.15, 0.05], [0.1, 0.2, 0.7]])
    sample = source.sample(1500)[0]
    fits = [CategoricalHMM(2, n_iter=500, tol=1e-5, random_state=s, implementation="scaling") for s in (1, 2)]
    for fit, stay in zip(fits, (0.6, 0.95), strict=True):
        fit.init_params, fit.startprob_ = "", source.startprob_
        fit.transmat_, fit.emissionprob_ = np.array([[stay, 1 - stay], [0.3, 0.7]]), source.emissionprob_
    a, b = (ex.from_hmmlearn(fit.fit(sample)) for fit in fits)
    words = [np.array(word)[:, None] for word in product(range(3), repeat=5)]
    truth = sum(abs(math.exp(fits[0].score(w)) - math.exp(fits[1].score(w))) for w in words) / 2
    assert truth <= bounds_certificate(a, b, 5, only_upper=True).values["upper"] < 30 * truth < 0.1
    assert [float(x) for x in ex.distance(a, b, 5).bounds] == pytest.approx([truth, truth], rel=1e-5)
    assert "No event in 1,000 symbols" in str(ex.equivalent(a, b))


def test_bad_input():
    symbolic = ex.HMM([1], [[1]], [["p", "1 - p"]], parameters=["p"])
    with pytest.raises(ex.InputError, match="give one to p"):
        ex.distance(symbolic, coin(1), 3)
    with pytest.raises(ex.InputError, match="length is -1"):
        ex.distance(coin(1), coin(1), -1)
    with pytest.raises(ex.InputError, match="real"):
        ex.distance(ex.WeightedAutomaton([1], [[["I"]]], [1]), coin(1), 3)

"""One of each kind of model and result, small enough to compute at once."""

from functools import cache

import sympy

import exactid as ex

SCORES = [[1, 2, 2, 1, 3, 2], [2, 2, 3, 1, 1, 2], [4, 5, 3, 4, 5, 3], [4, 3, 5, 5, 4, 4]]
SCORES += [[3, 3, 2, 4, 2, 5], [5, 4, 4, 3, 5, 5], [2, 1, 1, 3, 2, 1], [3, 4, 5, 2, 3, 2]]


def coin():
    return ex.HMM([1], [[1]], [["p", "1 - p"]], alphabet="01", parameters=["p"])


def fit(stay):
    return ex.HMM([1, 0], [[stay, 1 - stay], [0.2, 0.8]], [[0.75, 0.25], [0.1, 0.9]])


def gaussian(mean):
    return ex.GaussianHMM([1, 0], [[0.9, 0.1], [0.2, 0.8]], means=[[0], [mean]], covars=[1, 0.25])


def every_kind_of_model():
    names = (
        "talk_hmm even_process dominant_star qubit_process two_cluster_tree hadamard_walk dishonest_casino"
    )
    examples = [getattr(ex.examples, name)() for name in names.split()]
    return [*examples, coin(), gaussian(3), fit(0.9012345678901234), ex.Covariance.from_scores(SCORES)]


@cache
def every_kind_of_result():
    talk, even, star = ex.examples.talk_hmm(), ex.examples.even_process(), ex.examples.dominant_star()
    golden, qubit, tree = (
        ex.examples.golden_mean(),
        ex.examples.qubit_process(),
        ex.examples.two_cluster_tree(),
    )
    fits = fit(0.9012345678901234), fit(0.9012456789012345)
    a, b, c, d, rho = sympy.symbols("a b c d rho", positive=True)
    questions = ex.minimize, ex.basis_search, ex.hankel, ex.ergodic, ex.identifiable, ex.markov_order
    return [
        *(ask(model) for ask in questions for model in (talk, even, fits[0])),
        *(ask(qubit) for ask in (ex.minimize, ex.basis_search, ex.ergodic)),
        ex.smallest_hmm(even),
        ex.identifiable(talk.as_mealy()),
        ex.identifiable(coin()),
        ex.basis_search(even).compare(golden),
        ex.equivalent(talk, talk.as_mealy()),
        ex.equivalent(even, golden),
        ex.equivalent(*fits),
        ex.equivalent(gaussian(3), gaussian(3.5)),
        ex.distance(*fits, 1000),
        ex.distance(gaussian(3), gaussian(3.01), 10),
        ex.greatest_gap(even, golden, 3),
        ex.equivalence_conditions(coin(), coin().subs({"p": "1/3"})),
        ex.counterexamples.longest_agreement(2, 3),
        ex.cmtfa(star),
        ex.cmtfa(tree),
        ex.cmtfa(ex.Covariance.from_scores(SCORES)),
        ex.cmtfa(ex.Star(sympy.symbols("a b c"))),
        ex.cmtfa(ex.LatentTree([[a, b], [c, d]], [[1, rho], [rho, 1]])),
        ex.check_cmtfa(star, star.covariance),
        ex.check_cmtfa(ex.Star([a, b, c]), sympy.Matrix([a, b, c]) * sympy.Matrix([[a, b, c]])),
        *map(ex.star_theorem, (1, 3, 5, 6)),
        ex.star_theorem(3).every_n,
        ex.verify(ex.cmtfa(star).certificate),
        ex.verify(ex.minimize(talk).certificate),
    ]

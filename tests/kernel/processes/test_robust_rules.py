"""Each condition of the robust proofs, on models whose witnesses are rows of the identity."""

from itertools import combinations

import pytest

from exactid.kernel.processes import robust
from exactid.kernel.processes.classical import read_hmm, read_mealy
from exactid.kernel.processes.rounding import Ball, Rounding
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected, Theorem
from tests.forgery import hmm, matrix
from tests.kernel.expressions import Formulas

F = Formulas("pq")
HMMS = {"models": [{"type": "hmm"}] * 2}


def units(places, size, scale=1):
    return [[scale * (j == i) for j in range(size)] for i in places]


def rounding(start, targets, letters, ring=None):
    """Each state has one target and one letter."""
    size = len(start)
    model = hmm(start, units(targets, size), units(letters, size), range(size))
    return Rounding(read_hmm(model, ring or Ring()), None)


def still(size, letters=None):
    return rounding([f"1/{size}"] * size, range(size), letters or range(size))


def two_pivots(last):
    witness = {"pivots": [0, 1], "others": [matrix(units(rows, 4)) for rows in ([1, 2, 3], [0, 2, 3])]}
    witness["triples"] = [matrix(units([0, 1, k], 4)) for k in (2, last)]
    robust.robust_line(still(4), witness, [0, 0, 1, 2])


def kruskal(rank, spoiled=False):
    def factor(rank, scale=1):
        return {"rank": rank, "subsets": [matrix(units(s, 3, scale)) for s in combinations(range(3), rank)]}

    words, factors = [[0], [1], [2]], [factor(3, 3), factor(3), factor(rank)]
    if spoiled:
        factors[2]["subsets"][-1] = factors[2]["subsets"][0]
    robust.robust_kruskal(
        still(3), {"rule": "kruskal", "prefixes": words, "suffixes": words, "factors": factors}
    )


def classes(*sinks, start=("1/3",) * 3, targets=(0, 2, 2), ring=None):
    return robust.robust_classes(rounding(start, targets, range(3), ring), {"sinks": sinks}).statement


def mixture(states, letter=0, level="1/4", bias=(10, "21/2", 10, 10)):
    """Letter 0 has the frequency 0 in state 0, 1/2 in states 1 and 2, and 1 in the unreached state 3."""
    witness = {
        "states": states,
        "word": [letter],
        "level": matrix([[level]]),
        "bias": matrix([[x] for x in bias]),
    }
    return robust.robust_mixture(rounding(["1/2", "1/2", 0, 0], [0, 2, 1, 3], [1, 0, 1, 0]), witness)


def coin(*emission):
    return Rounding(read_hmm(hmm([1], [[1]], [emission]), Ring()), None)


FAIR = coin("1/2", "1/2")
SOURCED = Rounding(FAIR.process, {"source": hmm([1], [[1]], [[1, 0]]), "errors": None})
RANK = {"prefixes": [[]], "suffixes": [[]], "left": matrix([[1]]), "right": matrix([[1]])}
BLOCKS = {"rule": "blocks", "rank": RANK}
BLOCK = {"prefixes": [[], [0]], "word": [], "suffixes": [[], [0]]}


def test_the_honest_proofs():
    two_pivots(3)
    kruskal(2)
    mealy = {"type": "mealy", "alphabet": [0], "startprob": matrix([[1]]), "transitions": [matrix([[1]])]}
    robust.robust_blocks(Rounding(read_mealy(mealy, Ring()), None), BLOCKS)
    robust.robust_single_state(FAIR, {"rule": "single-state"})
    assert "relabellings" in robust.robust_twin(HMMS, None, [FAIR, coin(1, 0)]).statement
    assert "is not ergodic" in mixture([0, 1]).statement
    assert classes(2, targets=(2, 2, 2)).endswith(" is ergodic.")
    assert classes(0, 2, ring=F.ring).endswith(
        "at most 2 closed classes, as many as model 1 does, at the same values of the parameters."
    )
    assert [step.middle.fractions() for step in robust.step_balls(coin(1, 0))] == [[[1]], [[0]]]
    assert robust.turned([{0, 1}, set()]) == [{0}, {0}]


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        (lambda: two_pivots(2), "some rows dependent"),
        (lambda: kruskal(1), "sum to less"),
        (lambda: kruskal(4), "Kruskal rank holds"),
        (lambda: kruskal(2, spoiled=True), "columns dependent"),
        (lambda: classes(0, 1, 2), "leads to another"),
        (lambda: classes(0, 2, start=(1, 0, 0)), "cut a state off"),
        (lambda: mixture([0, 1], bias=[0] * 4), "explain the frequencies"),
        (lambda: mixture([0, 3]), "unreachable"),
        (lambda: mixture([3, 0], letter=1), "unreachable"),
        (lambda: robust.robust_blocks(still(3, [0, 1, 1]), BLOCKS | {"pivots": [0, 1, 2]}), "emit alike"),
        (
            lambda: robust.robust_blocks(FAIR, BLOCKS | {"blocks": [0, 0], "forward": [], "backward": []}),
            "2 items",
        ),
        (lambda: robust.robust_anchors(still(2), {"rule": 0, "prefixes": [], "suffixes": []}), "0 items"),
        (lambda: robust.robust_single_state(FAIR, {"rule": 0, "note": 0}), "unknown key"),
        (lambda: robust.markov_rounding({"models": [{"type": "automaton"}]}, [FAIR]), "not an hmm"),
        (lambda: robust.robust_twin(HMMS, {}, [FAIR, coin(1, 0)]), "needs no robust proof"),
        (lambda: robust.robust_twin(HMMS, None, [FAIR, SOURCED]), "model 2 has no errors"),
        (lambda: robust.robust_twin(HMMS, None, [FAIR, FAIR]), "explain the twin"),
        (lambda: robust.robust_order({"order": 0}, BLOCK, [FAIR]), "needs no robust proof"),
        (lambda: robust.robust_order({"order": 1}, BLOCK, [FAIR]), "order smaller"),
    ],
)
def test_a_forged_proof(proof, reason):
    with pytest.raises(Rejected, match=reason):
        proof()


def test_an_entry_is_sure_if_it_is_exact_or_clears_its_radius():
    part = Ball(F([["p", "q", 1, 1], [0, "p", 0, 0]]), F([[0, 0, "1/2", 1], [0] * 4]))
    assert robust.sure_entries(part) == [{0, 1, 2}, {1}]
    assert robust.sure_entries(Ball(F(1, over="p"))) == [{0}]


def test_a_robust_proof_is_optional_and_needs_errors():
    rule = robust.robustly(lambda *_: Theorem("plain"))
    assert rule({}, None, Ring()) == rule({}, {}, Ring()) == Theorem("plain")
    with pytest.raises(Rejected, match="has no errors"):
        rule({"kind": "minimal"}, {"robust": RANK}, Ring())

"""A forged certificate for each condition of the rules about blocks, compounds, isolation and counts."""

import pytest

import exactid as ex
from exactid.kernel.processes.identifiability import on_the_line, require_alike_together
from exactid.kernel.processes.isolation import gradient
from exactid.kernel.processes.process import Process
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, matrix
from tests.kernel.expressions import ROOT_ONE, Formulas
from tests.kernel.processes.dimension_claims import independent

BLOCKS = fixture("identifiable-blocks")
SOURCE = fixture("identifiable-blocks-source")
MEETING = fixture("identifiable-blocks-meeting")
SINGULAR = fixture("identifiable-similarity-singular")
COMPOUND = fixture("identifiable-compound")
ROUNDED = fixture("identifiable-rounded-blocks")
PIVOTS = fixture("identifiable-rounded-pivots")
LOCAL = fixture("locally-identifiable")
COUNT = fixture("independent-parameters-count")

START = {"from": None, "steps": []}
LIMIT = "witness.backward.1.limit"


FORGERIES = [
    (altered(BLOCKS, "witness.blocks", [0, 1, 2]), "different blocks emit alike"),
    (altered(BLOCKS, "witness.transmat", ...), "nothing shows that the blocks stay apart"),
    (altered(SOURCE, "witness.blocks", [0, 1]), "nothing shows that the blocks stay apart"),
    (altered(BLOCKS, "witness.null", matrix([[1, 0, 0]])), "has no null vector"),
    (altered(BLOCKS, "witness.transmat", independent([[1, 0, 0]] * 3)), "inverse of transmat is wrong"),
    (altered(BLOCKS, "witness.minor.prefixes", [[]] * 3), "inverse of the minor is wrong"),
    (altered(BLOCKS, "witness.forward", []), "a state has no anchor"),
    (altered(BLOCKS, "witness.backward", []), "a state has no anchor"),
    (altered(BLOCKS, "witness.forward.0.routes", []), "has no route"),
    (
        altered(BLOCKS, "witness.forward.0", {"state": 0, "routes": [{"from": 0, "steps": []}]}),
        "not anchored",
    ),
    (altered(BLOCKS, "witness.forward.0", {"state": 2, "routes": [START]}), "misses its state"),
    (altered(BLOCKS, LIMIT, ...), "does not single out"),
    (altered(BLOCKS, f"{LIMIT}.others", [2]), "names a state twice"),
    (altered(BLOCKS, f"{LIMIT}.others", [1]), "leaves the limit's states"),
    (altered(BLOCKS, f"{LIMIT}.weights", matrix([[-1]])), "weight is not positive"),
    (altered(BLOCKS, f"{LIMIT}.loop", []), "keeps up with the anchor"),
    (altered(BLOCKS, f"{LIMIT}.loop", [[1, 0]]), "does not keep the state"),
    (altered(SINGULAR, "witness.null", matrix([[0, 0, 0]])), "the null vector is 0"),
    (altered(SINGULAR, "witness.null", matrix([[1, 1, -2]])), "does not annihilate"),
    (
        altered(SINGULAR, "claim.models.0.emissionprob", matrix([[1, 0, 0], [0, 1, 0], ["1/2", "1/2", 0]])),
        "on the line are not in one block",
    ),
    (altered(COMPOUND, "witness.states", [0]), "a rank is less than 2"),
    (
        altered(COMPOUND, "witness.pairs", {"rank": 0, "subsets": [independent([], 4)]}),
        "a rank is less than 2",
    ),
    (altered(COMPOUND, "witness.rank", independent([[1] * 4] * 4)), "states' columns is wrong"),
    (altered(COMPOUND, "witness.gram.inverse", matrix([[1] * 6] * 6)), "Gram matrix is wrong"),
    (altered(ROUNDED, "witness.robust.blocks", [0, 1, 2]), "emit alike"),
    (altered(ROUNDED, "witness.robust.transmat", ...), "nothing shows that the blocks stay apart"),
    (altered(ROUNDED, "witness.robust.backward", []), "a state has no anchor"),
    (altered(PIVOTS, "witness.robust.pivots", [0]), "two or three pivots"),
    (altered(PIVOTS, "witness.robust.pivots", [0, 0, 1]), "some rows dependent"),
    (altered(PIVOTS, "witness.robust.triples.0", matrix([[1] * 3] * 3)), "some rows dependent"),
    (altered(LOCAL, "witness.independence.modulus", 1009), "Jacobian is wrong"),
    (altered(COUNT, "witness.count.similarity.rule", "blocks"), "rule is not similarity"),
    (altered(COUNT, "witness.interior", ...), "lacks an interior point"),
    (altered(COUNT, "witness.count.similarity.transmat", ...), "nothing shows that the blocks stay apart"),
    (altered(COUNT, "witness.count.readings.0.weights", matrix([[1], [1]])), "does not give its parameter"),
    (
        altered(COUNT, "witness.count.readings.0.weights", matrix([[[[1, 0, 0, 1, 0]]]] * 2)),
        "hold a parameter",
    ),
]


@pytest.mark.parametrize(("data", "reason"), FORGERIES, ids=[reason for _, reason in FORGERIES])
def test_forgeries(data, reason):
    assert_rejected(data, reason)


def reanchored(data, moves):
    """Another Mealy model under the same anchors, with a true proof that it is minimal."""
    model = ex.MealyHMM(["1/2", "1/2"], dict(enumerate(moves)))
    minor = ex.minimize(model).certificate.to_json()["witness"]["minor"]
    data = altered(data, "claim.models.0.transitions", list(map(matrix, moves)))
    return altered(data, "witness.minor", minor)


def test_a_limit_must_attract():
    slower = [[["3/4", "1/4"], [0, "1/2"]], [[0, 0], ["1/2", 0]]]
    assert_rejected(reanchored(SOURCE, slower), "outgrows the anchor")


def test_routes_meet_only_among_anchored_states():
    *others, meeting = MEETING["witness"]["backward"]
    assert len(meeting["routes"]) > 1
    early = {"state": 2, "routes": [START, {"from": None, "steps": []}]}
    assert_rejected(altered(MEETING, "witness.backward", [early, *others]), "does not single out")
    single = {"state": 0, "routes": [START, *others[0]["routes"]]}
    assert others[0]["state"] == 0
    assert_rejected(altered(MEETING, "witness.backward.0", single), "ends in a state that is not anchored")


def test_the_directions_may_not_assume_each_other():
    routes = MEETING["witness"]["forward"][0]["routes"]
    assert_rejected(altered(MEETING, "witness.forward.0.routes", routes * 2), "each direction assumes")


def test_the_combination_must_see_every_zero_and_nothing_else():
    count = LOCAL["witness"]["combination"]["columns"]
    assert_rejected(altered(LOCAL, "witness.combination", matrix([[0] * count])), "rise with every zero")
    first = matrix([[1] + [0] * (count - 1)])
    assert_rejected(altered(LOCAL, "witness.combination", first), "an entry that is not 0")


ON_A_LINE = altered(
    SINGULAR, "claim.models.0.emissionprob", matrix([[1, 0, 0], [0, 1, 0], ["1/2", "1/2", 0]])
)


def in_blocks(*blocks):
    return {**ON_A_LINE, "witness": ON_A_LINE["witness"] | {"blocks": blocks, "forward": [], "backward": []}}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (altered(SINGULAR, "claim.models.0.emissionprob", matrix([[1, 0, 0]] * 3)), "emit alike"),
        (in_blocks(0, 0, 1), "not in one block"),
        (in_blocks(0, 0, 0), "inverse of the minor"),
        (altered(COMPOUND, "witness.factor", 3), "from 0 to 2"),
        (altered(fixture("identifiable-kruskal"), "witness.factors", []), "0 items"),
    ],
)
def test_more_forgeries(data, reason):
    assert_rejected(data, reason)


F = Formulas(**ROOT_ONE)


@pytest.mark.parametrize(
    ("emission", "null"),
    [
        ([[0, 0], [1, 0]], [1, "theta - 1"]),
        ([[0, 0], ["theta - 1", 0]], [1, 1]),
        ([[0, 0], [1, 0], [2, "theta - 1"]], [1, 1, 0]),
    ],
)
def test_a_line_is_not_drawn_from_a_hidden_0(emission, null):
    with pytest.raises(Rejected, match="told from 0"):
        on_the_line(F(emission), F([null]))


def test_states_that_emit_alike_lie_on_every_line_and_may_share_a_block():
    emission = F([[1, 0], [1, 0], [0, 1]])
    assert on_the_line(emission, F([[1, -1, 0]])) == [0, 1, 2]
    require_alike_together(Process("ab", F([[1, 0, 0]]), [], F([[1]] * 3), emission), [0, 0, 1])


def test_the_gradient_of_a_mealy_model():
    """p(a) = α·T(a)·1, by α and then by each state's row of T(a) and T(b)."""
    moves = [F([["1/2", 0], [0, "1/3"]]), F([[0, "1/2"], ["2/3", 0]])]
    found = gradient(Process("ab", F([["1/4", "3/4"]]), moves, F([[1], [1]])), (0,))
    assert found.equals(F([["1/2", "1/3", "1/4", "1/4", 0, 0, "3/4", "3/4", 0, 0]]))

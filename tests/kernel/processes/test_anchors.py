"""The conditions on a limit hold for each of its states, and for every matrix within the radii."""

import pytest

from exactid.kernel.processes.anchors import SafeRows, prove_permutation
from exactid.kernel.processes.rounding import Ball
from exactid.kernel.theorem import Rejected
from tests.forgery import matrix
from tests.kernel.expressions import Formulas

F = Formulas()
MOVE = [[4, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]


def prove_limit(moved=(), radii=(), **change):
    middle, radius = [list(row) for row in MOVE], [[0] * 4 for _ in MOVE]
    for rows, entries in (middle, moved), (radius, radii):
        for i, j, value in entries:
            rows[i][j] = value
    safe = SafeRows([0] * 4, Ball(F([[1, 1, 1, 0]])), [Ball(F(middle), F(radius))])
    safe.prove_limit(
        0, {0, 1, 2}, {"loop": [[0, 0]], "others": [1, 2], "weights": matrix([[1], [1]])} | change
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"note": 0}, "unknown key"),
        ({"weights": matrix([[1]] * 3)}, "wrong shape"),
        ({"weights": matrix([[1, 1]] * 2)}, "wrong shape"),
        ({"weights": matrix([[1], [0]])}, "weight is not positive"),
        ({"radii": [(0, 1, 1)]}, "does not keep the state"),
        ({"moved": [(2, 3, 1)]}, "leaves the limit's states"),
        ({"moved": [(2, 0, 9)], "radii": [(2, 2, 4)]}, "outgrows"),
        ({"moved": [(2, 2, 4)]}, "keeps up"),
    ],
)
def test_a_forged_limit(change, reason):
    prove_limit()
    with pytest.raises(Rejected, match=reason):
        prove_limit(**change)


def test_either_direction_alone_may_assume_the_other():
    def anchors(first, second, twice):
        routes = [[{"from": None, "steps": steps}] for steps in (first, second)]
        return [{"state": 0, "routes": routes[0] * (1 + twice)}, {"state": 1, "routes": routes[1]}]

    def prove(forward, backward):
        witness = {
            "forward": anchors([], [[0, 0]], forward),
            "backward": anchors([[0, 0]], [[0, 1]], backward),
        }
        moves = [Ball(F([[0, 1], [0, 0]])), Ball(F([[0, 0], [1, 0]]))]
        prove_permutation([0, 0], Ball(F([[1, 0]])), moves, witness)

    prove(True, False)
    prove(False, True)
    with pytest.raises(Rejected, match="assumes the other"):
        prove(True, True)

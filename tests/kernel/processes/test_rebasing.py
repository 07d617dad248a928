import pytest

from exactid.kernel.check import check
from tests.forgery import altered, assert_rejected, certificate, matrix

I = [[1, 0, 1]]  # noqa: E741
SWAP = [[0, 1], [1, 0]]


def walk(unitary, state=(1, 0)):
    parts = {"unitary": matrix(unitary), "state": matrix([state])}
    return {"type": "quantum-walk", "alphabet": ["a", "b"], "edges": [[0, 1], [1, 0]], **parts}


def rebased(first, second, change, phase=1, conjugated=False):
    parts = {"matrix": matrix(change), "phase": matrix([[phase]]), "conjugated": conjugated}
    return certificate("rebased", [first, second], None, {"imaginary": True}, **parts)


VALID = rebased(walk(SWAP), walk([[0, 1], [-1, 0]]), [[1, 0], [0, I]], I)


def test_the_statement_has_the_change():
    assert (
        "phase c is I and the unitary W, which keeps each vertex, is [[1, 0], [0, I]]"
        in check(VALID).statement
    )


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("claim.matrix", matrix([[1, 0], [0, 2]]), "not unitary"),
        ("claim.matrix", matrix([[1, 0], [0, 1]]), "unitaries differ"),
        ("claim.phase", matrix([[2]]), "size 1"),
        ("claim.phase", matrix([[1]]), "unitaries differ"),
        ("claim.models.1.state", matrix([[0, 1]]), "states differ"),
        ("claim.models.1.type", "hmm", "not walks"),
        ("claim.models.1.alphabet", ["b", "a"], "different vertices"),
        ("witness", [], "no witness"),
    ],
)
def test_forgeries(path, value, reason):
    assert_rejected(altered(VALID, path, value), reason)


def test_a_change_may_not_swap_vertices():
    assert_rejected(rebased(walk(SWAP), walk(SWAP, (0, 1)), SWAP), "different vertices")


def test_conjugation_must_be_claimed():
    pair = walk([[I, 0], [0, 1]]), walk([[[[-1, 0, 1]], 0], [0, 1]])
    assert "complex conjugates" in check(rebased(*pair, [[1, 0], [0, 1]], conjugated=True)).statement
    assert_rejected(rebased(*pair, [[1, 0], [0, 1]]), "unitaries differ")


def test_the_change_is_square():
    small = {**walk([[1]], [1]), "edges": [[0, 0]]}
    large = {**walk([[1, 0], [0, 1]]), "edges": [[0, 0], [0, 0]]}
    assert_rejected(rebased(small, large, [[1], [0]]), "not square")


def resting(tails, state):
    """A walk that stays on its edge."""
    unitary = matrix([[int(i == j) for j in range(len(tails))] for i in range(len(tails))])
    parts = {"edges": [[v, v] for v in tails], "unitary": unitary, "state": matrix([state])}
    return {"type": "quantum-walk", "alphabet": ["u", "v"], **parts}


def test_every_entry_of_the_change_keeps_its_vertex():
    def rebased(second, change):
        claim = {"matrix": change, "phase": matrix([[1]]), "conjugated": False}
        return certificate("rebased", [resting([0, 0, 1], [1, 0, 0]), second], None, **claim)

    cycle = matrix([[0, 0, 1], [1, 0, 0], [0, 1, 0]])
    assert "the same weight" in check(rebased(resting([1, 0, 0], [0, 1, 0]), cycle)).statement
    assert_rejected(rebased(resting([1, 0], [0, 1]), cycle), "wrong shape")
    turn = {"columns": 3, "rows": [[1, 0, 0], [0, 3, 4], {"2": 3, "1": -4}], "denominators": [1, 5, 5]}
    assert_rejected(rebased(resting([0, 0, 1], [1, 0, 0]), turn), "mixes edges")

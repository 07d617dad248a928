"""Each role of a group gives its row of the table in the specification."""

import pytest

from exactid.kernel.factor.gaussian import plain_gaussian
from exactid.kernel.factor.grouped import GroupedForm
from exactid.kernel.factor.hypotheses import ParametricClaim
from exactid.kernel.factor.known import Knowledge
from exactid.kernel.matrix import stack
from exactid.kernel.theorem import Rejected
from tests.kernel.expressions import Formulas

F = Formulas("ewl")


def terms(k, role):
    """Group 0 has the sizes 1, 5 and 2, and so h = 8 and δ = −6, 2, −4. Group 1 is single, with x = 7."""
    known = Knowledge(ParametricClaim({"models": [], "magnitudes": [], "assumptions": []}, F.ring), [], [])
    sigma = plain_gaussian(F([[8, 0, 0, 0], [0, 1, 5, 2], [0, 5, 25, 10], [0, 2, 10, 4]]))
    sizes = [1, 1, 5, 2]
    data = dict.fromkeys(["loadings", "sizes"], F.json([[x] for x in sizes]))
    data |= {"groups": [[1, 2, 3], [0]], "core": F.json([[1, 0], [0, 1]])}
    data["proofs"] = [[[[1, 1], [0]], [[x, 1], []]] for x in sizes]
    return GroupedForm(known, sigma, F([[1]] * 4), True, data).role(known, k, role, F("e"), F("w"))


@pytest.mark.parametrize(
    ("k", "role", "shift", "scale", "goals", "zero"),
    [
        (1, "single", ["-e"], 1, ["w - 1"], "(w - 1)*(7 + e)"),
        (0, "aligned", ["-e", "-5*e", "-2*e"], 8, ["-e"], "w - 1"),
        (0, {"dominant": 1, "scaled": False}, ["2*e", "-10*e", "4*e"], 1, ["e", 2], "w - 4"),
        (0, {"dominant": 1, "scaled": True}, ["e", "-5*e", "2*e"], 2, ["e", 2], "w - 1"),
        (0, {"length": F.json("l")}, [0] * 3, 1, ["l", "w - l**2", "64 - w", "l + 6", "l - 2", "l + 4"], "e"),
    ],
)
def test_a_role(k, role, shift, scale, goals, zero):
    found = terms(k, role)
    values = stack([found.shift, found.scale, *(goal.value for goal in found.goals), found.zero])
    assert values.equals(F([[x] for x in (*shift, scale, *goals, zero)]))


def test_only_a_scaled_group_needs_a_positive_excess():
    for scaled in True, False:
        assert [goal.strict for goal in terms(0, {"dominant": 1, "scaled": scaled}).goals] == [False, scaled]


def test_an_unknown_role():
    with pytest.raises(Rejected, match="not an object"):
        terms(0, 7)

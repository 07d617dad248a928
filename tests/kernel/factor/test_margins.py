"""A refutation must clear the errors of every variable, and says so only where there are some."""

from fractions import Fraction

from exactid.kernel.check import check
from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.factor.gershgorin import is_dominant_row
from exactid.kernel.factor.perturbation import form_radius
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from tests.fixtures.make import certificate as fixture
from tests.forgery import assert_rejected, certificate, matrix

SIGMA = [[2, 1], [1, 3]]


def refutation(candidate, radii, **witness):
    claim = {"constrained": True, "sigma_t": matrix(candidate), "errors": matrix([[r] for r in radii])}
    return certificate(
        "not-trace-solution", [{"type": "covariance", "matrix": matrix(SIGMA)}], witness, **claim
    )


def test_a_negative_variance_clears_twice_the_square():
    assert_rejected(refutation([["5/2", 1], [1, 3]], ["1/2", 0], variable=0), "not negative")
    assert "Nor is it" in check(refutation([["2.51", 1], [1, 3]], ["1/2", 0], variable=0)).statement


def test_every_entry_of_a_better_d_leaves_room():
    better = {"d": matrix([[1], [0]]), "semidefinite": {"dominant": {"weights": [2, 1]}}}
    assert check(refutation(SIGMA, ["1/100", 0], better=better))
    assert_rejected(refutation(SIGMA, ["1/100", "1/100"], better=better), "no room")


def test_an_indefinite_matrix_names_its_errors_if_any():
    model = {"type": "covariance", "matrix": matrix([[1, 2], [2, 1]])}
    for radius in 0, "1/10":
        data = certificate(
            "indefinite", [model], {"vector": matrix([[1, -1]])}, errors=matrix([[0], [radius]])
        )
        assert ("Nor is any" in check(data).statement) == bool(radius)


def test_the_radius_of_a_form():
    vector = read_matrix(matrix([[1, -2]]), Ring(), "x")
    assert form_radius([Fraction(3), Fraction(5, 2)], vector).fractions() == [[64]]


def test_the_sum_of_the_entries_of_a_tree():
    model = {"type": "latent-tree", "clusters": [matrix([["1/2", "1/3"]]), matrix([["1/5"]])]}
    tree = read_gaussian(model | {"correlations": matrix([[1, "1/2"], ["1/2", 1]])}, Ring())
    assert tree.total().fractions() == [[3 + Fraction(2, 6) + Fraction(2, 20) + Fraction(2, 30)]]


def test_a_solution_is_stated_with_its_trace():
    data = fixture("trace-solution")
    trace = read_matrix(data["claim"]["sigma_t"], Ring(), "x").trace().fractions()[0][0]
    assert check(data).statement.endswith(f"Its trace is {trace}.")


def test_dominance_over_two_denominators():
    """The row is (3/2 − 1/4, −x)."""
    form, *squares = (
        read_matrix(matrix([row]), Ring(), "x") for row in (["3/2", 0], ["1/4", 1], ["1/4", "5/4"])
    )
    assert [is_dominant_row(form, each, 0, [1, 1]) for each in squares] == [True, False]

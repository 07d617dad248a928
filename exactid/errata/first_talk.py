"""Errata to Schönhuth (2009), on the identifiability problem."""

from fractions import Fraction
from typing import Any

from sympy import Matrix

from exactid.display.document import Formula
from exactid.errata.erratum import Counterexample, erratum
from exactid.models.classical import HMM, WeightedAutomaton
from exactid.processes.basis_search import basis_search
from exactid.processes.equivalence import equivalent
from exactid.processes.minimization import minimize

TALK = "Schönhuth (2009)"
ROWS, COLUMNS = Formula("A_row", r"A_{\mathrm{row}}"), Formula("A_col", r"A_{\mathrm{col}}")


def minor(model: HMM, suffixes: Any, prefixes: Any, letter: str = "") -> Any:
    """Schönhuth's V, or with a letter his W."""
    return Matrix([[model.probability([*w, *letter, *v]) for w in prefixes] for v in suffixes])


@erratum(
    TALK,
    "slide 21",
    "The vector y is built from the wrong words",
    ["a minimal representation has $y = V⁻ᵀ(p(v₁), p(v₂), …)$, from the words of the rows of V."],
    [
        "$y = V⁻ᵀ(p(w₁), p(w₂), …)$, from the words of its columns. The two agree if the rows and columns "
        "have the same words."
    ],
)
def final_vector(found: Counterexample) -> None:
    model = HMM([0.8, 0.2], [[0.3, 0.7], [0.5, 0.5]], [[0.25, 0.5, 0.25], [0.25, 0.3, 0.45]], alphabet="abc")
    suffixes, prefixes = ["", "b"], ["", "a"]
    minimal, square = minimize(model), minor(model, suffixes, prefixes)
    found.check(
        minimal.dimension == len(suffixes) and square.det() != 0,
        "Schönhuth's own HMM has dimension 2, and v = (ε, b) with w = (ε, a) gives an invertible V.",
        model=model,
        minimal=minimal,
    )

    def representation(words: list[str]) -> WeightedAutomaton:
        """Transposed, since an automaton acts on rows."""
        moves = {a: (minor(model, suffixes, prefixes, a) * square.inv()).T for a in "abc"}
        return WeightedAutomaton(
            minor(model, suffixes, [""]), moves, square.T.inv() * minor(model, words, [""])
        )

    printed = representation(suffixes)
    verdict, corrected = equivalent(model, printed), equivalent(model, representation(prefixes))
    weight = printed.probability("ab")
    found.check(
        not verdict and weight != model.probability("ab"),
        "The printed y gives p(ab) = ",
        weight,
        ", and the HMM gives ",
        model.probability("ab"),
        ".",
        printed_probability=weight,
        verdict=verdict,
    )
    found.check(corrected, "The corrected y gives every word its probability.", corrected=corrected)


def uniform_model(states: int, row: int | None = None, pair: int = 0) -> HMM:
    """States emit a and b in turn and all moves are equally likely, but for one pair in one row."""
    share = Fraction(1, states)
    moves = [[share] * states for _ in range(states)]
    if row is not None:
        moves[row][2 * pair : 2 * pair + 2] = [2 * share, Fraction(0)]
    return HMM([share] * states, moves, [[1, 0], [0, 1]] * (states // 2), alphabet="ab")


@erratum(
    TALK,
    "slide 32",
    "The search is not linear in N",
    ["the words of a basis can be found in time linear in N, which for an HMM is the number of states."],
    [
        "the number of independence tests is linear, $O(|Σ|N)$. With their arithmetic the search takes "
        "$O(|Σ|N³)$ field operations."
    ],
)
def linear_time(found: Counterexample) -> None:
    for states in (2, 4, 6):
        pairs = [(row, pair) for row in range(states) for pair in range(states // 2)]
        uniform = minimize(uniform_model(states))
        changed = [minimize(uniform_model(states, *at)) for at in pairs]
        found.check(
            uniform.dimension == 1 and all(result.dimension == 2 for result in changed),
            f"With N = {states} states that emit a and b in turn and uniform moves, the dimension is 1. "
            f"Changing any one of {len(pairs)} disjoint pairs of transition probabilities makes it 2.",
            uniform=uniform,
            changed=changed,
        )
    found.check(
        2 * len(pairs) == states**2,
        "A method must read an entry of every pair to tell these apart, and there are $N²/2$ pairs.",
    )


@erratum(
    TALK,
    "slides 33 and 34",
    "The algorithm stops one step early",
    ["the algorithm ends with ", ROWS, " and ", COLUMNS, ", for the theorem's words with an invertible V."],
    [
        ROWS,
        " spans the rows but can have more than dim p words. Keep dim p of them whose rows of V are "
        "independent, which need not be the first ones.",
    ],
)
def spanning_rows(found: Counterexample) -> None:
    # State 0 always has probability 1/2 and alone emits a, so the row of a is half the row of ε.
    moves = [[0.5, 0.5, 0], [0.5, 0, 0.5], [0.5, 0.5, 0]]
    model = HMM(moves[0], moves, [[1, 0, 0], [0, 1, 0], [0, 0, 1]], alphabet="abc")
    search, minimal = basis_search(model), minimize(model)
    rows, columns, dimension = search.row_words, search.column_words, minimal.dimension
    found.check(
        len(rows) > len(columns) == dimension,
        "Let three states emit a, b and c. Each moves to the first with probability 1/2, and otherwise the "
        "second moves to the third and the others to the second. Then ",
        ROWS,
        f" has {len(rows)} words, and the dimension is {dimension}.",
        model=model,
        search=search,
        minimal=minimal,
    )
    first, kept = minor(model, rows[:dimension], columns), minor(model, search.suffixes, columns)
    found.check(
        first.det() == 0,
        f"The first {dimension} words give the singular matrix ",
        first,
        ".",
        first_rows=first,
    )
    found.check(kept.det() != 0, "Independent ones give V = ", kept, ".", V=kept)

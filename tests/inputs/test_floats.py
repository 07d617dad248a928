"""The rules for floats and decimals, in the order of docs/input.md."""

import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from exactid.fields.errors import InputError
from exactid.inputs.lift import Block, Lifting, lift, spell
from tests.fields.helpers import exactly, fractions, law, lifted, number

THIRDS = exactly("1/3", "1/3", "1/3")


def fitted(size, seed, dtype=float):
    row = np.random.default_rng(seed).random(size).astype(dtype)
    return row / row.sum()


def test_exact_rows_must_sum_to_exactly_one():
    with pytest.raises(InputError, match=r"^m row 1 sums to 9/10, not 1; "):
        lifted([[1, 0], ["1/2", "2/5"]], law=1)
    with pytest.raises(InputError, match="sums to 10000001/10000000"):
        law([1, Fraction(1, 10**7)])
    with pytest.raises(InputError, match=r"^m sums to 0, not 1"):
        lifted([0, 0], law=1, ndim=1, normalize=True)
    with pytest.raises(InputError, match=r"^m row 0 column 0 is -1/2, which is negative"):
        law(["-1/2", "3/2"])
    with pytest.raises(InputError, match="which is negative"):
        law([-1, -1], normalize=True)
    with pytest.raises(InputError, match="rounding noise"):
        law([-1e-13, 1.0])
    with pytest.raises(InputError, match="negative"):
        law([-3e-17, 5e-17], normalize=True)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ([0.1, 0.9], ["1/10", "9/10"]),
        ([0.06, 0.94], ["3/50", "47/50"]),
        (["0.06", Decimal("0.94")], ["3/50", "47/50"]),
        ([0.123456789, 0.876543211], ["0.123456789", "0.876543211"]),
        (np.float32([0.123, 0.877]), ["0.123", "0.877"]),
        ([np.float32(0.1), 0.9], ["1/10", "9/10"]),
        (np.float16([0.25, 0.75]), ["1/4", "3/4"]),
        (["0.10000000000000001", "0.90000000000000002"], ["1/10", "9/10"]),
        (
            ["0.1234567890123456789", "0.8765432109876543211"],
            ["0.1234567890123456789", "0.8765432109876543211"],
        ),
        ([1 / 3] * 3, THIRDS),
        ([1 / 3, "1/3", sympy.Float(1 / 3)], THIRDS),
        (np.float32([1 / 3] * 3), THIRDS),
        (["0.3333333333333333"] * 3, THIRDS),
        (["0.333333333333333", "0.666666666666667"], ["1/3", "2/3"]),
        ([0.06999999999999999, 0.93], ["7/100", "93/100"]),
        ([0.9999, 1 - 0.9999], ["0.9999", "0.0001"]),
        ([0.99999993, 1 - 0.99999993], ["0.99999993", "0.00000007"]),
        ([996 / 997, 1 - 996 / 997], ["996/997", "1/997"]),
        ([-3e-17, 1.0], [0, 1]),
        (["-3e-17", "0.25", "3/4"], [0, "1/4", "3/4"]),
        ([0.9, 0.1, 1 - 0.9 - 0.1], ["9/10", "1/10", 0]),
        (np.float32([0.1, 0.9]).tolist(), ["1/10", "9/10"]),
        (list(map(repr, np.float32([0.1, 0.9]).tolist())), ["1/10", "9/10"]),
        ([f"{x:.18e}" for x in (0.1, 0.9)], ["1/10", "9/10"]),
        ([f"{x:.60f}" for x in (1 / 3, 2 / 3)], ["1/3", "2/3"]),
        ([0.5000000001, 0.4999999999], ["0.5000000001", "0.4999999999"]),
        ([1 / 9973, 9972 / 9973], ["1/9973", "9972/9973"]),
    ],
)
def test_rows_that_are_exact(row, expected):
    values, lifting = law(row)
    assert values == exactly(*expected) and not lifting.rounded and lifting.errors == {}


@pytest.mark.parametrize(
    "row",
    [
        [1 / 10007, 10006 / 10007],
        np.float32([1 / 101, 100 / 101]),
        [1 / 3 + 2**-50, 2 / 3],
        [1.0, 1e-268],
        [0.99498743710662, 0.00501256289338],
        ["0.99498743710662", "0.00501256289338"],
        np.float32([1 / 97, 96 / 97]),
        ["1", "1e-400"],
        [0.333333] * 3,
        ["0.5", "0.50001"],
        ["1/3", "0.66667"],
    ],
)
def test_rows_that_are_rounded(row):
    values, lifting = law(row)
    assert lifting.rounded and sum(values) == 1 and all(values)
    assert str(lifting).startswith("Rounded")


def test_a_row_that_just_misses_is_divided_by_its_sum():
    values, lifting = law(["0.2", "0.800001"])
    assert values == exactly("200000/1000001", "800001/1000001")
    assert Fraction(15, 10**7) < lifting.errors["m"][0] < Fraction(152, 10**8)
    assert "row 0 changed most, by 1e-06" in str(lifting)


def test_a_row_further_off_raises_with_a_mend():
    with pytest.raises(
        InputError, match=r'sums to 0\.999, not 1; write "1/3" for 0\.333, or pass normalize=True'
    ):
        law([0.333] * 3)
    with pytest.raises(InputError, match="correct an entry"):
        law(["0.5", "0.500011"])


@pytest.mark.parametrize("row", [[0.333] * 3, [2, 2, 2], [7.0] * 3, [1 / 7] * 3, ["sqrt(2)"] * 3])
def test_normalize_takes_rows_as_weights(row):
    result = lifted([row], law=1, normalize=True)
    assert result.field.numbers(result.matrices[0]) == [THIRDS]
    assert not result.lifting.rounded and "normalize=True" in str(result.lifting)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_fitted_rows_lift_alike_in_any_order_and_within_their_bound(dtype, cases):
    rng = random.Random(5)
    for seed in range(cases(quick=60)):
        row = fitted(rng.choice([3, 5, 20]), seed, dtype)
        order = rng.sample(range(len(row)), len(row))
        (values, lifting), (shuffled, other) = law(row), law(row[order])
        assert shuffled == [values[j] for j in order] and other == lifting
        decimals = [Fraction(str(x)) for x in row]
        assert values == [x / sum(decimals) for x in decimals]
        if max(len(str(x).strip("0.")) for x in row) < np.finfo(dtype).precision and sum(decimals) == 1:
            continue  # by chance, the row looks typed by hand
        bound = lifting.errors["m"][0]
        assert 8 * np.finfo(dtype).eps <= bound < 20 * np.finfo(dtype).eps
        assert all(abs(x - Fraction(float(y))) <= bound * x for x, y in zip(values, row, strict=True))


def test_a_row_printed_to_15_digits_stays_within_the_bounds_of_its_floats():
    row = fitted(40, 1)
    (values, lifting), (printed, other) = law(row), law([f"{x:.15g}" for x in row])
    bound = lifting.worst + other.worst
    assert all(abs(x - y) <= bound * x for x, y in zip(values, printed, strict=True))


def test_in_a_rounded_model_every_row_of_floats_has_an_error():
    result = lift([Block("s", [1, 0], 1, "s"), Block("t", [fitted(2, 0), [0.5, 0.5]], 2, "t")])
    errors = result.lifting.errors
    assert errors["s"] == (0,) and errors["t"][0] >= errors["t"][1] > 0


def test_widening_is_decided_for_a_whole_argument():
    narrow = fitted(3, 0, np.float32).tolist()

    def errors(start, *rows):
        return lift([Block("s", start, 1, "s"), Block("t", rows, 2, "t")]).lifting.errors

    assert errors([0.5, 0.5], [0.5, 0.25, 0.25]) == {}
    whole = errors([0.5, 0.5], narrow, [0.5, 0.25, 0.25])
    assert min(*whole["s"], *whole["t"]) > 1e-7
    mixed = errors(fitted(2, 0), narrow, [0.5, 0.25, 0.25])
    assert mixed["s"][0] < 1e-14 and min(mixed["t"]) > 1e-7
    assert errors([1], [2**-20, 1 - 2**-20], fitted(2, 0))["t"][0] < 1e-14


def test_a_law_that_sums_to_one_beside_one_that_was_cut_was_cut_too():
    rows = [["0.333333"] * 3, ["0.123456", "0.376544", "0.5"], ["0.5", "0.25", "0.25"]]
    assert lifted(rows, law=1).lifting.errors["m"][1:] == (Fraction(5, 10**7), 0)


def test_long_text_reads_as_the_doubles_that_it_prints():
    values = np.random.default_rng(0).normal(size=(2, 20))
    assert fractions([[f"{x:.18e}" for x in row] for row in values]) == fractions(values)


def test_blocks_share_a_law():
    result = lift([Block("t['a']", [[1 / 3, 1 / 3]], 2, "t"), Block("t['b']", [[0, 1 / 3]], 2, "t")])
    assert [m.fractions() for m in result.matrices] == [[THIRDS[:2]], [[0, THIRDS[0]]]]
    with pytest.raises(InputError, match=r"^t row 0 sums to 2,"):
        lift([Block("t['a']", [[1]], 2, "t"), Block("t['b']", [[1]], 2, "t")])


def test_a_decimal_beside_a_surd_is_corrected_too():
    result = lifted([["sqrt(2)/2", 0.292893]], law=1)
    assert result.lifting.rounded and sum(result.field.numbers(result.matrices[0])[0]) == 1


def test_weights_snap_all_or_none():
    assert fractions([[0.1 + 0.2, -7 / 3], [1e20, 0.12345]]) == [
        exactly("0.3", "-7/3"),
        exactly("1e20", "0.12345"),
    ]
    result = lifted([[1 / 3, 2**0.5], [0.5, 2]])
    assert result.matrices[0].fractions()[0] == exactly(repr(1 / 3), repr(2**0.5))
    assert result.lifting.errors["m"][0] > 0


def test_large_floats_do_not_snap_falsely():
    rng = random.Random(6)
    for value in (rng.uniform(1, 10) * 10.0**k for k in range(12) for _ in range(30)):
        assert number(value).fraction() == Fraction(repr(value))


def test_floats_inside_expressions():
    p = sympy.Symbol("p")
    assert number(1 - 0.3 * p) == number("1 - 3*p/10", ["p"])
    with pytest.raises(InputError, match="not exact"):
        number(2**0.5 * p)


def test_a_saved_rounded_model_reloads_identically():
    first = lifted([fitted(4, seed) for seed in range(4)], law=1)
    data, mark = json.loads(json.dumps([spell(first.field, first.matrices[0]), first.lifting.to_json()]))
    assert fractions(data, law=1) == first.matrices[0].fractions()
    for copy in (Lifting.from_json(mark), pickle.loads(pickle.dumps(first.lifting))):
        assert copy == first.lifting and hash(copy) == hash(first.lifting) and str(copy) == str(first.lifting)


@pytest.mark.parametrize(
    "mark",
    [
        True,
        {},
        {"rounded": 1},
        {"rounded": True, "other": 1},
        {"rounded": True, "notes": ["\x1b[2J"]},
        {"rounded": False, "errors": {"m": [0]}},
        {"rounded": True, "errors": {"m": ["-1"]}},
        {"rounded": True, "errors": {"m": ["1e999999999"]}},
        {"rounded": True, "errors": {"m": [[0]]}},
    ],
)
def test_a_malformed_mark_is_refused(mark):
    with pytest.raises(InputError, match="lifting"):
        Lifting.from_json(mark)

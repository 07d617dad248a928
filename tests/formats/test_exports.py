"""A chain that was exported in doubles is rounded at the digits that were printed."""

import random
from fractions import Fraction

import pytest

import exactid as ex

LABELS = '0="init" 1="deadlock" 2="odd"\n0: 0\n1: 2\n'
STORM, OLD_STORM, EXACT_STORM = "@value_type: double\n", "// Exported by storm\n", "@value_type: rational\n"
PRISM, OLD_PRISM = "# Transitions (DTMC)\n", ""


@pytest.fixture
def export(tmp_path):
    def export(rows, header, digits=None):
        texts = [[str(p) if digits is None else f"{float(p):.{digits}g}" for p in row] for row in rows]
        if header in (PRISM, OLD_PRISM):
            moves = [f"{i} {j} {p}\n" for i, row in enumerate(texts) for j, p in enumerate(row)]
            (path := tmp_path / "chain.tra").write_text(f"{header}{len(rows)} {len(moves)}\n{''.join(moves)}")
            path.with_suffix(".lab").write_text(LABELS)
        else:
            lines = [f"{header}@type: DTMC\n@nr_states\n{len(rows)}\n@model"]
            for i, row in enumerate(texts):
                lines += [f"state {i} {['init', 'odd', ''][i]}", "action 0"]
                lines += [f"{j} : {p}" for j, p in enumerate(row)]
            (path := tmp_path / "chain.drn").write_text("\n".join(lines))
        return ex.load(path)

    return export


def random_rows(draw):
    largest = draw.choice([5, 30, 10**6])
    weights = [[draw.randint(1, largest) for _ in range(3)] for _ in range(3)]
    return [[Fraction(weight, sum(row)) for weight in row] for row in weights]


def coin(p):
    return [[p, 1 - Fraction(p)], [0, 1]]


TOOLS = [(STORM, 10), (OLD_STORM, 6), (STORM, 17), (PRISM, 16), (PRISM, 14), (OLD_PRISM, 12), (OLD_PRISM, 10)]


def test_exports_of_one_chain_are_never_different(export, cases):
    draw = random.Random(0)
    for _ in range(cases(8)):
        rows = random_rows(draw)
        exact, exports = export(rows, EXACT_STORM), [export(rows, *tool) for tool in TOOLS]
        for model in exports:
            assert ex.equivalent(model, exact).verdict != "no"
            assert ex.equivalent(model, exports[0]).verdict != "no"


def test_an_export_may_print_short_by_chance(export):
    rows = coin(Fraction(1, 2) + Fraction(1, 10**12))
    assert ex.equivalent(export(rows, STORM, 10), export(rows, EXACT_STORM)).verdict != "no"


def test_rounded_probabilities_of_several_actions_add_up(tmp_path):
    moves = "".join(f"0 {j} 0.1666666667 a{k}\n" for j in (0, 1) for k in range(j + 1))
    moves += "0 0 0.1666666667 b\n0 0 0.3333333333 c\n1 1 1\n"
    (tmp_path / "sum.lab").write_text(LABELS)
    (tmp_path / "sum.tra").write_text(f"{PRISM}2 6\n{moves}")
    exact = ex.HMM([1, 0], coin(Fraction(2, 3)), [[1, 0], [0, 1]], [(), ("odd",)])
    assert ex.equivalent(ex.load(tmp_path / "sum.tra"), exact).verdict != "no"


@pytest.mark.parametrize("p", [Fraction(1, 2), Fraction(1, 3), Fraction(2, 7)])
@pytest.mark.parametrize("tool", [(STORM, 10), (PRISM, 16), (OLD_PRISM, 12)])
def test_a_real_difference_is_still_seen(export, p, tool):
    moved = export(coin(p + Fraction(1, 10**9)), *tool)
    assert ex.equivalent(export(coin(p), *tool), moved).verdict == "no"


@pytest.mark.parametrize("header", [OLD_PRISM, EXACT_STORM, "\n"])
@pytest.mark.parametrize("p", ["0.3", "0.123456", "0.5000000001", "0.0001220703125"])
def test_typed_decimals_stay_exact(export, header, p):
    model = export([[p, f"{1 - float(p):.13f}".rstrip("0")], [0, 1]], header)
    assert not model.lifting.rounded
    assert model.probability([(), ()]) == Fraction(p)


def test_an_exact_export_of_prism_stays_exact(export):
    assert not export(coin(Fraction(1, 3)), PRISM).lifting.rounded

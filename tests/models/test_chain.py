import json
import pickle

import pandas as pd
import pytest
from click.testing import CliRunner
from sympy import Matrix, Rational

import exactid as ex
from exactid.cli import group

WEATHER = [["0.9", "0.1"], ["0.5", "0.5"]]


def run(*arguments):
    return CliRunner().invoke(group, list(map(str, arguments)), catch_exceptions=False)


def test_a_chain_stands_in_claims_as_an_hmm():
    chain, hmm = ex.MarkovChain(WEATHER, [1, 0], "sr"), ex.HMM([1, 0], WEATHER, [[1, 0], [0, 1]], "sr")
    result = ex.equivalent(chain, hmm)
    assert result and result.certificate.claim["models"][0]["type"] == "hmm"
    assert "uniform" not in str(result)


def test_results_say_that_the_start_is_uniform(tmp_path):
    chain = ex.MarkovChain(WEATHER)
    chain.save(tmp_path / "chain.json")
    for model in chain, ex.load(tmp_path / "chain.json"), pickle.loads(pickle.dumps(chain)), chain.hide([0]):
        assert isinstance(model, ex.HMM) and "uniform" in str(result := ex.ergodic(model))
        assert result.to_json()["uniform_start"]
    assert chain.probability([1, 0]) == Rational(1, 4)
    assert "uniform" not in str(ex.ergodic(ex.stationary(chain)))


def test_a_frame_gives_the_names():
    frame = pd.DataFrame([[0.1, 0.9], [0.5, 0.5]], index=["sun", "rain"], columns=["rain", "sun"])
    assert ex.MarkovChain(frame, {"sun": 1}).probability(["sun", "sun"]) == Rational(9, 10)


def test_what_is_computed_from_a_chain_is_a_chain_while_its_states_show():
    chain = ex.MarkovChain(WEATHER)
    assert chain.rename({0: "sun"}) == ex.MarkovChain(WEATHER, states=["sun", 1])
    assert type(ex.stationary(chain).reversed()) is ex.MarkovChain
    assert type(chain.rename({0: 1})) is ex.HMM


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(([[1, 0]],), "1 × 2"), ((WEATHER, [1]), "startprob"), (([[0.9, 0.5], [0.1, 0.5]],), "row 0 sums to")],
)
def test_bad_input(arguments, message):
    with pytest.raises(ex.InputError, match=message):
        ex.MarkovChain(*arguments)


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("0.9,0.1\n0.5,0.5\n", (0, 1)),
        ("9/10 1/10\n1/2 1/2\n", (0, 1)),
        ("[[0.9, 0.1],\n [0.5, 0.5]]", (0, 1)),
        (",0,1\n0,0.9,0.1\n1,0.5,0.5\n", (0, 1)),
        ("0,1\n0.9,0.1\n0.5,0.5\n", (0, 1)),
        ('"","V1","V2"\n"1",0.9,0.1\n"2",0.5,0.5\n', (0, 1)),
        ("\ufeff;N;M\r\nN;0,9;0,1\r\nM;0,5;0,5\r\n", ("N", "M")),
        ("from,rain,sun\nsun,0.1,0.9\nrain,0.5,0.5\n", ("sun", "rain")),
        (",2,1\n1,0.1,0.9\n2,0.5,0.5\n", (1, 2)),
        ("sun,rain\n0.9,0.1\n0.5,0.5\n", ("sun", "rain")),
    ],
)
def test_tables_of_transitions(tmp_path, text, states):
    (path := tmp_path / "p.csv").write_text(text)
    assert ex.load(path, table="transitions") == ex.MarkovChain(WEATHER, states=states)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b\na,1,\nb,0,1\n", "is empty"),
        (",a,b\na,1,0\nc,0,1\n", "different states"),
        ("0.5,0.5\n", "1 rows"),
    ],
)
def test_bad_tables(tmp_path, text, message):
    (path := tmp_path / "p.csv").write_text(text)
    with pytest.raises(ex.InputError, match=message):
        ex.load(path, table="transitions")


def test_the_commands_take_a_table(tmp_path):
    (path := tmp_path / "p.csv").write_text(",sun,rain\nsun,0.9,0.1\nrain,0.5,0.5\n")
    (other := tmp_path / "q.csv").write_text(",sun,rain\nsun,0.8,0.2\nrain,0.5,0.5\n")
    text = run("ergodic", path).stdout
    assert all(part in text for part in ("ergodic", "sun", "5/6", "uniform"))
    assert json.loads(run("ergodic", path, "--json").stdout)["stationary"]["laws"] == [[["5/6", "1/6"]]]
    assert run("equivalent", path, other).exit_code == 1
    found = run("distance", path, other, "--length", 2, "--json", "--certificate", tmp_path / "c.json")
    assert json.loads(found.stdout)["bounds"] == ["1/20", "1/20"]
    assert run("verify", tmp_path / "c.json", "--against", path, other).exit_code == 0


def clock():
    """Jaeger's probability clock, which no HMM of any size generates."""
    turn = Matrix([[1, 0, 0], [0, Rational(3, 5), Rational(4, 5)], [0, Rational(-4, 5), Rational(3, 5)]]) / 2
    start = Matrix([[Rational(3, 4), 0, Rational(1, 4)]])
    reset = (Matrix.ones(3, 1) - turn * Matrix.ones(3, 1)) * start
    return ex.WeightedAutomaton(start, {"a": turn, "b": reset}, [1, 1, 1])


def test_an_automaton_may_be_assumed_to_be_a_process(tmp_path):
    with pytest.raises(ex.InputError, match="assume_process=True"):
        ex.ergodic(clock())
    result = ex.ergodic(clock(), assume_process=True)
    assert result and "Assumes" in str(result)
    for certificate in result.certificate, result.stationary.certificate:
        assert certificate.statement.startswith("Assume that model 1")
    data = result.certificate.to_json()
    assert ex.verify(data) and not ex.verify({**data, "claim": {**data["claim"], "assume_process": False}})
    steady = ex.stationary(clock(), assume_process=True)
    assert steady.probability("aab") + steady.probability("bab") == steady.probability("ab") > 0
    clock().save(tmp_path / "clock.json")
    assert "Assumes" in run("ergodic", tmp_path / "clock.json", "--assume-process").stdout


@pytest.mark.parametrize(
    ("weights", "message"), [((2, -1), r"the word \[1\]"), ((1, 1), "do not always sum")]
)
def test_an_assumption_that_is_plainly_false_is_refused(weights, message):
    with pytest.raises(ex.InputError, match=message):
        ex.ergodic(ex.WeightedAutomaton([1], [[[x]] for x in weights], [1]), assume_process=True)

import json

import pytest
from click.testing import CliRunner

import exactid as ex
from exactid.cli import group
from tests.processes.oracles import TALK


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(command, model, *options):
        model.save("model.json")
        result = CliRunner().invoke(
            group, [command, "model.json", "--json", "--certificate", "c.json", *options]
        )
        assert ex.verify("c.json")
        return result.exit_code, json.loads(result.stdout)

    return invoke


def test_minimize(run):
    status, answer = run("minimize", TALK, "-o", "out.json")
    assert (status, answer["dimension"], answer["suffixes"]) == (0, 2, [[], ["b"]])
    assert ex.equivalent(ex.load("out.json"), TALK)


def test_ergodic(run):
    assert run("ergodic", TALK)[0] == 0
    status, answer = run("ergodic", ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], [[1, 0], [0, 1]]))
    assert (status, answer["components"]) == (1, 2)


def test_identifiable(run):
    assert run("identifiable", TALK)[0] == 0
    status, answer = run("identifiable", TALK.as_mealy(), "--twin", "twin.json")
    assert (status, answer["twin"]["type"]) == (1, "mealy")
    assert ex.equivalent(ex.load("twin.json"), TALK)


def test_cmtfa_writes_its_tables_and_takes_weights(run, tmp_path):
    star, files = (
        ex.Star([0.9, 0.3, 0.2], names="xyz"),
        ["--csv", "t.csv", "--latex", "t.tex", "--loadings", "l.csv"],
    )
    for weights in ("1,4,16", "z=16,x=1,y=4"):
        status, answer = run("cmtfa", star, "--weights", weights, *files)
        assert (status, answer["trace"], answer["factors"]) == (0, "181/100", 1)
    assert (tmp_path / "t.csv").read_text().splitlines()[1] == "x,1,0.81,0.19,0.19,0.19,false"
    assert "0.96" in (tmp_path / "t.tex").read_text()
    assert float((tmp_path / "l.csv").read_text().split(",")[-1]) == pytest.approx(0.2)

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

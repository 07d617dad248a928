"""The checker that is exported for one certificate."""

import ast
import builtins
import dis
import inspect

import pytest

import exactid as ex
from exactid.results.export import checker_source
from tests.fixtures.make import CERTIFICATES, HERE, certificate


def path_of(name):
    return HERE / "certificates" / f"{name}.json"


def checker_for(name):
    scope = {"__name__": "checker"}
    exec(checker_source(path_of(name)), scope)
    return scope


def one_of_each_shape():
    claims = {name: certificate(name) for name in CERTIFICATES}
    return {(data["claim"]["kind"], bool(data["field"])): name for name, data in claims.items()}.values()


@pytest.mark.parametrize("name", one_of_each_shape())
def test_it_proves_the_same_statement(name, capsys):
    assert checker_for(name)["run_checker"](["--patient", str(path_of(name))]) == 0
    assert capsys.readouterr().out == f"accepted\n{ex.verify(path_of(name), patient=True).statement}\n"


def test_it_reads_the_source_of_a_rounded_model():
    fits = (ex.HMM([1], [[1]], [[p, 1 - p]]) for p in (0.1234567890123456, 0.7654321098765432))
    data = ex.equivalent(*(ex.minimize(fit).model for fit in fits)).certificate.to_json()
    assert [item["source"]["type"] for item in data["claim"]["errors"]] == ["hmm", "hmm"]
    exec(checker_source(data), scope := {"__name__": "checker"})
    assert scope["check"](data, scope["plain_product"]).statement in ex.verify(data).statement


def test_it_leaves_another_kind_undecided_and_still_rejects(tmp_path, capsys):
    scope = checker_for("equivalent-graded")
    for name in "minimal-hmm", "equivalent-algebraic", "equivalent-by-letters":
        assert scope["run_checker"](["--patient", str(path_of(name))]) == 3
    (path := tmp_path / "false.json").write_text(
        path_of("equivalent-graded").read_text().replace("[4,1]", "[3,2]", 1)
    )
    assert scope["run_checker"](["--patient", str(path)]) == 1


def test_equivalence_needs_no_other_rule():
    source = checker_source(path_of("equivalent-graded"))
    names = {node.name for node in ast.parse(source).body if hasattr(node, "name")}
    assert {name for name in names if name.startswith("check_")} == {"check_equivalent"}
    assert len(source.splitlines()) <= 900
    assert not names & {"Extension", "RealRoot", "read_mealy", "read_quantum_walk", "Gaussian"}


def test_every_global_that_the_code_loads_is_defined():
    def loaded(code):
        yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
        for inner in filter(inspect.iscode, code.co_consts):
            yield from loaded(inner)

    for source in checker_source(), checker_source(path_of("equivalent-graded")):
        exec(code := compile(source, "checker", "exec"), scope := {"__name__": "checker"})
        assert set(loaded(code)) <= scope.keys() | vars(builtins).keys()


@pytest.mark.parametrize(
    "data", [{"type": "hmm"}, [], {**certificate("twin"), "claim": {"kind": "x", "models": []}}]
)
def test_what_is_no_certificate_is_refused(data):
    with pytest.raises(ex.InputError, match="certificate"):
        checker_source(data)

import gzip
import lzma
import re
from fractions import Fraction

import pytest
import sympy

import exactid as ex
from exactid.formats.chains import paths
from exactid.formats.load import load_together
from tests.formats.exports import DRN, PEXP, PRISM, PRISM_LABELS, ROWS, STORM, STORM_LABELS

LINK = ex.HMM(
    [1, 0, 0, 0],
    [[0, "3/4", "1/4", 0], [0, 1, 0, 0], ["2/3", 0, 0, "1/3"], [0, 0, 0, 1]],
    [[1, 0, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0]],
    alphabet=[(), ("over",), ("over", "sent")],
)


@pytest.fixture
def write(tmp_path):
    def write(text, labels=None, name="link"):
        path = tmp_path / f"{name}.{'tra' if labels is not None else 'pexp' if '# States' in text else 'drn'}"
        path.write_bytes(text.encode())
        if labels is not None:
            path.with_suffix(".lab").write_bytes(labels.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (STORM, STORM_LABELS),
        (PRISM, PRISM_LABELS),
        (PRISM, STORM_LABELS),
        (STORM.replace("dtmc", "4 6"), PRISM_LABELS),
        ("\ufeff" + STORM.replace("\n", " \r\n\r\n").replace(" ", "\t"), STORM_LABELS.replace("\n", "\r\n")),
        ("DTMC\n" + "\n".join(reversed(STORM.splitlines()[1:])), STORM_LABELS),
        (STORM.replace("3 3 1\n", ""), STORM_LABELS),
        (STORM, STORM_LABELS.replace("1 sent over", "1 sent\n1 over\n2")),
        (STORM.replace("0 1 0.75", "0 1 0.5 fast\n0 1 .25 slow"), STORM_LABELS),
        (STORM.replace("2 0 2/3", "2 0 1/2 fast\n2 0 1/6 slow"), STORM_LABELS),
        (STORM.replace("2/3", "0.6666666666666666").replace("1/3", "0.3333333333333333"), STORM_LABELS),
        (ROWS, PRISM_LABELS),
        (ROWS.replace("4 6", "# Transitions (DTMC)\n4 4").replace("1:1", "1:1 stay"), PRISM_LABELS),
        (ROWS.replace("4 6", "4 5").replace("3 1:3", "3"), PRISM_LABELS),
        (PEXP, None),
        (PEXP.replace(PRISM, ROWS).replace("\n", "\r\n"), None),
        (PRISM.replace("2/3", "{ 2 | 3 } retry").replace("1/3", "1 - 2/3 quit"), PRISM_LABELS),
        (DRN, None),
        (DRN.replace("[1, 0] init", "init [1, 0]").replace('[0, 0] "sent"', '"sent" [0, 0]'), None),
        (DRN.replace("state 2 [1, 1]", "state 2 [1, 1] // lost"), None),
        (DRN.replace("\t", "  ").replace("\n", "\r\n"), None),
        (DRN.replace("@reward", "@placeholders\n$0 : 1/3\n@reward").replace("3 : 1/3", "3 : $0"), None),
    ],
)
def test_each_dialect_gives_the_same_model(write, text, labels):
    assert ex.load(write(text, labels)) == LINK


def test_labels_choose_what_is_observed(write):
    path = write(STORM, STORM_LABELS)
    assert ex.load(path, labels=["over"]).probability([(), ("over",)]) == Fraction(3, 4)
    assert ex.load(path, labels="sent").alphabet == ((), ("sent",))
    assert ex.load(path, labels={"deadlock"}).probability([(), (), ("deadlock",)]) == Fraction(1, 12)
    with pytest.raises(ex.InputError, match="no label 'snet'; choose from over, sent, unused"):
        ex.load(path, labels=["snet"])


def test_parameters_of_a_drn_file(write):
    text = (
        DRN.replace("@parameters\n", "@parameters\np E ").replace("0.75", "(-1)*p^2+1").replace("1/4", "p^2")
    )
    model = ex.load(write(text.replace("2/3", "(E)/(E+1)").replace("1/3", "(1)/(E+1)")))
    p, e = sympy.symbols("p E")
    assert sympy.cancel(model.probability([(), (), ("over",)]) - p**2 / (e + 1)) == 0
    assert model.subs({"p": "1/2", "E": 2}) == LINK


def test_six_digit_exports_are_rounded_models(write):
    model = ex.load(write(STORM.replace("2/3", "0.666666").replace("1/3", "0.333333"), STORM_LABELS))
    assert model.lifting.rounded
    assert model.probability([(), (), ()]) == Fraction(1, 6)


@pytest.mark.parametrize(
    ("text", "labels", "message"),
    [
        (STORM.replace("dtmc", "ctmc"), STORM_LABELS, "this is a CTMC"),
        (PRISM.replace("DTMC", "CTMC"), PRISM_LABELS, "this is a CTMC"),
        ("4 4\n0 1 3.5\n1 2 1\n2 3 2\n3 3 1\n", PRISM_LABELS, "if they are rates, this is a CTMC"),
        ("mdp\n0 0 0 1\n", STORM_LABELS, "this is an MDP"),
        ("4 5 6\n0 0 1 0.5\n", PRISM_LABELS, "this is an MDP"),
        ("dtmc\n0 0 1 0.5 send\n", STORM_LABELS, "this is an MDP"),
        ("ma\n0 0 0 1\n", STORM_LABELS, "this is a Markov automaton"),
        ("4 1\n0 1 [0.1,0.2]\n", PRISM_LABELS, "this is an interval DTMC"),
        (STORM.replace("dtmc\n", ""), STORM_LABELS, "line 1 is '0 1 0.75'; begin with 'dtmc'"),
        ("", STORM_LABELS, "the file is empty"),
        (PRISM[:-6], PRISM_LABELS, "but 5 transitions follow"),
        (PRISM.replace("4 6", "3 6"), PRISM_LABELS, "a transition has state 3"),
        (STORM.replace("1 1 1\n", ""), STORM_LABELS, "state 1 of 4 has no transition"),
        (STORM + "0 1 0.75\n", STORM_LABELS, "line 8 is '0 1 0.75'; an earlier line has the same"),
        (STORM.replace("0.25", "0.15"), STORM_LABELS, "out of state 0 sum to 0.9, not 1"),
        (STORM.replace("0.25", "p"), STORM_LABELS, "out of state 0 sum to (4*p + 3)/4"),
        (STORM.replace("0.25", "NaN"), STORM_LABELS, "link.tra: the transition from 0 to 2"),
        ("4 5 6\n0 0.5:1 0.5:2 send\n", PRISM_LABELS, "this is an MDP"),
        (ROWS + "3 1:0\n", PRISM_LABELS, "state 3 has a row already"),
        (ROWS.replace("1:1", "1 1"), PRISM_LABELS, "write a row as"),
        (ROWS.replace("3 1:3\n", ""), PRISM_LABELS, "but 5 transitions follow"),
        (PEXP.replace("DTMC", "CTMC"), None, "this is a CTMC"),
        (PEXP[: PEXP.index("# Labels")], None, "'# Labels' is missing"),
        (PEXP.replace("3: 1 2", "4: 1 2"), None, "link.pexp: line 21 is '4: 1 2'"),
        (DRN.replace("over", "over[1]"), None, "write 'state number labels'"),
        (STORM.replace("0 2 0.25", "0 2"), STORM_LABELS, "line 3 is '0 2'"),
        (STORM, STORM_LABELS + "2 init\n", "several initial states, [0, 2]"),
        (STORM, STORM_LABELS.replace("0 init\n", ""), "no state has the label init"),
        (STORM, STORM_LABELS + "4 over\n", "link.lab: line 7 is '4 over'; but the states are 0 to 3"),
        (STORM, STORM_LABELS + "2 lost\n", "declare the label 'lost'"),
        (STORM, STORM_LABELS + "two over\n", "write a state's number"),
        (STORM, "0 init\n", "no labels are declared"),
        (PRISM, PRISM_LABELS.replace('3="', '2="'), "a number of its own"),
        (DRN.replace("DTMC", "MDP"), None, "this is an MDP"),
        (DRN.replace("DTMC", "CTMC"), None, "this is a CTMC"),
        (DRN.replace("DTMC", "Markov Automaton"), None, "this is a Markov automaton"),
        (DRN.replace("@parameters", "@value_type: interval\n@parameters"), None, "interval DTMC"),
        (DRN.replace("state 2 ", "state 2 !3 "), None, "this is a CTMC"),
        (DRN + "\taction again\n\t\t0 : 1\n", None, "this is an MDP"),
        (DRN.replace("@type: DTMC\n", ""), None, "gives no type"),
        (DRN.replace("@nr_states\n4\n", ""), None, "no number of states"),
        (DRN.replace("@nr_choices", "@nr_states"), None, "once each"),
        (DRN[: DRN.index("@model")], None, "@model is missing"),
        (DRN[: DRN.index("state 3")], None, "declares 4 states, but 3 follow"),
        (DRN.replace("state 2", "state 5"), None, "state 2 must come next"),
        (DRN + "4 : 0\n", None, "the states are 0 to 3"),
        (DRN + "3 : 1\n", None, "the same transition"),
        (DRN.replace("1/3", "$7"), None, "define that placeholder"),
        (DRN.replace("1 : 1", "1 = 1"), None, "line 19 is '1 = 1'"),
    ],
)
def test_refusals_name_the_cause(write, text, labels, message):
    with pytest.raises(ex.InputError, match=re.escape(message)):
        ex.load(write(text, labels))


def test_the_two_files_of_a_chain_belong_together(write):
    path = write(STORM, STORM_LABELS)
    with pytest.raises(ex.InputError, match=r"give the \.tra file"):
        ex.load(path.with_suffix(".lab"))
    path.with_suffix(".lab").unlink()
    with pytest.raises(ex.InputError, match=r"labels are missing; export them to .*link\.lab"):
        ex.load(path)


def test_chains_with_other_labels_are_not_compared_unasked(write):
    paths = [write(STORM, STORM_LABELS), write(DRN.replace("[1, 1]", "lost"))]
    with pytest.raises(ex.InputError, match=r"lacks \(lost\); .* --labels over,sent$"):
        load_together(paths)
    assert ex.equivalent(*load_together(paths, labels=iter(["over", "sent"])))


def test_a_label_that_no_state_has_does_not_stop_a_comparison(write):
    assert load_together([write(STORM, STORM_LABELS), write(DRN)]) == [LINK, LINK]


def test_an_option_applies_to_the_files_that_it_fits(write, tmp_path):
    saved = tmp_path / "saved.json"
    ex.load(write(DRN), labels=["over"]).save(saved)
    first, second = load_together([saved, write(DRN)], labels=["over"])
    assert first == second
    with pytest.raises(ex.InputError, match="is not a chain; leave out the option labels"):
        ex.load(saved, labels=["over"])
    with pytest.raises(ex.InputError, match="is not a table"):
        ex.load(write(DRN), table="matrix")


def test_a_long_chain_stays_sparse(write):
    size = 20_000
    lines = "".join(f"{i} {(i + 1) % size} 0.5\n{i} {i} 0.5\n" for i in range(size))
    model = ex.load(write("dtmc\n" + lines, "#DECLARATION\ninit far\n#END\n0 init\n2 far\n"))
    assert sum(map(len, model.data["transmat"].rows)) == 2 * size
    assert model.probability([(), (), ("far",)]) == Fraction(1, 4)


@pytest.mark.parametrize(
    "values",
    [
        ("1-p^2", "p^2", "2*e/(2*e+1)", "1/(2*e+1)"),
        ("1 - p * p send", "p^2 drop", "( 2 * e ) / (1 + 2e0*e)", "1 / (1 + 2*e) e"),
        ("{ ( -1 ) p^2 + 1  }", "{ p^2 } drop", "{ 2 e | 2 e + 1  }", "{ 1  | 2 e + 1  }"),
    ],
)
def test_parameters_of_a_tra_file(write, values):
    text = "# Transitions (DTMC)\n4 6\n0 1 {}\n0 2 {}\n1 1 1\n2 0 {}\n2 3 {}\n3 3 1e0\n".format(*values)
    model = ex.load(write(text, PRISM_LABELS))
    p, e = sympy.symbols("p e")
    assert set(model.parameters) == {p, e}
    assert sympy.cancel(model.probability([(), (), ("over",)]) - p**2 / (2 * e + 1)) == 0
    assert model.subs({"p": "1/2", "e": 1}) == LINK


def test_parameters_in_rows(write):
    text = ROWS.replace("0.75", "{ ( -1 ) p + 1 }").replace("0.25", "p")
    assert ex.load(write(text, PRISM_LABELS)).subs({"p": "1/4"}) == LINK


@pytest.mark.parametrize(("ending", "pack"), [(".gz", gzip.compress), (".xz", lzma.compress)])
def test_compressed_chains(tmp_path, ending, pack):
    files = {"a.tra": STORM, "a.lab": STORM_LABELS, "b.tra": PRISM, "c.drn": DRN, "d.v2.pexp": PEXP}
    for name, text in files.items():
        (tmp_path / (name + ending)).write_bytes(pack(text.encode()))
    (tmp_path / "b.lab").write_text(PRISM_LABELS)
    for name in files.keys() - {"a.lab"}:
        assert ex.load(tmp_path / (name + ending)) == LINK
    for damaged in (pack(DRN.encode())[:-9], DRN.encode()):
        (tmp_path / f"c.drn{ending}").write_bytes(damaged)
        with pytest.raises(ex.InputError, match=f"not a whole {ending} file"):
            ex.load(tmp_path / f"c.drn{ending}")


def test_a_compressed_chain_may_not_unpack_past_the_limit(tmp_path, monkeypatch):
    (path := tmp_path / "link.drn.gz").write_bytes(gzip.compress(DRN.encode()))
    monkeypatch.setattr(paths, "MAX_UNPACKED", len(DRN))
    assert ex.load(path) == LINK
    monkeypatch.setattr(paths, "MAX_UNPACKED", len(DRN) - 1)
    with pytest.raises(ex.InputError, match="unpacks to more than the limit"):
        ex.load(path)


TRAPS = "4 6\n0 1 0.3\n0 2 0.7\n0 3 0\n1 1 1\n2 2 1\n3 3 1\n"
FLIP = "2 2\n0 1 1\n1 0 1\n"
BARE = '0="init" 1="deadlock"\n0: 0\n'
TWO = '0="init" 1="deadlock" 2="up" 3="down"\n0: 0\n'


@pytest.mark.parametrize(
    ("labelling", "labels", "cause"),
    [
        (BARE, None, "there is no label but init and deadlock"),
        (BARE + "1: 1\n", None, "choose from deadlock with --labels"),
        (BARE, ["deadlock"], "no state that can be reached has an observed label (deadlock)"),
        (BARE, ["up"], "the chain has no label 'up'"),
        (TWO, None, "no state that can be reached has an observed label (down, up)"),
        (TWO + "3: 2\n", None, "no state that can be reached has an observed label"),
        (TWO + "0: 2\n1: 2\n2: 2\n", None, "has the same observed labels (up)"),
        (TWO + "0: 2\n1: 2 3\n2: 2\n", ["up"], "choose from down with --labels"),
        (TWO + "1: 2\n", ["down"], "choose from up with --labels"),
        (TWO + "1: 2\n", [], "no label is chosen"),
    ],
)
def test_a_chain_that_shows_nothing_is_refused(write, labelling, labels, cause):
    with pytest.raises(ex.InputError, match=re.escape(cause) + ".* --labels states"):
        ex.load(write(TRAPS, labelling), labels=labels)


def test_the_states_themselves_can_be_observed(write):
    files = [write(TRAPS, BARE, "traps"), write(FLIP, BARE, "flip")]
    with pytest.raises(ex.InputError, match="all runs look alike"):
        load_together(files)
    traps, flip = load_together(files, labels="states")
    assert traps.probability([0, 2, 2]) == Fraction(7, 10)
    assert ex.equivalent(traps, flip).verdict == ex.ergodic(traps).verdict == "no"


def test_a_label_that_is_called_states_keeps_its_meaning(write):
    path = write(FLIP, TWO.replace("up", "states") + "1: 2\n")
    assert ex.load(path, labels=["states"]).alphabet == ((), ("states",))


def test_a_chain_that_never_shows_a_label_differs_from_one_that_does(write):
    files = [write(FLIP, TWO, "never"), write(FLIP, TWO + "1: 2\n", "often")]
    assert ex.equivalent(*load_together(files)).verdict == "no"

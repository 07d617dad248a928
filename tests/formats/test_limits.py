"""Files past a limit are refused at once, and no file makes a reader raise anything but InputError."""

import json
import tracemalloc
import zipfile
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

import exactid as ex
from tests.formats.exports import DRN, PRISM, PRISM_LABELS, STORM, STORM_LABELS
from tests.formats.tables.samples import CLEAN, NAMED, SCORES, lines, workbook

HMM = '{"type": "hmm", "startprob": [1, 0], "transmat": [[0.25, 0.75], [1, 0]], "emissionprob": [[1], [1]]}'
BILLION = 10**9
LONG = "7" * 10_000


def load(folder, files):
    for name, contents in files.items():
        (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return ex.load(folder / next(iter(files)))


def with_number(text):
    return [
        {"a.json": HMM.replace("0.25", json.dumps(text))},
        {"a.json": HMM.replace("0.25", text)},
        {"a.json": json.dumps({"type": "covariance", "matrix": [[text]]})},
        {"a.tra": STORM.replace("0.25", text), "a.lab": STORM_LABELS},
        {"a.drn": DRN.replace("1/4", text)},
        {"a.csv": CLEAN.replace("1.5", text)},
        {"a.csv": lines([*SCORES, [1, text, 2]])},
    ]


HUGE = [
    *with_number("9**9**9"),
    *with_number("1e999999999"),
    *with_number("1e-999999999"),
    *with_number("9" * 300_000),
    *with_number("(" * 100_000 + "1" + ")" * 100_000),
    {"a.json": "[" * 100_000 + "]" * 100_000},
    {"a.json": HMM.replace("0.25", "[" * 100_000 + "]" * 100_000)},
    {"a.json": HMM.replace("[[0.25, 0.75], [1, 0]]", json.dumps({"shape": [BILLION] * 2, "entries": []}))},
    {"a.tra": PRISM.replace("4 6", f"{BILLION} 6"), "a.lab": PRISM_LABELS},
    {"a.tra": PRISM.replace("4 6", f"{BILLION} {BILLION**2 - 1}"), "a.lab": PRISM_LABELS},
    {"a.tra": STORM + f"{BILLION} {BILLION} 1\n", "a.lab": STORM_LABELS},
    {"a.tra": STORM + f"{LONG} 0 1\n", "a.lab": STORM_LABELS},
    {"a.drn": DRN.replace("@nr_states\n4", f"@nr_states\n{BILLION}")},
    {"a.csv": "1," * 10_000 + "1\n" + "1\n" * 10_000},
]


@pytest.mark.parametrize("files", HUGE)
def test_huge_input_is_refused_in_little_memory_and_few_words(tmp_path, files):
    with suppress(ex.InputError):  # so that imports are not counted
        load(tmp_path, files)
    tracemalloc.start()
    try:
        with pytest.raises(ex.InputError) as refusal:
            load(tmp_path, files)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()
    assert len(str(refusal.value)) < 700


def test_a_sheet_that_declares_a_billion_rows(tmp_path):
    source = zipfile.ZipFile(workbook(tmp_path, [[2, 1], [1, 2]]))
    with zipfile.ZipFile(tmp_path / "far.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'<row r="2"', b'<row r="%d"' % BILLION))
    with pytest.raises(ex.InputError, match="over 1,048,576 rows"):
        ex.load(tmp_path / "far.xlsx")


def test_text_is_never_run(tmp_path):
    for files in with_number(f"open('{tmp_path}/ran','w')"):
        with pytest.raises(ex.InputError):
            load(tmp_path, files)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("which", [0, 1, 3, 4, 5, 6])
def test_ten_thousand_digits_are_read_printed_and_saved(tmp_path, which):
    small, large = "0." + "2" * 10_000, "0." + "7" * 9_999 + "8"
    files = {name: text.replace("0.75", large) for name, text in with_number(small)[which].items()}
    model = load(tmp_path, files)
    if which < 5:
        assert Fraction(2, 9) * (1 - Fraction(1, 10**10_000)) in model.data["transmat"].fractions()[0]
    assert not model.lifting.rounded
    assert str(model) and repr(model)
    model.save(tmp_path / "saved.json")
    assert ex.load(tmp_path / "saved.json") == model


def test_rows_as_people_write_them(tmp_path):
    big = "9223372036854775808"
    text = STORM.replace("0.75", "0.06").replace("0.25", "0.94").replace("1 1 1", f"1 1 {big}/{big}")
    rows = load(tmp_path, {"a.tra": text, "a.lab": STORM_LABELS}).data["transmat"].fractions()
    assert rows[:2] == [[0, Fraction(3, 50), Fraction(47, 50), 0], [0, 1, 0, 0]]
    thirds = {"type": "hmm", "startprob": [1], "transmat": [[1]], "emissionprob": [[1 / 3] * 3]}
    assert load(tmp_path, {"a.json": json.dumps(thirds)}).probability([0]) == Fraction(1, 3)
    with pytest.raises(ex.InputError, match="1/3"):
        load(tmp_path, {"a.json": json.dumps(thirds | {"emissionprob": [[0.333] * 3]})})


MODELS = [
    HMM,
    '{"type": "hmm", "alphabet": [["a"], 1], "states": ["s"], "parameters": ["p"], "startprob": [1], '
    '"transmat": {"shape": [1, 1], "entries": [[0, 0, "1"]]}, "emissionprob": [["p", "1 - p"]]}',
    '{"format": 1, "type": "mealy", "startprob": [1], "transitions": {"a": [["1/2"]], "b": [[0.5]]}}',
    '{"type": "automaton", "initial": [1], "transitions": {"a": [["sqrt(2)/2"]]}, "final": [1]}',
    '{"type": "quantum-walk", "edges": [[0, 1], [1, 0]], "unitary": [[0, 1], [1, 0]], "state": [1, 0]}',
    '{"type": "quantum-hmm", "kraus": {"a": [[[0, 1], [1, 0]]]}, "rho": [[1, 0], [0, 0]]}',
    '{"type": "star", "alpha": [0.9, 0.3, 0.2]}',
    '{"type": "covariance", "matrix": [[1, 0.5], [0.5, 1]], "names": ["a", "b"]}',
    '{"type": "latent-tree", "clusters": [[0.9, 0.3], [0.5, 0.5]], "correlations": [[1, 0.5], [0.5, 1]]}',
]
SAMPLES = [
    *({"a.json": text} for text in MODELS),
    {"a.tra": STORM, "a.lab": STORM_LABELS},
    {"a.tra": PRISM, "a.lab": PRISM_LABELS},
    {"a.drn": DRN.replace("@parameters\n", "@parameters\np\n@placeholders\n$0 : p")},
    {"a.csv": NAMED},
    {"a.csv": "Title\n;1;2;3\n1;1\n2;0,5;1\n3;0,2;0,3;1\n"},
    {"a.txt": "a b c\n" + lines(SCORES, " ", range(1, 9)) + "8 NA 1 2\n"},
]
SCRAPS = [
    *(bytes([byte]) for byte in b' \t\n\r\0\xff,;:."#@$!-/[]{}()019e'),
    *(
        text.encode()
        for text in ["NA", "1/0", "-1", "1e400", "²", "٣", "\u2028", "init", "9" * 5000, "\\ud800"]
    ),
]
VALUES = [None, True, 0, -1, 2, 0.5, 10**30, "", "p", "ab", "1/0", "I", [], [[]], [0], [[0, 0]], {}, {"a": 1}]


def mangled_bytes(random, data):
    for _ in range(random.randint(1, 3)):
        begin, other = random.randint(0, len(data)), random.randint(0, len(data))
        insert = random.choice([b"", random.choice(SCRAPS), random.choice(SCRAPS), data[other : other + 20]])
        data = data[:begin] + insert + data[begin + random.choice([0, 0, 1, 1, 2, 9, len(data)]) :]
    return data


def mangled_json(random, value):
    if not isinstance(value, list | dict) or not value or random.random() < 0.2:
        return random.choice([*VALUES, [value], [value, value]])
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed = value.copy()
    changed[key] = mangled_json(random, value[key])
    if random.random() < 0.1:
        del changed[key]
    return changed


@pytest.mark.parametrize("files", SAMPLES)
def test_a_mangled_file_gives_a_model_or_an_input_error(tmp_path, cases, files):
    assert load(tmp_path, files).type
    random = Random(str(files))
    for _ in range(cases(quick=120)):
        name = random.choice(list(files))
        if name.endswith(".json") and random.random() < 0.7:
            contents = json.dumps(mangled_json(random, json.loads(files[name])))
        else:
            contents = mangled_bytes(random, files[name].encode())
        with suppress(ex.InputError):
            assert load(tmp_path, files | {name: contents}).to_json()


def test_a_mangled_workbook_gives_a_model_or_an_input_error(tmp_path, cases):
    source = zipfile.ZipFile(workbook(tmp_path, [["a", "b", "c"], *SCORES]))
    random = Random(0)
    for _ in range(cases(quick=30)):
        victim = random.choice([*source.namelist(), *["xl/worksheets/sheet2.xml"] * 10])
        with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as target:
            for name in source.namelist():
                data = source.read(name)
                target.writestr(name, mangled_bytes(random, data) if name == victim else data)
        with suppress(ex.InputError):
            assert ex.load(tmp_path / "a.xlsx").to_json()

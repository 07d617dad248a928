"""Chains as a .tra file of transitions beside a .lab file of labels, in the dialects of PRISM and Storm."""

import re
from decimal import Context, Decimal
from functools import cache
from pathlib import Path

from exactid.fields.errors import InputError
from exactid.formats.chains.chain import STATE, Chain, Transition, require_dtmc
from exactid.formats.text import Line, bad_line, naming, numbered_lines
from exactid.models.storage import read_bytes

TRANSITION = re.compile(rf"{STATE}\s+{STATE}\s+(\S+)(?:\s+([A-Za-z_]\w*))?")
CHOICE = re.compile(r"[0-9]+\s+[0-9]+\s+[0-9]+\s+[0-9.].*")
LABELLED = re.compile(rf"{STATE}(?:\s*:|\s|$)(.*)")
PRISM_KIND = re.compile(r"#\s*Transitions\s*\((\w+)\)")
PRISM_SIZES = re.compile(rf"{STATE}\s+{STATE}")
PRISM_LABEL = re.compile(r'([0-9]{1,18})="([^"]+)"\s*')
SHORT_DECIMAL = re.compile(r"[0-9]{0,20}\.[0-9]{1,40}(?:[eE]-[0-9]{1,3})?")


def read_tra(path: Path, data: bytes) -> Chain:
    with naming(path):
        size, transitions, discrete = read_transitions(numbered_lines(data))
        beside = [path.with_suffix(suffix) for suffix in (".lab", ".LAB")]
        if not (found := [file for file in beside if file.is_file()]):
            raise InputError(f"the states' labels are missing; export them to {beside[0]}")
    labels = read_bytes(found[0])
    with naming(found[0]):
        labelling, declared = read_labels(numbered_lines(labels), size)
    return Chain(size, transitions, labelling, declared, discrete=discrete)


def read_transitions(lines: list[Line]) -> tuple[int, list[Transition], bool]:
    """The number of states, the transitions, and whether the file says that time is discrete."""
    kinds = [match[1] for _, text in lines if text[0] == "#" and (match := PRISM_KIND.match(text))]
    lines = [line for line in lines if line[1][0] != "#"]
    if not lines:
        raise InputError("the file is empty; export the chain again")
    header, *body = lines
    if header[1].isalpha():
        kinds.append(header[1])
    for kind in kinds:
        require_dtmc(kind, "its header")
    sizes = PRISM_SIZES.fullmatch(header[1])
    if not sizes and not header[1].isalpha():
        if body and CHOICE.fullmatch(body[0][1]):
            require_dtmc("MDP", "its column of choices")
        raise bad_line(header, "begin with 'dtmc' (Storm) or the numbers of states and transitions (PRISM)")
    transitions = read_body(body)
    reached = 1 + max((max(source, target) for source, target, _ in transitions), default=0)
    if sizes and int(sizes[2]) != len(body):
        raise bad_line(header, f"but {len(body)} transitions follow, so export the whole chain again")
    if sizes and int(sizes[1]) < reached:
        raise bad_line(header, f"but a transition has state {reached - 1}; number the states from 0")
    return int(sizes[1]) if sizes else reached, transitions, bool(kinds)


def read_body(lines: list[Line]) -> list[Transition]:
    """Two states may be joined once for each action, and those probabilities add up."""
    values: dict[tuple[int, int], str] = {}
    seen = set()
    for line in lines:
        if not (match := TRANSITION.fullmatch(line[1])):
            if CHOICE.fullmatch(line[1]):
                require_dtmc("MDP", f"the column of choices in line {line[0]}")
            raise bad_line(line, "write a transition as 'source target probability'")
        source, target, value, action = match.groups()
        pair = int(source), int(target)
        if value[0] == "[":
            require_dtmc("IDTMC", f"line {line[0]}")
        if (key := (pair, action) if action else pair) in seen:
            raise bad_line(line, "an earlier line has the same transition, so keep one of them")
        seen.add(key)
        values[pair] = added(values[pair], value) if pair in values else value
    return [(source, target, value) for (source, target), value in values.items()]


def added(first: str, second: str) -> str:
    """Decimals stay a decimal, so that the rules for rounded rows still apply."""
    if SHORT_DECIMAL.fullmatch(first) and SHORT_DECIMAL.fullmatch(second):
        return str(Context(prec=1100).add(Decimal(first), Decimal(second)))
    return f"{first} + {second}"


def read_labels(lines: list[Line], size: int) -> tuple[dict[int, frozenset[str]], frozenset[str]]:
    """Each state's labels, and all that the file declares."""
    names, body = read_declaration(lines)

    @cache
    def spelled(text: str) -> frozenset[str]:
        return frozenset(names[word] for word in text.split())

    labelling: dict[int, frozenset[str]] = {}
    for line in body:
        if not (match := LABELLED.fullmatch(line[1])):
            raise bad_line(line, "write a state's number, and then its labels")
        if (state := int(match[1])) >= size:
            raise bad_line(line, f"but the states are 0 to {size - 1}, so export both files again")
        try:
            held = spelled(match[2])
        except KeyError as error:
            raise bad_line(line, f"declare the label {error.args[0][:80]!r} at the top of the file") from None
        labelling[state] = labelling[state] | held if state in labelling else held
    return labelling, frozenset(names.values())


def read_declaration(lines: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """The label that each word stands for, and the lines that follow."""
    texts = [text for _, text in lines]
    if "#DECLARATION" in texts and "#END" in texts:
        begin, end = texts.index("#DECLARATION"), texts.index("#END")
        if begin < end and all(text[0] == "#" for text in texts[:begin]):
            names = " ".join(texts[begin + 1 : end]).split()
            return {name: name for name in names}, [line for line in lines[end:] if line[1][0] != "#"]
    lines = [line for line in lines if line[1][0] != "#"]
    if not lines or PRISM_LABEL.sub("", lines[0][1]):
        raise InputError(
            'no labels are declared; begin with 0="init" 1="deadlock" ... (PRISM), '
            "or list them between the lines #DECLARATION and #END (Storm)"
        )
    pairs = PRISM_LABEL.findall(lines[0][1])
    if len(dict(pairs)) < len(pairs):
        raise bad_line(lines[0], "give each label a number of its own")
    return dict(pairs), lines[1:]

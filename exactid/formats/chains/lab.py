"""The labels of a chain's states, in the dialects of PRISM and Storm."""

import re
from dataclasses import replace
from functools import cache

from exactid.fields.errors import InputError
from exactid.formats.chains.chain import STATE, Chain
from exactid.formats.text import Line, bad_line

LABELLED = re.compile(rf"{STATE}(?:\s*:|\s|$)(.*)")
PRISM_LABEL = re.compile(r'([0-9]{1,18})="([^"]+)"\s*')


def labelled(chain: Chain, lines: list[Line]) -> Chain:
    """The chain with each state's labels, and all that the file declares."""
    names, body = read_declaration(lines)

    @cache
    def spelled(text: str) -> frozenset[str]:
        return frozenset(names[word] for word in text.split())

    labelling: dict[int, frozenset[str]] = {}
    for line in body:
        if not (match := LABELLED.fullmatch(line[1])):
            raise bad_line(line, "write a state's number, and then its labels")
        if (state := int(match[1])) >= chain.size:
            raise bad_line(line, f"but the states are 0 to {chain.size - 1}, so export both files again")
        try:
            held = spelled(match[2])
        except KeyError as error:
            raise bad_line(line, f"declare the label {error.args[0][:80]!r} at the top of the file") from None
        labelling[state] = labelling[state] | held if state in labelling else held
    return replace(chain, labelling=labelling, declared=frozenset(names.values()))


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

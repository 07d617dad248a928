"""Chains in Storm's direct encoding, .drn. Rewards and the names of actions are passed over."""

import re
from functools import cache

from exactid.fields.errors import InputError
from exactid.formats.chains.chain import STATE, Chain, require_dtmc
from exactid.formats.chains.precision import STORM_DIGITS, exported_digits
from exactid.formats.text import Line, bad_line

SECTIONS = ("type", "value_type", "parameters", "placeholders", "reward_models", "nr_states", "nr_choices")
SECTION = re.compile(r"@(\w+):?\s*(.*)")
# After its number a state has rewards in brackets and labels, in any order, and perhaps a comment.
STATE_LINE = re.compile(
    rf'state\s+{STATE}(\s+!\S+)?((?:\s*\[[^\]]*\])?(?:\s++(?:\[[^\]]*\]|"[^"]+"|(?!//)[^\s"\[{{]++))*+)(?:\s+//.*)?'
)
LABEL = re.compile(r'\[[^\]]*\]|"([^"]+)"|(\S+)')
SIGNATURE = re.compile(r"//\s*Exported by", re.IGNORECASE)
TRANSITION = re.compile(rf"{STATE}\s*:\s*(.+)")
PLACEHOLDER = re.compile(r"(\$\w+)\s*:\s*(.+)")


def read_drn(lines: list[Line]) -> Chain:
    if not lines:
        raise InputError("the file is empty; export the chain again")
    signed = any(SIGNATURE.match(text) for _, text in lines[:10])
    sections, body = read_header([line for line in lines if not line[1].startswith("//")])
    words = {name: " ".join(text for _, text in section) for name, section in sections.items()}
    if "type" not in words:
        raise InputError("the header gives no type; add the line '@type: DTMC'")
    require_dtmc(words["type"].replace("Markov Automaton", "MA"), "its header")
    value_type = words.get("value_type", "").lower()
    if "interval" in value_type:
        require_dtmc("IDTMC", "its header")
    if not re.fullmatch(STATE, words.get("nr_states", "")):
        raise InputError("the header gives no number of states; put it on a line after @nr_states")
    size = int(words["nr_states"])
    values, labelling = read_states(body, size, read_placeholders(sections.get("placeholders", [])))
    if len(labelling) != size:
        raise InputError(
            f"the header declares {size} states, but {len(labelling)} follow; export the whole chain again"
        )
    declared = frozenset[str]().union(*set(labelling.values()))
    digits = None
    if value_type in ("", "double"):
        digits = exported_digits(values.values(), STORM_DIGITS if signed or value_type else None)
    return Chain(size, values, labelling, declared, words.get("parameters", "").split(), digits)


def read_header(lines: list[Line]) -> tuple[dict[str, list[Line]], list[Line]]:
    """The lines of each section, and those after @model."""
    sections: dict[str, list[Line]] = {}
    for place, line in enumerate(lines):
        if line[1] == "@model":
            return sections, lines[place + 1 :]
        match = SECTION.fullmatch(line[1])
        if match and match[1] in SECTIONS and match[1] not in sections:
            current = sections[match[1]] = [(line[0], match[2])] if match[2] else []
        elif sections and not match:
            current.append(line)
        else:
            raise bad_line(line, f"the header has, once each, @{', @'.join(SECTIONS)} and @model")
    raise InputError("the line @model is missing; export the whole chain again")


def read_placeholders(lines: list[Line]) -> dict[str, str]:
    values: dict[str, str] = {}
    for line in lines:
        match = PLACEHOLDER.fullmatch(line[1])
        if not match or match[1] in values:
            raise bad_line(line, "define each placeholder once, as '$name : value'")
        values[match[1]] = values.get(match[2], match[2])
    return values


def read_states(
    lines: list[Line], size: int, placeholders: dict[str, str]
) -> tuple[dict[tuple[int, int], str], dict[int, frozenset[str]]]:
    """The value of each transition, and the labels of each state."""

    @cache
    def labels(text: str) -> frozenset[str]:
        return frozenset(quoted or bare for quoted, bare in LABEL.findall(text)) - {""}

    values: dict[tuple[int, int], str] = {}
    labelling: dict[int, frozenset[str]] = {}
    state, chosen = -1, False
    for line in lines:
        text = line[1]
        if state >= 0 and (match := TRANSITION.fullmatch(text)):
            target, value = int(match[1]), placeholders.get(match[2], match[2])
            if target >= size:
                raise bad_line(line, f"but the states are 0 to {size - 1}, so mend it or @nr_states")
            if (state, target) in values:
                raise bad_line(line, "an earlier line has the same transition, so keep one of them")
            if value[0] == "$":
                raise bad_line(line, "define that placeholder under @placeholders")
            if value[0] == "[":
                require_dtmc("IDTMC", f"line {line[0]}")
            values[state, target] = value
        elif state >= 0 and text.startswith("action"):
            if chosen:
                require_dtmc("MDP", f"the second action of state {state} in line {line[0]}")
            chosen = True
        elif match := STATE_LINE.fullmatch(text):
            state, chosen = state + 1, False
            if int(match[1]) != state:
                raise bad_line(line, f"state {state} must come next")
            if match[2]:
                require_dtmc("CTMC", f"the exit rate in line {line[0]}")
            labelling[state] = labels(match[3])
        else:
            raise bad_line(line, "write 'state number labels', 'action name' or 'target : probability'")
    return values, labelling

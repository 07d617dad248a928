"""A .tra file of transitions beside a .lab file of labels, and PRISM's .pexp file, which holds both."""

import itertools
import re
from collections.abc import Iterator
from decimal import Context, Decimal

from exactid.fields.errors import InputError
from exactid.formats.chains.chain import STATE, Chain, require_dtmc
from exactid.formats.chains.functions import from_braces, parameters_in
from exactid.formats.chains.lab import labelled
from exactid.formats.chains.precision import PRISM_DIGITS, exported_digits
from exactid.formats.text import Line, bad_line

ACTION = r"[A-Za-z_]\w*+"
# A formula may hold spaces around its operators, so a word after a whole formula is an action.
FORMULA = r"\{[^{}]*+\}|\[[^\]]*+\]|(?:[^\s:{]++|(?<=[-+*/^(])\s++|\s++(?=[-+*/^)]))++"
TRANSITION = re.compile(rf"{STATE}\s+{STATE}\s+({FORMULA})(?:\s+({ACTION}))?")
ROW = re.compile(rf"{STATE}((?:\s++(?:{FORMULA}):{STATE})*+)(?:\s+({ACTION}))?")
ROW_ENTRY = re.compile(rf"\s++({FORMULA}):{STATE}")
CHOICE = re.compile(r"[0-9]+\s+[0-9]+\s+[0-9]+\s+[0-9.].*")
PRISM_KIND = re.compile(r"#\s*Transitions\s*\((\w+)\)")
PRISM_SIZES = re.compile(rf"{STATE}\s+{STATE}")
MDP_SIZES = re.compile(rf"{STATE}(?:\s+{STATE}){{2,3}}")
PRISM_SECTION = re.compile(
    r'#\s*(Transitions|States|Observations|Labels|Reward structure|\w+ rewards)\s*(?:\(\w+\)|".*")?'
)
SHORT_DECIMAL = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,40})?(?:[eE]-[0-9]{1,3})?|\.[0-9]{1,40}")

# The line, the two states, the probability and the action.
Move = tuple[Line, int, int, str, str | None]


def read_pexp(lines: list[Line]) -> Chain:
    """Each part follows a heading, such as `# Labels`. The states' variables and rewards are passed over."""
    sections: dict[str, list[Line]] = {"Transitions": []}
    current = sections["Transitions"]
    for line in lines:
        if line[1][0] == "#" and (heading := PRISM_SECTION.fullmatch(line[1])):
            current = sections.setdefault(heading[1], [])
        current.append(line)
    if lines and "Labels" not in sections:
        raise InputError("the heading '# Labels' is missing; export the whole chain again, with its headers")
    return labelled(read_transitions(sections["Transitions"]), sections["Labels"])


def read_transitions(lines: list[Line]) -> Chain:
    """The chain, as yet without labels."""
    kinds = [match[1] for _, text in lines if text[0] == "#" and (match := PRISM_KIND.match(text))]
    usual_digits = PRISM_DIGITS if kinds else None
    lines = [line for line in lines if line[1][0] != "#"]
    if not lines:
        raise InputError("the file is empty; export the chain again")
    header, *body = lines
    if header[1].isalpha():
        kinds.append(header[1])
    for kind in kinds:
        require_dtmc(kind, "its header")
    sizes = PRISM_SIZES.fullmatch(header[1])
    in_rows = any(":" in text for _, text in body[:100])
    if not sizes and not header[1].isalpha():
        if MDP_SIZES.fullmatch(header[1]) and body and (in_rows or CHOICE.fullmatch(body[0][1])):
            require_dtmc("MDP", "its count of choices")
        raise bad_line(header, "begin with 'dtmc' (Storm) or the numbers of states and transitions (PRISM)")
    values, printed = add_up(read_rows(body) if in_rows else read_triples(body))
    reached = 1 + max(itertools.chain.from_iterable(values), default=0)
    if sizes and int(sizes[2]) not in (len(printed), len(body)):
        raise bad_line(header, f"but {len(printed)} transitions follow, so export the whole chain again")
    if sizes and int(sizes[1]) < reached:
        raise bad_line(header, f"but a transition has state {reached - 1}; number the states from 0")
    digits = exported_digits(printed, usual_digits)
    return Chain(
        int(sizes[1]) if sizes else reached,
        values,
        parameters=parameters_in(values.values()),
        # A sum of rounded numbers may be wrong in the last digit.
        digits=digits and digits - (len(values) < len(printed)),
        discrete=bool(kinds),
    )


def read_triples(lines: list[Line]) -> Iterator[Move]:
    for line in lines:
        if not (match := TRANSITION.fullmatch(line[1])):
            if CHOICE.fullmatch(line[1]):
                require_dtmc("MDP", f"the column of choices in line {line[0]}")
            raise bad_line(line, "write a transition as 'source target probability'")
        source, target, value, action = match.groups()
        yield line, int(source), int(target), value, action


def read_rows(lines: list[Line]) -> Iterator[Move]:
    sources = set()
    for line in lines:
        if not (match := ROW.fullmatch(line[1])):
            raise bad_line(line, "write a row as 'source probability:target probability:target ...'")
        if (source := int(match[1])) in sources:
            raise bad_line(line, f"state {source} has a row already, and only an MDP has several")
        sources.add(source)
        for value, target in ROW_ENTRY.findall(match[2]):
            yield line, source, int(target), value, None


def add_up(moves: Iterator[Move]) -> tuple[dict[tuple[int, int], str], list[str]]:
    """The probability of each pair of states, summed over actions, and all the values as printed."""
    values: dict[tuple[int, int], str] = {}
    seen, printed = set(), []
    for line, source, target, value, action in moves:
        pair = source, target
        if value[0] in "[{":
            require_dtmc("IDTMC" if value[0] == "[" else "DTMC", f"line {line[0]}")
            value = from_braces(value)
        if (key := (pair, action) if action else pair) in seen:
            raise bad_line(line, "an earlier line has the same transition, so keep one of them")
        seen.add(key)
        printed.append(value)
        values[pair] = added(values[pair], value) if pair in values else value
    return values, printed


def added(first: str, second: str) -> str:
    """Decimals stay a decimal, so that the rules for rounded rows still apply."""
    if SHORT_DECIMAL.fullmatch(first) and SHORT_DECIMAL.fullmatch(second):
        return str(Context(prec=1100).add(Decimal(first), Decimal(second)))
    return f"{first} + {second}"

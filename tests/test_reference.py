"""The reference in docs/reference has every public name and every attribute of a result."""

import ast
import inspect
import pkgutil
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import exactid as ex
from exactid.display.shown import Shown
from exactid.models.base import Model

PAGES = sorted(Path(__file__).parents[1].glob("docs/reference/*.rst"))
DIRECTIVE = re.compile(r"^\.\. auto\w+:: (\S+)\n(?:   :members:(.*)\n)?", re.MULTILINE)
EVERY_MEMBER = ()


def public_names(module):
    for name in module.__all__:
        value = getattr(module, name)
        yield f"{module.__name__}.{name}", value
        if inspect.ismodule(value):
            yield from public_names(value)


def read_entries():
    """Each object that has an entry, by its id, with the members that the entry lists or None."""
    entries = {}
    for page in PAGES:
        for match in DIRECTIVE.finditer(page.read_text(encoding="utf-8")):
            value = pkgutil.resolve_name(match[1])
            members = None if match[2] is None else tuple(re.findall(r"\w+", match[2]))
            entries[id(value)] = members
            if inspect.ismodule(value) and members == EVERY_MEMBER:
                entries |= {id(member): EVERY_MEMBER for _, member in public_names(value)}
    return entries


def descendants(cls):
    for child in cls.__subclasses__():
        yield child
        yield from descendants(child)


@cache
def source_of(cls):
    return ast.parse(inspect.getsource(cls)).body[0]


def set_on_self(node):
    return {
        part.attr
        for part in ast.walk(node)
        if isinstance(part, ast.Attribute)
        and isinstance(part.ctx, ast.Store)
        and getattr(part.value, "id", None) == "self"
    }


def own_attributes(cls):
    """The public names that the class defines, or that its methods set."""
    names = set_on_self(source_of(cls)) | set(vars(cls)) | set(inspect.get_annotations(cls))
    return {name for name in names if not name.startswith("_")}


@cache
def described_in(cls):
    """The methods with a docstring, and the attributes whose assignment is followed by one."""
    body = source_of(cls).body
    methods = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    names = {name for name, method in methods.items() if ast.get_docstring(method)}
    setup = methods["__init__"].body if "__init__" in methods else []
    for node, after in [*pairwise(body), *pairwise(setup)]:
        if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant):
            match node:
                case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                    names.add(name)
                case ast.Assign() | ast.AnnAssign():
                    names |= set_on_self(node)
    return names


def is_described(cls, name):
    return any(name in described_in(base) for base in filter(is_ours, cls.__mro__))


def adds_attributes(cls):
    return own_attributes(cls).difference(*map(own_attributes, filter(is_ours, cls.__mro__[1:])))


def is_ours(cls):
    return cls.__module__.startswith("exactid.") and not cls.__name__.startswith("_")


PUBLIC = dict(public_names(ex))
ENTRIES = read_entries()
RESULTS = {
    base
    for cls in descendants(Shown)
    if is_ours(cls) and not issubclass(cls, Model)
    for base in filter(is_ours, cls.__mro__)
    if adds_attributes(base)
}


def test_every_public_name_has_an_entry():
    assert "exactid.plots.state_diagram" in PUBLIC
    assert [name for name, value in PUBLIC.items() if id(value) not in ENTRIES] == []


def test_every_public_name_has_a_description():
    assert [name for name, value in PUBLIC.items() if not value.__doc__] == []


def test_every_result_has_an_entry_with_all_its_members():
    assert type(ex.minimize(ex.examples.golden_mean())) in RESULTS
    assert [cls for cls in RESULTS if ENTRIES.get(id(cls)) != EVERY_MEMBER or not cls.__doc__] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_member_in_the_reference_has_a_description(page):
    named = [pkgutil.resolve_name(match[1]) for match in DIRECTIVE.finditer(page.read_text(encoding="utf-8"))]
    named += [value for module in filter(inspect.ismodule, named) for _, value in public_names(module)]
    missing = [
        f"{cls.__name__}.{name}"
        for cls in dict.fromkeys(filter(inspect.isclass, named))
        if (members := ENTRIES[id(cls)]) is not None
        for name in members or sorted(own_attributes(cls))
        if not is_described(cls, name)
    ]
    assert not missing, missing

"""Join the kernel into one file, whole or with only what one certificate needs.

Nothing here is trusted, since the sceptic reads the file that comes out. Definitions are copied as they
stand, starting from the checker's command line and following each name that they use.
"""

import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from exactid import kernel
from exactid.fields.errors import InputError
from exactid.kernel.check import RULES
from exactid.kernel.processes.densities import DENSITY_KEYS
from exactid.models.storage import FilePath, write_text
from exactid.results.sources import CertificateSource, certificate_data

HEADER = '''"""The exactid certificate checker{scope}.

It needs Python 3.11 or later and nothing else. Run it as: python -I -S checker.py CERTIFICATE
"""

from __future__ import annotations
'''
FOOTER = 'if __name__ == "__main__":\n    sys.exit(run_checker(sys.argv[1:]))'

Needs = Mapping[str, set[str]]  # for some of the kernel's tables, the keys to keep


def needs_of(certificate: Any) -> Needs:
    try:
        claim, witness = certificate["claim"], certificate["witness"]
        errors = claim["errors"] if isinstance(claim.get("errors"), list) else []  # else a covariance's
        sources = [item["source"] for item in errors if item and "source" in item]
        needs = {
            "RULES": {claim["kind"]} & RULES.keys(),
            "MEANINGS": {model["type"] for model in [*claim["models"], *sources]},
            "ROBUST_RULES": {claim["kind"]} if "errors" in claim else set(),
            "REASONS": {witness["reason"]["rule"]} if claim["kind"] == "smallest-hmm" else set(),
            "FIELDS": {"extension" if certificate["field"] else "rational"},
            "FIELD_KEYS": set(certificate["field"]),
            "FIELD_NOTES": set(certificate["field"]),
            "UNIQUENESS_PROOFS": {witness.get("rule", "")} if isinstance(witness, dict) else set(),
        }
    except (AttributeError, KeyError, TypeError):
        raise InputError("this is not a certificate: it needs a field, a claim and a witness") from None
    if not needs["MEANINGS"].isdisjoint(DENSITY_KEYS):
        needs["MEANINGS"].add("hmm")
    if not needs["RULES"]:
        raise InputError(f"the certificate's kind is not one of {', '.join(RULES)}")
    return needs


def defined_name(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return None


def used_names(node: ast.AST) -> Iterator[str]:
    """The names that running a node can look up. An attribute has a dot in front."""
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.Attribute):
        yield f".{node.attr}"
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from used_names(child)


class Module:
    """One file of the kernel, from which lines are dropped."""

    def __init__(self, path: Path, needs: Needs | None) -> None:
        self.name, text = path.stem, path.read_text(encoding="utf-8")
        if needs is not None:
            text = text.replace("HAS_ALL_RULES = True", "HAS_ALL_RULES = False")
            if needs["MEANINGS"].isdisjoint(DENSITY_KEYS):
                text = text.replace("    rule = rule_for_densities(claim, rule)\n", "")
        self.lines = dict(enumerate(text.split("\n"), 1))
        tree = ast.parse(text)
        self.body, self.about = tree.body, ast.get_docstring(tree)
        for node in self.body:
            table = getattr(node, "value", None)
            if needs and (name := defined_name(node) or "") in needs and isinstance(table, ast.Dict):
                self._keep_keys(table, needs[name])

    def _keep_keys(self, table: ast.Dict, keys: set[str]) -> None:
        for key, value in list(zip(table.keys, table.values, strict=True)):
            if isinstance(key, ast.Constant) and key.value not in keys:
                del self.lines[key.lineno]
                table.values.remove(value)

    def definitions(self) -> Iterator[tuple[str, ast.stmt, set[str]]]:
        """Each name with its node and what that uses. A method is one too, unless Python calls it itself."""
        for node in self.body:
            if (name := defined_name(node)) is None:
                continue
            parts: list[ast.AST] = [node]
            if isinstance(node, ast.ClassDef):
                parts = [*node.bases, *node.decorator_list]
                for member in node.body:
                    if isinstance(member, ast.FunctionDef) and not member.name.startswith("__"):
                        yield f"{name}.{member.name}", member, self._uses([member])
                    else:
                        parts.append(member)
            yield name, node, self._uses(parts)

    def _uses(self, nodes: list[ast.AST]) -> set[str]:
        """A local variable may share its name with a definition in another module."""
        visible = {*map(defined_name, self.body), *(name for _, name in self.imports())}
        return {name for node in nodes for name in used_names(node) if name[0] == "." or name in visible}

    def imports(self) -> Iterator[tuple[str, str]]:
        """Each imported name with its module, or with "" if it is a module."""
        for node in self.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from ((getattr(node, "module", ""), alias.name) for alias in node.names)

    def kernel_modules(self) -> list[str]:
        return sorted({source.split(".")[-1] for source, _ in self.imports() if source.startswith("exactid")})

    def drop(self, node: ast.stmt) -> None:
        """The node's lines, with its decorators, its comment and the blank lines above it."""
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        while self.lines.get(first - 1, "x").lstrip().startswith("#"):
            first -= 1
        while isinstance(node, ast.FunctionDef | ast.ClassDef) and self.lines.get(first - 1) == "":
            first -= 1
        for line in range(first, (node.end_lineno or 0) + 1):
            self.lines.pop(line, None)

    def text(self, kept: set[str]) -> str:
        for name, node, _ in self.definitions():
            if name not in kept:
                self.drop(node)
        for node in self.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self.drop(node)
        self.drop(self.body[0])
        heading = textwrap.indent(f"==== {self.name}: {self.about}", "# ", lambda line: True)
        return re.sub(" +\n", "\n", heading) + "\n\n" + "\n".join(self.lines.values()).strip()


def reachable(modules: list[Module]) -> set[str]:
    """All that the command line can reach. A method counts if its class does and its name is used."""
    uses = {name: used for module in modules for name, _, used in module.definitions()}
    kept, count = {"run_checker"}, 0
    while count < len(kept):
        count = len(kept)
        for name, used in uses.items():
            owner, dot, method = name.partition(".")
            if owner in kept and (not dot or dot + method in kept):
                kept |= {name, *used}
    return kept


def standard_imports(modules: list[Module], kept: set[str]) -> str:
    names = defaultdict(set)
    for source, name in (pair for module in modules for pair in module.imports()):
        if name in kept and not source.startswith("exactid"):
            names[source].add(name)
    lines = [f"import {name}" for name in sorted(names.pop("", []))]
    lines += [f"from {source} import {', '.join(sorted(names[source]))}" for source in sorted(names)]
    return "\n".join(lines)


def checker_source(certificate: CertificateSource | None = None) -> str:
    needs = None if certificate is None else needs_of(certificate_data(certificate))
    paths = sorted(Path(kernel.__file__).parent.rglob("[!_]*.py"))
    modules = {path.stem: Module(path, needs) for path in paths if path.stem != "views"}
    kept = reachable(list(modules.values()))
    earlier = {name: module.kernel_modules() for name, module in modules.items()}
    ordered = (modules[name] for name in TopologicalSorter(earlier).static_order())
    used = [module for module in ordered if any(name in kept for name, *_ in module.definitions())]
    scope = "" if needs is None else f", for one kind of claim: {min(needs['RULES'])}"
    opening = HEADER.format(scope=scope) + "\n" + standard_imports(used, kept)
    source = "\n\n\n".join([opening, *(module.text(kept) for module in used), FOOTER]) + "\n"
    return re.sub("\n{4,}", "\n\n\n", source)


def export_checker(path: FilePath, certificate: CertificateSource | None = None) -> None:
    """Write the checker as one file, which runs under `python -I -S` and so needs no trust in this library.

    Given a certificate, the file has only the rule and the types of model that this one needs.

    >>> import exactid as ex
    >>> ex.export_checker("checker.py")
    """
    write_text(path, checker_source(certificate))

"""Join the kernel's modules into one file."""

import ast
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import Path

from exactid.models.storage import FilePath, write_text

HEADER = '''"""The exactid certificate checker. It needs Python 3.11 or later and nothing else.

Run it as: python -I -S checker.py CERTIFICATE
"""

from __future__ import annotations
'''


def checker_source() -> str:
    """Each module after those that it imports, with the imports of one another left out."""
    bodies, needs = {}, {}
    for file in sorted(Path(str(files("exactid.kernel"))).rglob("*.py")):
        name = file.name.removesuffix(".py")
        if name in (file.name, "__init__"):
            continue
        source = file.read_text(encoding="utf-8")
        imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
        inner = [node for node in imports if (node.module or "").startswith(("exactid", "__future__"))]
        dropped = {line for node in inner for line in range(node.lineno, (node.end_lineno or 0) + 1)}
        bodies[name] = "\n".join(
            text for line, text in enumerate(source.split("\n"), 1) if line not in dropped
        )
        needs[name] = [(node.module or "").split(".")[-1] for node in inner if node.module != "__future__"]
    needs["main"] = [name for name in bodies if name != "main"]
    order = TopologicalSorter(needs).static_order()
    return HEADER + "".join(f"\n\n# ======== {name} ========\n\n{bodies[name]}" for name in order)


def export_checker(path: FilePath) -> None:
    """Write the checker as one file, which runs under `python -I -S` and so needs no trust in this library.

    >>> import exactid as ex
    >>> ex.export_checker("checker.py")
    """
    write_text(path, checker_source())

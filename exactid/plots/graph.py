"""Graphs in the DOT language, and their pictures."""

from collections.abc import Hashable
from functools import cached_property
from pathlib import Path

from exactid.display.document import Part
from exactid.display.numbers import IN_CELL
from exactid.display.shown import Shown
from exactid.display.text import part_text
from exactid.fields.errors import InputError
from exactid.fields.rationals import Notation
from exactid.models.storage import FilePath, write_bytes
from exactid.plots.extras import extra

# Past these, a picture is unreadable and Graphviz is slow.
MAX_NODES, MAX_EDGES = 120, 400
# Layers take minutes on a graph with many more edges than nodes, and springs do not.
LAYERED_SURPLUS = 30
SPRINGS = {"layout": "neato", "start": "regular", "overlap": "scale", "sep": "+22"}
BLUE, PALE_BLUE, ORANGE, PALE_ORANGE, GREY = "#0072b2", "#dcecf7", "#d55e00", "#fbe3d0", "#666666"
STRESSED_NODE = {"color": ORANGE, "fillcolor": PALE_ORANGE}
STRESSED_LINE = {"color": ORANGE, "fontcolor": ORANGE, "penwidth": "2"}
DASHED = {"style": "dashed", "color": GREY, "fontcolor": GREY}
FONT = "Helvetica,Arial,sans-serif"


class Diagram:
    """A graph that a notebook draws. `dot` is its source, and `svg` its picture.

    >>> import exactid as ex
    >>> diagram = ex.plots.state_diagram(ex.examples.golden_mean())
    >>> diagram.dot.startswith("digraph"), diagram.svg.startswith("<svg")
    (True, True)
    >>> diagram.save("golden-mean.pdf")
    """

    def __init__(self, dot: str, description: str) -> None:
        self.dot = dot
        """Its source, in Graphviz's DOT language."""
        self.description = description
        """What it shows, in words."""

    @cached_property
    def svg(self) -> str:
        """The picture, as SVG text."""
        picture = self._drawn("svg").decode()
        return picture[picture.index("<svg") :]

    def save(self, path: FilePath) -> None:
        """Write a .dot, .svg, .pdf or .png file."""
        kind = Path(path).suffix.lower()[1:]
        if kind not in ("dot", "svg", "pdf", "png"):
            raise InputError(f"cannot tell the format of {str(path)!r}; end it in .dot, .svg, .pdf or .png")
        write_bytes(path, self.dot.encode() if kind == "dot" else self._drawn(kind))

    def _drawn(self, kind: str) -> bytes:
        return bytes(extra("pygraphviz").AGraph(string=self.dot).draw(format=kind, prog="dot"))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<{self.description}: see .dot, .svg and .save(path)>"


class Graph:
    """Nodes are known by keys of any kind. The DOT numbers them, so that a name is never an identifier."""

    def __init__(self, description: str, **settings: str) -> None:
        self.description = description
        self.numbers: dict[Hashable, int] = {}
        self.lines = [
            "graph " + attributes(bgcolor="white", size="11,11", **settings),
            "node " + attributes(fontname=FONT, style="filled", fillcolor=PALE_BLUE, color=BLUE),
            "edge " + attributes(fontname=FONT, fontsize="12", arrowsize="0.7"),
        ]

    def node(self, key: Hashable, label: str, **style: str) -> None:
        self.numbers[key] = len(self.numbers)
        self.lines.append(f"{self.numbers[key]} {attributes(label=label, **style)}")

    def edge(self, tail: Hashable, head: Hashable, label: str = "", **style: str) -> None:
        padded = "\n".join(f" {line} " for line in label.splitlines())
        self.lines.append(f"{self.numbers[tail]} -> {self.numbers[head]} {attributes(label=padded, **style)}")

    def diagram(self) -> Diagram:
        if len(self.lines) - 2 * len(self.numbers) > LAYERED_SURPLUS:
            self.lines.append("graph " + attributes(**SPRINGS))
        return Diagram(
            "digraph {\n" + "".join(f"  {line};\n" for line in self.lines) + "}\n", self.description
        )


def require_drawable(nodes: int, edges: int, mend: str) -> None:
    if nodes > MAX_NODES or edges > MAX_EDGES:
        raise InputError(
            f"the picture would have {nodes:,} nodes and {edges:,} edge labels, and the limits are "
            f"{MAX_NODES} and {MAX_EDGES}; {mend}"
        )


def label(*parts: Part, of: Shown | None = None) -> str:
    """With numbers as the model that they are `of` shows them."""
    notation = Notation.FRACTIONS if of is None else of._notation()
    return "".join(part_text(part, IN_CELL, notation) for part in parts)


def attributes(**values: str) -> str:
    """Graphviz reads backslash escapes and HTML entities inside quotes."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
    return "[" + ", ".join(f'{key}="{value.translate(escapes)}"' for key, value in values.items()) + "]"

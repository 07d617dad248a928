"""The trees of words that the basis search tries."""

from exactid.display.document import Name
from exactid.display.layout import compact_word
from exactid.models.process import ProcessModel
from exactid.plots.graph import GREY, ORANGE, PALE_ORANGE, Diagram, Graph, label, require_drawable
from exactid.processes.basis_search import BasisSearch, basis_search

DEPENDENT = {"style": "dashed,rounded", "color": GREY, "fontcolor": GREY}
PRUNED = {"style": "filled,rounded", "color": ORANGE, "fillcolor": PALE_ORANGE}


def search_tree(search: BasisSearch | ProcessModel) -> Diagram:
    """The words that a basis search tried: kept ones in blue, pruned ones in orange, the others dashed.

    >>> import exactid as ex
    >>> "columns" in ex.plots.search_tree(ex.basis_search(ex.examples.talk_hmm())).dot
    True
    """
    found = search if isinstance(search, BasisSearch) else basis_search(search)
    size = len(found.rows) + len(found.columns)
    require_drawable(size, size, "read the steps in .rows and .columns")
    graph = Graph("Trees of searched words", ordering="out", ranksep="0.25", nodesep="0.15")
    for side, steps in (("rows", found.rows), ("columns", found.columns)):
        graph.node(side, side, shape="plaintext", style="", height="0")
        for step in steps:
            word, pruned = step.word, side == "rows" and step.word in found.pruned
            style = PRUNED if pruned else {"style": "filled,rounded"} if step.kept else DEPENDENT
            name = compact_word(word) + (" (pruned)" if pruned else "")
            graph.node((side, word), name, shape="box", height="0.35", **style)
            if not word:
                graph.edge(side, (side, word), style="invis")
                continue
            parent, symbol = (word[1:], word[0]) if side == "rows" else (word[:-1], word[-1])
            graph.edge((side, parent), (side, word), label(Name(symbol)), color=GREY)
    return graph.diagram()

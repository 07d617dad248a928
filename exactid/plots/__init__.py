"""Pictures. Diagrams need pygraphviz and figures need matplotlib: both are in the extra "plot".

>>> import exactid as ex
>>> ex.plots.state_diagram(ex.examples.golden_mean()).save("golden-mean.svg")
"""

from exactid.plots.bars import walk_positions, word_probabilities
from exactid.plots.dominance import dominance_region, trace_curve
from exactid.plots.graph import Diagram
from exactid.plots.latent import latent_diagram
from exactid.plots.regions import case_regions
from exactid.plots.states import state_diagram
from exactid.plots.words import search_tree

__all__ = [
    "Diagram",
    "case_regions",
    "dominance_region",
    "latent_diagram",
    "search_tree",
    "state_diagram",
    "trace_curve",
    "walk_positions",
    "word_probabilities",
]

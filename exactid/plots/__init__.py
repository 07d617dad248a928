"""Pictures. Diagrams need pygraphviz and figures need matplotlib: both are in the extra "plot".

>>> import exactid as ex
>>> ex.plots.state_diagram(ex.examples.golden_mean()).save("golden-mean.svg")
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

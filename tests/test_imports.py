"""No files import one another in a circle, even inside functions or only for their types."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_circle_of_imports():
    graph = grimp.build_graph("exactid", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert imports["exactid.fields.field"] >= {"exactid.fields.symbolic"}  # imported inside a function
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the files of a circle

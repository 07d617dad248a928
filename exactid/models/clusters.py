"""The clusters of a latent tree as users give them: loadings, with names for them and for their variables."""

from collections.abc import Iterable, Mapping
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.axes import Names, match
from exactid.inputs.containers import Block, Exact, Table, read_table
from exactid.inputs.names import as_names, as_sequence
from exactid.models.star import Star


def read_clusters(clusters: Any, names: Any) -> tuple[list[Block], Names, Names | None]:
    """A block for each cluster, the names of the clusters, and those of the variables if they have any."""
    if not isinstance(clusters, Iterable) or isinstance(clusters, str | set | frozenset):
        raise InputError(f"clusters is a {type(clusters).__name__}; give a list of lists of loadings")
    listed = list(clusters.values() if isinstance(clusters, Mapping) else clusters)
    titles = list(clusters) if isinstance(clusters, Mapping) else [getattr(c, "name", None) for c in listed]
    if None in titles or len(set(titles)) < len(titles):
        titles = list(range(len(listed)))
    blocks = [Block(f"cluster {k}", cluster, 1) for k, cluster in enumerate(listed)]
    tables = list(map(loadings, blocks))
    variables = None if names is None else as_names(names, "names", sum(table.width for table in tables))
    labels = [label for table in tables for label in table.labels[1] or ()]
    whole = all(table.labels[1] for table in tables) and len(set(labels)) == len(labels)
    if variables is None:
        variables = as_sequence(labels, "the labels of clusters") if whole else None
    else:
        tables = in_order(blocks, tables, variables)
    blocks = [block._replace(data=table) for block, table in zip(blocks, tables, strict=True)]
    return blocks, as_names(titles, "the names of clusters"), variables


def loadings(block: Block) -> Table:
    star = block.data
    if not isinstance(star, Star):
        return read_table(block, keyed=True)
    table = read_table(block._replace(data=Exact(star.field, star.data["alpha"])))
    return (
        table if star.variables == tuple(range(star.size)) else table._replace(labels=(None, star.variables))
    )


def in_order(blocks: list[Block], tables: list[Table], variables: Names) -> list[Table]:
    """Each cluster takes the next few names."""
    ordered, start = [], 0
    for block, table in zip(blocks, tables, strict=True):
        own, start = variables[start : start + table.width], start + table.width
        if strays := set(table.labels[1] or ()).intersection(variables).difference(own):
            raise InputError(
                f"{block.name} has the variable {min(strays, key=str)!r}, but names puts it in another; "
                "list the names cluster by cluster"
            )
        (places,) = match([table.axis(block, 1)], "variables", own).places
        ordered.append(table if places is None else table.rearranged(1, places, table.width))
    return ordered

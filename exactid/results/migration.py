"""Complete the certificates of release 0.1.0 that lack what a rule has since come to need."""

from typing import Any

from exactid.fields.algebraic import field_of_ring
from exactid.fields.product import fast_product
from exactid.kernel.processes.ergodicity import process_signs
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.reading import read_ring


def with_interior(data: dict[str, Any]) -> dict[str, Any]:
    """An `ergodic` or `stationary` certificate with a point near which its model is valid, if any."""
    from exactid.search.parametric.region import interior_point

    ring, model = read_ring(data["field"], fast_product), data["claim"]["models"][0]
    field, convert = field_of_ring(ring)
    point = interior_point(field, map(convert, process_signs(read_process(model, ring), model["type"])))
    if point is None:
        return data
    values = dict(zip(field.parameters, point, strict=True))
    return {**data, "witness": {**data["witness"], "interior": [values[name] for name in ring.parameters]}}

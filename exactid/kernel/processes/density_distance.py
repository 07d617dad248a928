"""Bounds on the total variation between two models of densities, from bounds for models that emit symbols."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from operator import mul
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.cells import CELL_UNIT, cell_law
from exactid.kernel.processes.classical import read_hmm
from exactid.kernel.processes.closeness import Cost, cost_of_change, exact_rows, root_above
from exactid.kernel.processes.components import read_densities
from exactid.kernel.processes.densities import Component, Densities, spell_radii
from exactid.kernel.processes.distance import read_claimed_length
from exactid.kernel.processes.distance_bounds import check_distance_bounds, stated
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.rounding import Rounding, spell_errors
from exactid.kernel.processes.simulation import Sizes, expected_total
from exactid.kernel.reading import read_indices, read_integer, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction
from exactid.kernel.theorem import Theorem, require

WEIGHED_STEPS = 32
WEIGHING_BITS = 320


def check_density_distance(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """Both bounds are found for the numbers as they stand, and widen by how far rounding moves each model."""
    length = read_claimed_length(read_object(claim, "the claim", "kind models length", "errors"), ring)
    read_object(witness, "the witness", "bases targets upper cells")
    read_list(claim["models"], "the list of models", 2)
    models = read_densities(claim, ring, 2)
    bases = [
        read_list(data, "a list of bases", len(model.components))
        for model, data in zip(models, read_list(witness["bases"], "the bases", 2), strict=True)
    ]
    roundings = [Rounding(read_hmm(m.emitting_names(), ring), m.errors_of_names()) for m in models]
    worst = []
    for model, data in zip(models, bases, strict=True):
        slots = zip(model.components, model.radii, data, strict=True)
        costs = [cost_of_change(model, own, radii, own, basis, length) for own, radii, basis in slots]
        worst.append(Cost(*map(max, zip(*costs, strict=True))))

    def drift(steps: int) -> Fraction:
        """Put back the components first, and then the probabilities."""
        moved = sum(Sizes("hmm", rounding, steps).drift(steps) or 0 for rounding in roundings)
        return moved + sum(
            (root_above(steps * square) + steps * plain for square, plain in worst), Fraction(0)
        )

    least = Fraction(0)
    if witness["cells"] is not None:
        steps, found = below_by_cells(models, length, witness["cells"])
        least = max(least, found - drift(steps))
    most = min(Fraction(1), above_by_targets(models, length, bases, witness) + drift(length))
    lower, upper = stated(least, ROUND_FLOOR), stated(most, ROUND_CEILING)
    subject = "any two models within the roundings of " if "errors" in claim else ""
    statement = (
        f"The total variation between the laws of the first {spell_fraction(length)} observations of "
        f"{subject}models 1 and 2 is at least {lower} and at most {upper}."
    )
    if "errors" in claim:
        statement += spell_errors(roundings) + spell_radii(models)
    return Theorem(statement, {"lower": Fraction(lower), "upper": Fraction(upper)})


def symbol_bounds(models: Sequence[Any], length: int, proofs: Any, ring: Ring) -> Any:
    claim = {"kind": "distance-bounds", "models": models, "length": length}
    return check_distance_bounds(claim, proofs, ring).values


def above_by_targets(
    models: Sequence[Densities], length: int, bases: Sequence[Sequence[Any]], witness: dict[str, Any]
) -> Fraction:
    """Replace each component by its target, which is a component of either model.

    The bound for one path of components is concave in its costs, so over all paths their means may stand
    in it, by Jensen's inequality. After that, both models draw their observations from
    the names of the targets in one way, so they are no further apart than the laws of the names are.
    """
    pool: list[Component] = [component for model in models for component in model.components]
    total, replaced = Fraction(0), []
    for model, own, data in zip(models, bases, read_list(witness["targets"], "the targets", 2), strict=True):
        targets = [pool[k] for k in read_indices(data, "a list of targets", len(pool), len(model.components))]
        slots = zip(model.components, targets, own, strict=True)
        costs = [cost_of_change(model, old, [], new, basis, length) for old, new, basis in slots]
        replaced.append(model.emitting_names(list(map(model.name, targets))))
        square, plain = (expected_cost(model, part, length) for part in zip(*costs, strict=True))
        total += root_above(square) + plain
    upper: Fraction = symbol_bounds(replaced, length, witness["upper"], models[0].ring)["upper"]
    return total + upper


def expected_cost(model: Densities, costs: Sequence[Fraction], length: int) -> Fraction:
    """A bound on the mean of the sum of the costs of the components that are drawn."""
    if not any(costs):
        return Fraction(0)
    m, laws = model.weights.width, model.weights.fractions()
    by_state = [sum(map(mul, law, costs[i * m : i * m + m]), Fraction(0)) for i, law in enumerate(laws)]
    chain = Process((), model.start, [model.move], Matrix.constant(model.ring, 1, model.size))
    return expected_total(chain, by_state, length, min(length, WEIGHED_STEPS), WEIGHING_BITS)


def below_by_cells(models: Sequence[Densities], length: int, cells: Any) -> tuple[int, Fraction]:
    """The cells of the first few observations are a function of all, so their laws are no further apart."""
    read_object(cells, "the cells", "direction cuts length proofs")
    ring, steps = models[0].ring, read_integer(cells["length"], "the length of the cells")
    require(0 <= steps <= length, "the length of the cells is negative or past the claim's")
    (direction,) = read_matrix(cells["direction"], ring, "the direction", 1, models[0].features).fractions()
    (cuts,) = read_matrix(cells["cuts"], ring, "the cuts", 1).fractions()
    lower = symbol_bounds([emitting_cells(m, direction, cuts) for m in models], steps, cells["proofs"], ring)[
        "lower"
    ]
    return steps, lower - Fraction(2 * steps * len(cuts), CELL_UNIT)


def emitting_cells(
    model: Densities, direction: Sequence[Fraction], cuts: Sequence[Fraction]
) -> dict[str, Any]:
    laws = [cell_law(model, component, direction, cuts) for component in model.components]
    return model.emitting(range(len(cuts) + 1), exact_rows(model.ring, laws))

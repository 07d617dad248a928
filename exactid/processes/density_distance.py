"""Certificates for the distance between two models of densities, and their proofs in words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exactid.display.document import Document, Grid, Line
from exactid.fields.field import Field
from exactid.inputs.names import counted
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.classical import read_hmm
from exactid.kernel.processes.density_distance import emitting_cells
from exactid.kernel.processes.process import difference
from exactid.models.densities import DensityModel
from exactid.processes.distance_proofs import agreements, bounds_certificate
from exactid.processes.rounding import errors_of
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.search.witnesses.densities import FloatPair
from exactid.search.witnesses.events import phases_proof, words_proof
from exactid.search.witnesses.float_process import FloatProcess

# Past this length the rounding of the cells' probabilities would outweigh what more steps show.
MAX_CELL_LENGTH = 10**9
# Other targets are tried only if they may lower the bound to this share of the best so far.
WORTH_TRYING = 0.9


def density_certificate(
    models: Sequence[Any], length: int, *, as_read: bool = False, only_upper: bool = False
) -> Certificate:
    """As `bounds_certificate`, for two models of densities that can be compared."""
    field = models[0].field
    claim = {"kind": "density-distance", "models": [model.claim(field) for model in models], "length": length}
    if not as_read and any(model.lifting.rounded for model in models):
        claim["errors"] = [errors_of(model, field) for model in models]
    pair = FloatPair([model.densities for model in models], field, length)
    own = list(range(len(pair.means)))

    def witness(targets: list[int], upper: Any, cells: Any) -> dict[str, Any]:
        bases = [[exactly(field, pair.basis(k, targets[k])) for k in side] for side in pair.sides]
        split = [[targets[k] for k in side] for side in pair.sides]
        return {"bases": bases, "targets": split, "upper": upper, "cells": cells}

    if not only_upper:
        gap = difference(*(model.process(field) for model in models))
        same = ([{"method": "sum", "length": length, "witness": w}] for w in agreements(gap, field, length))
        if found := first_accepted(field, ((claim, witness(own, proofs, None)) for proofs in same)):
            return found
    targets, upper = best_targets(models, pair, length, only_upper)
    cells = None if only_upper else cells_witness(models, pair, min(length, MAX_CELL_LENGTH))
    return Certificate(field, claim, witness(targets, upper, cells))


def best_targets(
    models: Sequence[DensityModel], pair: FloatPair, length: int, quickly: bool
) -> tuple[list[int], Any]:
    """The targets with the least bound, and the proofs for the models that emit their names."""
    names = [model.densities.name(component) for model in models for component in model.densities.components]

    def bounded(targets: list[int], only_upper: bool) -> Certificate:
        first, second = (
            model.emitting([names[targets[k]] for k in side])
            for model, side in zip(models, pair.sides, strict=True)
        )
        return bounds_certificate(first, second, length, only_upper=only_upper)

    found, best = 1.0, (list(range(len(names))), list[Any]())
    for least, price, targets in pair.assignments():
        if least < found * WORTH_TRYING:
            certificate = bounded(targets, True)
            if (total := price + float(certificate.values["upper"])) <= found:
                found, best = total, (targets, certificate.witness)
    # At a short length, the sum over the words is sharper than any simulation.
    if not quickly and length * len(set(best[0])).bit_length() <= 24:
        return best[0], bounded(best[0], False).witness
    return best


def cells_witness(models: Sequence[DensityModel], pair: FloatPair, length: int) -> dict[str, Any] | None:
    if not length or (found := pair.cells()) is None:
        return None
    field = models[0].field
    direction, cuts = (list(map(Fraction, values)) for values in found)
    processes = [read_hmm(emitting_cells(model.densities, direction, cuts), field.ring) for model in models]
    in_floats = [FloatProcess(process, field) for process in processes]
    lower = [words := words_proof(in_floats, length)]
    if words["prefix"] + words["suffix"] < length and (phases := phases_proof(in_floats, field, length)):
        lower.append(phases)
    return {
        "direction": field.matrix([direction]),
        "cuts": field.matrix([cuts]),
        "length": length,
        "proofs": lower,
    }


def exactly(field: Field, rows: Any) -> Matrix | None:
    return None if rows is None else field.matrix([list(map(Fraction, row)) for row in rows.tolist()])


def explain_densities(certificate: Certificate) -> Document:
    witness, field = certificate.witness, certificate.field
    targets = [target for side in witness["targets"] for target in side]
    moved = sum(target != k for k, target in enumerate(targets))
    lines: Document = [
        Line(
            f"For an upper bound, replace {counted(moved, 'component')} by a near one of either model. Each "
            "replacement has a cost: for Gaussians a quarter of the sum of both Kullback-Leibler "
            "divergences, and for Poisson laws the squared distance between the roots of the rates. "
            "A model moves by at most the root of the cost that it expects to pay over all steps, or by the "
            "expected sum of the changes of its rates. "
            "After that, the observations "
            "are no further apart than the sequences of components are, and those are words of symbols."
        )
    ]
    if cells := witness["cells"]:
        lines += [
            Line(
                "For a lower bound, keep of each observation x only where the sum w·x lies among the cuts. "
                "That is a symbol, and a function of the observations cannot differ more than they do."
            ),
            Line("w = ", Grid(field, cells["direction"])),
            Line("cuts = ", Grid(field, cells["cuts"])),
        ]
    if "errors" in certificate.claim:
        lines.append(Line("Both bounds were widened by how far rounding can move each model."))
    return lines

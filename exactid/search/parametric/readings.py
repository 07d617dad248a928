"""The witness from which the checker counts the values of a family's parameters that give one process."""

from exactid.fields.field import RATIONALS, Field
from exactid.fields.linear import solve
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, ring_variables, stack
from exactid.kernel.processes.isolation import laws
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.symmetries import is_constant
from exactid.search.proposal import Witness
from exactid.search.witnesses.reduction import LEFT, RIGHT, Reducer
from exactid.search.witnesses.uniqueness import state_blocks

# The checker tries every relabelling.
MAX_RELABELLED_STATES = 5


def count_witness(process: Process, field: Field) -> Witness | None:
    if process.emission is None or field.imaginary or field.charts:
        return None
    if process.size > MAX_RELABELLED_STATES and not is_constant(process.emission):
        return None
    own = laws(process.initial, process.moves, process.emission)
    holding: dict[int, list[int]] = {}
    for place, law in enumerate(own):
        for name in () if views.has_divisor(law) else views.monomials(law):
            holding.setdefault(name, []).append(place)
    readings = []
    for variable in ring_variables(field.ring):
        (name,) = views.monomials(variable)
        found = ((place, weights_for(field, own[place], variable)) for place in holding.get(name, ()))
        readings.append(next(({"law": place, "weights": x} for place, x in found if x), None))
    reducer = Reducer(process, field)
    if None in readings or any(len(reducer.words(side)) < process.size for side in (LEFT, RIGHT)):
        return None
    blocks, apart = state_blocks(process, field)
    if len(set(blocks)) < process.size:
        return None
    return {"similarity": {"rule": "similarity", "minor": reducer.minor(), **apart}, "readings": readings}


def weights_for(field: Field, law: Matrix, variable: Matrix) -> Matrix | None:
    """Rational numbers x with law·x = variable."""
    entries = stack([law.transposed(), variable])
    names = {name: k for k, name in enumerate(views.monomials(entries))}
    rows = [{names[name]: x for _, name, x in terms} for terms in views.row_terms(entries)]
    table = Matrix(RATIONALS.ring, len(names), rows, entries.denominators).transposed()
    found = solve(RATIONALS, table.columns(range(law.width)), table.columns([law.width]))
    return found and Matrix(field.ring, 1, found.rows, found.denominators)

"""Drop states whose moves are a combination of those of others that emit alike.

Lumping does that for equal moves. In a sparse process the combinations are short, and exact elimination
finds them far sooner than spans modulo many primes do.
"""

from exactid.fields.field import Field
from exactid.fields.sparse import Substitutions, private_unknowns, replaced, solved_for
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.dimension import restricted
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.search.proposal import Witness, subspace

MAX_CORE = 300
MAX_ROUNDS = 40


def without_dependent_states(process: Process, field: Field) -> Witness | None:
    """One graded reduction from the right. Each round can make the rows of further states dependent."""
    basis = dual = Matrix.identity(process.ring, process.size)
    for _ in range(MAX_ROUNDS):
        if not (step := dependence(process, field)):
            break
        process = restricted(process, step)
        basis, dual = (basis @ step["basis"]).reduced(), step["dual"] @ dual
    witness = {"left": False, "graded": True, "basis": basis, "dual": dual}
    return witness if basis.width < basis.height else None


def dependence(process: Process, field: Field) -> Witness | None:
    """The columns that every z annihilates, where z·M = 0 and z lives on one class."""
    move, size = process.moves[0], process.size
    classes: dict[int, list[int]] = {}
    for state, kind in enumerate(emission_classes(process)):
        classes.setdefault(kind, []).append(state)
    identity, found = Matrix.identity(process.ring, size), []
    for states in classes.values():
        if len(states) > 1:
            rows = move.take(states)
            targets = sorted(set().union(*views.supports(rows)))
            system = Substitutions.on_the_left(field, rows.columns(targets))
            if system.core.height <= MAX_CORE:
                found.append(system.nullspace() @ identity.take(states))
    relations = views.numerators(stack([identity.take([]), *found]))
    if views.monomials(relations) != {views.CONSTANT}:
        return None
    dropped = private_unknowns(relations)
    kept = sorted(set(range(size)) - set(dropped))
    basis = replaced(identity, dropped, solved_for(relations, dict(enumerate(dropped))))
    return {"left": False, **subspace(basis.columns(kept).reduced(), kept, graded=True)}

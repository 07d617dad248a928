"""The fixed vectors of ΣT(a), on the right for ergodicity and on the left for stationary laws."""

from exactid.display.progress import progress
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.sparse import Substitutions, private_unknowns
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.ergodicity import change
from exactid.kernel.processes.process import Process
from exactid.kernel.views import supports
from exactid.search.modular.minors import independence
from exactid.search.modular.places import MAX_PRIMES_TRIED
from exactid.search.proposal import Witness
from exactid.search.structure.support import closed_classes

# Exact elimination is dense, and a law's entries have about as many digits as there are states.
MAX_ELIMINATED = 2000
UNBOUNDED = "the automaton is not a process: its weights have no long-run average, so some are negative"


def basis_witness(field: Field, matrix: Matrix, basis: Matrix, trials: int = MAX_PRIMES_TRIED) -> Witness:
    """For a basis of a null space in which each row has a state to itself."""
    private = private_unknowns(basis)
    others = matrix.columns(sorted(set(range(matrix.width)) - set(private)))
    return {"private": private, "others": independence(field, others, trials)}


def fixed_columns(field: Field, process: Process) -> Witness:
    """The final vector is fixed. Mostly one prime shows that nothing else is, with no exact elimination."""
    moved, fixed = change(process), process.final.transposed()
    witness = basis_witness(field, moved, fixed, trials=1)
    if witness["others"] is None:
        fixed = Substitutions(field, moved).nullspace()
        witness = basis_witness(field, moved, fixed)
    return {"fixed": fixed, **witness}


def left_null_space(field: Field, matrix: Matrix) -> Matrix:
    system = Substitutions.on_the_left(field, matrix)
    if (size := len(system.kept)) > MAX_ELIMINATED:
        raise InputError(
            f"this law needs exact elimination on {size:,} states, and the limit is {MAX_ELIMINATED:,}; "
            "ask it of minimize(model).model"
        )
    return system.nullspace()


def with_total_one(field: Field, row: Matrix, final: Matrix) -> Matrix:
    if not (total := field.scalar(row @ final)):
        raise InputError(UNBOUNDED)
    return field.lowest_terms(row.times(field.matrix([[total.inverse()]])))


def class_laws(field: Field, process: Process) -> tuple[Matrix, Witness]:
    """The stationary law of each closed class of a Markov chain."""
    moved, identity = change(process), Matrix.identity(field.ring, process.size)
    classes, laws = closed_classes(moved), []
    with progress("Stationary laws", len(classes)) as advance:
        for states in classes:
            law = identity.take(states)
            if len(states) > 1:
                law = left_null_space(field, moved.take(states).columns(states)) @ law
            laws.append(with_total_one(field, law, process.final))
            advance(1)
    return stack(laws), {"private": [states[0] for states in classes]}


def fixed_rows(field: Field, process: Process) -> tuple[Matrix, Witness]:
    """A basis of the fixed rows of any process. A single row is scaled to a law."""
    moved = change(process)
    basis = left_null_space(field, moved)
    if basis.height == 1:
        basis = with_total_one(field, basis, process.final)
    return basis, basis_witness(field, moved.transposed(), basis)


def limit_and_drift(field: Field, process: Process, laws: Matrix) -> tuple[Matrix, Matrix]:
    """Split the initial vector into a fixed row and drift·(M − I)."""
    rows = stack([laws, change(process), -process.initial])
    relations, start = left_null_space(field, rows), rows.height - 1
    with_start = [i for i, support in enumerate(supports(relations)) if start in support]
    if not with_start:
        raise InputError(UNBOUNDED)
    at_start = Matrix.identity(field.ring, rows.height).columns([start])
    solution = with_total_one(field, relations.take(with_start[:1]), at_start)
    weights, drift = solution.columns(range(laws.height)), solution.columns(range(laws.height, start))
    return field.lowest_terms(weights @ laws), drift

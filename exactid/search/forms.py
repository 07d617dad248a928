"""What can be asked of a process in either form: with an emission matrix, or with a matrix a letter."""

from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process


def states_emit(process: Process) -> bool:
    return process.emission is not None


def step_matrices(process: Process) -> list[Matrix]:
    """Those that make up the T(a). Each has a row a state."""
    return [*process.moves, process.emission] if process.emission else list(process.moves)


def all_matrices(process: Process) -> list[Matrix]:
    return [process.initial, process.final, *step_matrices(process)]


def state_tables(process: Process) -> list[Matrix]:
    """The entries that concern one state alone, in matrices with a row a state."""
    return [process.initial.transposed(), process.final, *step_matrices(process)[len(process.moves) :]]


def move_terms(process: Process) -> int:
    """The size of the moves, which measures the cost of a step."""
    return sum(map(views.term_count, process.moves))


def has_longer_entries(process: Process, other: Process) -> bool:
    """In terms where there are parameters, and else in digits. A small excess says nothing."""
    if process.ring.parameters:
        return move_terms(process) > move_terms(other)
    own, others = (max((d for m in p.moves for d in m.denominators), default=1) for p in (process, other))
    return own.bit_length() > 64 + others.bit_length() * 3 // 2


def is_nonnegative(process: Process) -> bool:
    return all(matrix.negative_entry() is None for matrix in all_matrices(process))


def in_basis(process: Process, rows: Matrix, back: Matrix) -> Process:
    """With these combinations of states as its states. `back` gives a row's coordinates among them."""
    moves = [(rows @ move @ back).reduced() for move in process.moves]
    initial, final = (process.initial @ back).reduced(), (rows @ process.final).reduced()
    emission = process.emission and (rows @ process.emission).reduced()
    return Process(process.alphabet, initial, moves, final, emission)

"""The first talk's algorithm, step by step and in exact arithmetic. `minimize` is the fast way."""

from collections.abc import Iterator

from exactid.display.document import Line, Name
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.process import Process, aligned
from exactid.kernel.processes.residues import word_rows
from exactid.models.process import ProcessModel, comparison_field, require_process
from exactid.processes.equivalence import equivalent
from exactid.processes.minimization import minimize
from exactid.results.basis_search import BasisSearch, Comparison, Step
from exactid.results.hankel_basis import Letters, hankel_matrix
from exactid.search.modular.minors import independent_rows
from exactid.search.witnesses.reduction import RIGHT, Stage

# Exact word vectors and their combinations grow long.
MAX_STATES = 100
MAX_WORDS = 2500


def basis_search(model: ProcessModel) -> BasisSearch:
    """The talk's row search, its column search and the pruning of rows, with every step on record.

    `.rows` and `.columns` have each word tried, its `.vector`, and whether it was `.kept` or else which
    `.combination` it is. `.compare(other)` runs the talk's comparison on top.

    >>> import exactid as ex
    >>> search = ex.basis_search(ex.HMM(["1/2"] * 2, [["1/2"] * 2] * 2, [[1, 0], [0, 1]], alphabet="ab"))
    >>> search.row_words, search.pruned, search.dimension
    (((), ('a',)), (('a',),), 1)
    >>> search.rows[2].word, search.rows[2].combination
    (('b',), {(): 1, ('a',): -1})
    """
    field = require_process(model).field
    process = model.process(field)
    if process.size > MAX_STATES or process.size * len(process.alphabet) > MAX_WORDS:
        raise InputError(
            f"the model's representation has {process.size:,} states and {len(process.alphabet):,} symbols, "
            f"and basis_search takes {MAX_STATES} states and {MAX_WORDS:,} words; minimize takes large models"
        )
    minimal = minimize(model)
    observable = Stage(process, field).reduction([RIGHT], graded=False)
    rows = list(search(field, process, None, (observable[1] if observable else process).size))
    columns = list(search(field, process, kept_vectors(rows).transposed(), minimal.dimension))
    independent = independent_rows(field, [], kept_vectors(columns).transposed(), minimal.dimension)
    if len(independent) != minimal.dimension:
        raise RuntimeError("the basis search and the certified dimension disagree")
    return BasisSearch(minimal, rows, columns, independent, compare)


def kept_vectors(steps: list[Step]) -> Matrix:
    return stack([steps[0].row.take([]), *(step.row for step in steps if step.kept)])


def search(field: Field, process: Process, suffix_vectors: Matrix | None, rank: int) -> Iterator[Step]:
    """The row search, or given the vectors that it kept, the column search. Words queue up by length.

    No more than `rank` vectors can be independent.
    """
    kept: list[Step] = []
    queue: list[Letters] = [()]
    while queue:
        vectors = word_rows(process, queue, field.lowest_terms, suffixes=suffix_vectors is None)
        vectors = field.lowest_terms(vectors if suffix_vectors is None else vectors @ suffix_vectors)
        before = len(kept)
        new = independent_rows(field, [step.row for step in kept], vectors, rank)
        for place, letters in enumerate(queue):
            word = tuple(process.alphabet[letter] for letter in letters)
            step = Step(word, letters, place in new, field, vectors.take([place]), tuple(kept))
            kept += [step] * step.kept
            yield step
        queue = [
            (letter, *step.letters) if suffix_vectors is None else (*step.letters, letter)
            for step in kept[before:]
            for letter in range(len(process.alphabet))
        ]


def compare(found: BasisSearch, other: ProcessModel) -> Comparison:
    checks = []
    for check in comparison_checks(found, other):
        checks.append(check)
        if not check[1]:
            break
    equivalence = equivalent(found.source, other)
    if equivalence.decided and bool(equivalence) != checks[-1][1]:
        raise RuntimeError("the talk's comparison and the certified verdict disagree")
    return Comparison(checks, equivalence)


def comparison_checks(found: BasisSearch, other: ProcessModel) -> Iterator[tuple[Line, bool]]:
    field = comparison_field(found.source, other)
    processes = aligned(found.source.process(field), other.process(field))
    suffixes, prefixes = (
        list(map(tuple, map(found.source.letters, w))) for w in (found.suffixes, found.prefixes)
    )

    def agree(rows: list[Letters], columns: list[Letters]) -> bool:
        first, second = (hankel_matrix(field, process, rows, columns) for process in processes)
        return first.equals(second)

    dimension = minimize(other).dimension
    yield Line(f"the dimensions, {found.dimension} and {dimension}, are equal"), found.dimension == dimension
    yield Line("V is the same on the first model's words"), agree(suffixes, prefixes)
    for letter, symbol in enumerate(processes[0].alphabet):
        yield Line("W(", Name(symbol), ") is the same"), agree(suffixes, [(*w, letter) for w in prefixes])
    yield Line("x and y are the same"), agree(suffixes, [()]) and agree([()], prefixes)

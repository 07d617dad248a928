"""The rule for two quantum walks that differ only by a change of basis inside each vertex."""

from typing import Any

from exactid.kernel.processes.equivalence import for_all_values
from exactid.kernel.processes.quantum import gram, read_walk, require_identity
from exactid.kernel.reading import read_flag, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix, spell_number
from exactid.kernel.terms import by_column
from exactid.kernel.theorem import Theorem, require


def check_rebased(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """W commutes with each measurement, so it takes the first walk's vector for a word to the second's.

    That is up to a power of the phase, and neither that, nor W, nor conjugation changes a vector's length.
    """
    read_object(claim, "the claim", "kind models matrix phase conjugated")
    models = read_list(claim["models"], "the list of models", 2)
    first, second = (read_walk(model, ring) for model in models)
    require(all(model["type"] == "quantum-walk" for model in models), "the models are not walks")
    require(witness is None, "a change of basis needs no witness")
    change = read_matrix(claim["matrix"], ring, "the change", len(second.tails), len(first.tails))
    phase = read_matrix(claim["phase"], ring, "the phase", 1, 1)
    require_identity(gram(change), "the change is not unitary: W*W")
    require(change.height == change.width, "the change is not square")
    require_identity(gram(phase), "the phase does not have size 1: its squared size")
    for tail, row in zip(second.tails, change.rows, strict=True):
        vertices = {first.alphabet[first.tails[edge]] for edge in by_column(row)}
        require(vertices == {second.alphabet[tail]}, "the change mixes edges of different vertices")
    unitary, state, of = first.unitary, first.state, "the unitary and the state"
    if read_flag(claim["conjugated"], "conjugated"):
        unitary, state, of = unitary.conjugate(), state.conjugate(), f"the complex conjugates of {of}"
    require((change @ unitary).times(phase).equals(second.unitary @ change), "the unitaries differ by more")
    require((state @ change.transposed()).equals(second.state), "the states differ by more")
    statement = (
        f"Let U and v be {of} of model 1. Model 2 has the unitary c W U W* and the state W v, where the "
        f"phase c is {spell_number(phase)} and the unitary W, which keeps each vertex, is "
        f"{spell_matrix(change)}. So the models give every word the same weight"
    )
    return Theorem(for_all_values(statement, ring))

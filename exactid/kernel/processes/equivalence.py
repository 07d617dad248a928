"""Rules for the claims that two models give every word the same weight, or do not."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.meaning import processes_at, read_point, read_processes
from exactid.kernel.processes.process import Process, aligned, difference
from exactid.kernel.processes.rounding import read_roundings, spell_errors, spell_pair
from exactid.kernel.processes.subspace import prove_zero, prove_zero_below
from exactid.kernel.reading import read_flag, read_indices, read_list, read_object, read_symbol
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_number, spell_symbols
from exactid.kernel.theorem import Theorem, require


def for_all_values(statement: str, ring: Ring) -> str:
    return statement + (", at all values of the parameters." if ring.parameters else ".")


def check_equivalent(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """With parameters this is an identity of rational functions, so it holds wherever they are defined."""
    read_object(claim, "the claim", "kind models")
    first, second = read_processes(claim, ring, 2)
    size = prove_zero(difference(first, second), witness)
    statement = "Models 1 and 2 give every word the same weight"
    return Theorem(for_all_values(statement, ring), {"size": size})


def check_relabelled(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """State i of the first model is state witness[i] of the second, so their paths match one to one."""
    read_object(claim, "the claim", "kind models")
    first, second = read_processes(claim, ring, 2)
    kind, other = (model["type"] for model in claim["models"])
    require(kind == other and not kind.startswith("quantum"), "the models are not of one classical type")
    # Its process holds products of its entries, which can agree where the entries do not.
    require(all("emissions" not in model for model in claim["models"]), "an automaton has emissions")
    first, second = aligned(first, second)
    order = read_indices(witness, "the relabelling", second.size, first.size)
    require(len(set(order)) == first.size == second.size, "the relabelling is not one to one")
    require(second.initial.columns(order).equals(first.initial), "the relabelled initial weights differ")
    require(second.final.take(order).equals(first.final), "the relabelled final weights differ")
    if first.emission and second.emission:
        require(second.emission.take(order).equals(first.emission), "the relabelled emissions differ")
    for move, other_move in zip(first.moves, second.moves, strict=True):
        require(other_move.take(order).columns(order).equals(move), "the relabelled transitions differ")
    statement = "Models 1 and 2 differ only in the order of their states, and give every word the same weight"
    return Theorem(for_all_values(statement, ring), {"relabelling": order})


def check_different(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """The kernel works out both weights of the word itself."""
    if "enclosed" in claim:
        return check_enclosed_difference(claim, witness, ring)
    read_object(claim, "the claim", "kind models word shortest", "point errors")
    processes = read_processes(claim, ring, 2)
    symbols = [read_symbol(symbol, "the word") for symbol in read_list(claim["word"], "the word")]
    weights = at_point = [weight_of(process, symbols) for process in processes]
    statement = (
        f"The word {spell_symbols(symbols)} has weight {spell_number(weights[0])} in model 1 "
        f"and {spell_number(weights[1])} in model 2."
    )
    statement += on_shorter_words(claim, processes, witness)
    point = read_point(claim.get("point", []), ring)
    if point:
        processes = processes_at(claim["models"], ring, point)
        at_point = [weight_of(process, symbols) for process in processes]
        statement += (
            f" Both models are valid where the parameters are [{', '.join(map(spell_fraction, point))}], "
            f"and the weights there are {spell_number(at_point[0])} and {spell_number(at_point[1])}."
        )
    gap = at_point[0] - at_point[1]
    require(gap.is_nonzero(), "the models agree on the word")
    values = {"weights": weights, "weights_at_point": at_point}
    if "errors" in claim:
        roundings = read_roundings(claim, processes)
        first, second = (r.enclose(lambda p: weight_of(p, symbols), shorten=False) for r in roundings)
        require((first + -second).nonzero()[0], "rounding could explain the gap")
        has_source = any(rounding.source for rounding in roundings)
        whose = f"the roundings of {spell_pair(roundings)}" if has_source else "their roundings"
        opening = "At that point, any" if point else "Any"
        statement += f" {opening} two models within {whose} differ on this word." + spell_errors(roundings)
    return Theorem("Models 1 and 2 differ. " + statement, values)


def check_enclosed_difference(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """The exact weights of a long word have too many digits, and two disjoint balls around them suffice.

    Each ball holds the weight in every model within the rounding, and so in the model itself.
    """
    read_object(claim, "the claim", "kind models word shortest errors enclosed")
    require(claim["enclosed"] is True, "enclosed is not true")
    processes = read_processes(claim, ring, 2)
    symbols = [read_symbol(symbol, "the word") for symbol in read_list(claim["word"], "the word")]
    roundings = read_roundings(claim, processes)
    require(not any(rounding.source for rounding in roundings), "an enclosed weight is that of a source")
    first, second = (rounding.enclose(lambda p: weight_of(p, symbols)) for rounding in roundings)
    require((first + -second).nonzero()[0], "rounding could explain the gap")
    shorter = on_shorter_words(claim, processes, witness).replace("They", "Models 1 and 2")
    statement = (
        f"Models 1 and 2 differ on the word {spell_symbols(symbols)}, and so do any two models within their "
        f"roundings.{shorter}{spell_errors(roundings)}"
    )
    return Theorem(statement, {"balls": [first, second]})


def on_shorter_words(claim: dict[str, Any], processes: Sequence[Process], witness: Any) -> str:
    if not read_flag(claim["shortest"], "shortest"):
        require(witness is None, "a word that is not claimed to be shortest needs no witness")
        return ""
    prove_zero_below(difference(*processes), len(claim["word"]), witness)
    return " They agree on every shorter word."


def letters_of(process: Process, symbols: Sequence[object]) -> list[int]:
    letter: dict[object, int] = {symbol: a for a, symbol in enumerate(process.alphabet)}
    return [letter[symbol] for symbol in symbols]


def weight_of(process: Process, symbols: Sequence[object]) -> Matrix:
    """A word with a symbol that the model lacks has weight 0."""
    if set(symbols) <= set(process.alphabet):
        return process.weight(letters_of(process, symbols))
    return Matrix.constant(process.ring, 0)

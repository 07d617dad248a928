"""That the gap of a `different` claim survives the rounding of its models."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from exactid.lean.classical import HMM, Automaton, Classical
from exactid.lean.model import Model
from exactid.lean.numbers import ZERO, Matrix, Numbers
from exactid.lean.process import Pair
from exactid.lean.scope import Claim, Scope
from exactid.lean.text import call, listed


class Enclosure(NamedTuple):
    """For all models in `binder`, which a proof calls `introduced`, a ball has their `weight`."""

    binder: str
    introduced: str
    weight: str
    proof: str


def read_errors(numbers: Numbers, data: Mapping[str, Any], height: int) -> Matrix:
    """(r, a) for each row."""
    rows = [[*row, ZERO][:2] for row in numbers.matrix(data)]
    return rows * height if len(rows) == 1 else rows


def pairs(errors: Matrix, entry: Callable[..., str]) -> str:
    return listed(f"({entry(r)}, {entry(a)})" for r, a in errors)


def enclosure(model: Classical, errors: Mapping[str, Any], scope: Scope, word: str) -> Enclosure:
    numbers, size = scope.numbers, len(model.form.initial)
    given, near = model.term(scope), f"{model.name}Near"
    facts, data = [f"{near}.alphabet = {given}.alphabet"], []

    def within(key: str, height: int, shape: str, item: Mapping[str, Any]) -> None:
        rows = read_errors(numbers, item, height)
        matrices = " ".join(shape.format(f"{name}.{key}") for name in (given, near))
        facts.append(f"Within {pairs(rows, numbers.term)} {matrices}")
        data.append(pairs(rows, numbers.data))

    if not isinstance(model, Automaton):
        facts += [f"{near}.Valid", f"{near}.startprob.length = {size}"]
    within(next(iter(model.keys)), 1, "[{}]", errors["initial"])
    if isinstance(model, HMM):
        within("transmat", size, "{}", *errors["moves"])
        within("emissionprob", size, "{}", errors["emission"])
    else:
        steps = [read_errors(numbers, item, size) for item in errors["moves"]]
        shown = listed(pairs(step, numbers.term) for step in steps)
        facts.append(f"AllWithin {shown} {given}.transitions {near}.transitions")
        data.append(listed(pairs(step, numbers.data) for step in steps))
    if isinstance(model, Automaton):
        within("final", size, "({}.map ([·]))", errors["final"])
    model.witness.lemmas.append(f"Proofs.Rounded{model.structure}")
    conditions = " ∧\n      ".join(facts)
    return Enclosure(
        f"∀ {near} : {model.structure} R, {conditions} →\n    ",
        f" {near} {near}Within",
        f"{near}.{model.function} {word}",
        call(f"{model.structure}.enclosed holds inside", model.meaning(scope), *data, word, f"{near}Within"),
    )


def survives(
    pair: Pair, errors: Sequence[Any], scope: Scope, word: str, exact: Callable[[Model], str]
) -> Claim | None:
    """None if a quantum model is rounded. `exact` proves what a model's own weight is."""
    found = []
    for model, item in zip(pair.models[:2], errors, strict=True):
        if item is not None and "source" in item:
            model, item = pair.add(f"{model.name}Source", item["source"]), item["errors"]
        if item is None:
            known = f"(Setting.exactly holds inside {exact(model)})"
            found.append(Enclosure("", "", f"{model.weight(scope)} {word}", known))
        elif isinstance(model, Classical):
            found.append(enclosure(model, item, scope, word))
        else:
            return None
    pair.witness.lemmas.append("Proofs.Balls")
    first, second = found
    introduced = first.introduced + second.introduced
    proof = f"exact Ball.Has.differ holds inside {first.proof} {second.proof} (by compute)"
    statement = f"{first.binder}{second.binder}{first.weight} ≠ {second.weight}"
    return scope.everywhere(Claim(statement, [f"intro{introduced}", proof] if introduced else [proof]))

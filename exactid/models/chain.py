"""Markov chains whose states are observed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from exactid.display.document import Document, Line
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.inputs.labels import align, require_shape
from exactid.inputs.lift import Block, Lifting
from exactid.inputs.names import as_names
from exactid.inputs.reach import lift_markov
from exactid.kernel.matrix import Matrix
from exactid.models.base import with_uniform_start
from exactid.models.catalogue import UNIFORM_START
from exactid.models.classical import HMM, MooreModel


class MarkovChain(HMM):
    """A Markov chain, as the process of its states: each state emits its own name.

    Row i of `transmat` is the law of the next state. With no `startprob` the start is uniform, and results
    say so. `normalize` and `parameters` are those of `HMM`.

    >>> import exactid as ex
    >>> weather = ex.MarkovChain([["0.9", "0.1"], ["0.5", "0.5"]], states=["sun", "rain"])
    >>> weather.probability(["sun", "rain"]), ex.ergodic(weather).stationary_law
    (1/20, Matrix([[5/6, 1/6]]))
    """

    file_type = "markov-chain"
    title = "Markov chain"

    def __init__(
        self,
        transmat: Any,
        startprob: Any = None,
        states: Any = None,
        parameters: Iterable[Any] = (),
        normalize: bool = False,
    ) -> None:
        blocks = [Block("transmat", transmat, 2, "move")]
        given = [] if startprob is None else [Block("startprob", startprob, 1, "start")]
        kinds = [(None, "states")] * len(given) + [("states", "states")]
        blocks, names = align([*given, *blocks], kinds, {"states": states})
        size, width = len(blocks[-1].data.rows), blocks[-1].data.width
        if size != width or not size:
            raise InputError(f"transmat is {size} × {width}; give a row and a column for each state")
        if not given:
            blocks.insert(0, Block("startprob", [Fraction(1, size)] * size, 1, "start"))
        lifted = lift_markov(blocks, parameters, normalize)
        start, move = lifted.matrices
        require_shape("startprob", start, 1, size, "transmat")
        states = as_names(names["states"], "states", size)
        identity = Matrix.identity(lifted.field.ring, size)
        data = {"alphabet": states, "startprob": start, "transmat": move, "emissionprob": identity}
        lifting = lifted.lifting
        if lifting.bounds:
            lifting = lifting.with_errors({"startprob": [0], **lifting.errors, "emissionprob": [0]})
        self._hold(lifted.field, data, {"states": states}, lifting if given else with_uniform_start(lifting))

    @classmethod
    def assemble(
        cls, field: Field, data: Mapping[str, Any], names: Mapping[str, Any], lifting: Lifting, **own: Any
    ) -> Any:
        """What is computed from a chain is a chain if its states are still observed, and otherwise an HMM."""
        if data["emissionprob"].equals(Matrix.identity(field.ring, data["startprob"].width)):
            return super().assemble(field, data, {"states": tuple(data["alphabet"])}, lifting, **own)
        return HMM.assemble(field, data, names, lifting, **own)

    def _arguments(self) -> dict[str, Any]:
        arguments = MooreModel._arguments(self)
        if self.has_assumed_start:
            del arguments["startprob"]
        return arguments

    def _document(self) -> Document:
        heading, start, move = MooreModel._document(self)
        return [heading, Line(UNIFORM_START) if self.has_assumed_start else start, move]

    def _extent(self) -> str:
        return ""

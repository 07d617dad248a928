"""Quantum hidden Markov models."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line, Name
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.writing import spell
from exactid.inputs.labels import align, require_shape
from exactid.inputs.lift import Block, Lifted, lift_amplitudes
from exactid.inputs.names import by_symbol, counted, spell_by_symbol
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.quantum import Blocks, read_instrument
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel
from exactid.models.quantum_size import is_small_density, require_small_step

MAX_SHOWN = 6


class QuantumHMM(ProcessModel):
    """A density matrix `rho` and a list of Kraus operators for each symbol, which takes ρ to Σ KρK*.

    >>> import exactid as ex
    >>> keep, flip = [["3/5", 0], [0, "4/5"]], [[0, "3/5"], ["4/5", 0]]
    >>> ex.QuantumHMM({"a": [keep], "b": [flip]}, rho=[[1, 0], [0, 0]]).probability("ba")
    256/625
    """

    type = "quantum-hmm"

    def __init__(self, kraus: Any, rho: Any, alphabet: Any = None, parameters: Iterable[Any] = ()) -> None:
        groups = {
            symbol: operators(group, symbol) for symbol, group in by_symbol(kraus, alphabet, "kraus").items()
        }
        blocks = [Block("rho", rho), *(block for group in groups.values() for block in group)]
        blocks, _ = align(blocks, [("levels", "levels")] * len(blocks), {})

        def hold(lifted: Lifted) -> None:
            size = lifted.matrices[0].height
            for block, matrix in zip(blocks, lifted.matrices, strict=True):
                require_shape(block.name, matrix, size, size, "rho")
            matrices = iter(lifted.matrices)
            data = {
                "alphabet": tuple(groups),
                "rho": next(matrices),
                "kraus": tuple(tuple(islice(matrices, len(group))) for group in groups.values()),
            }
            self._hold(lifted.field, data, {}, lifted.lifting)
            self.validated()

        hold(lift_amplitudes(blocks, hold, parameters))

    @property
    def kraus(self) -> dict[Symbol, tuple[Any, ...]]:
        """A dict from each symbol to its Kraus operators."""
        return dict(zip(self.alphabet, self._sympy("kraus"), strict=True))

    @property
    def rho(self) -> Any:
        """The density matrix at the start."""
        return self._sympy("rho")

    def as_start(self, row: Matrix) -> Matrix:
        return density_matrix(self.field, row, [0] * self.data["rho"].height)

    def started_from(self, row: Matrix) -> QuantumHMM:
        return self._derived(rho=self.as_start(row)).validated()

    def _merged(self, groups: Mapping[Symbol, Sequence[int]]) -> ProcessModel:
        kraus = tuple(tuple(k for a in group for k in self.data["kraus"][a]) for group in groups.values())
        return self._derived(alphabet=tuple(groups), kraus=kraus)

    def _require_within_reach(self) -> None:
        for operators in self.data["kraus"]:
            require_small_step(operators, [0] * self.data["rho"].height)

    def _check(self) -> None:
        if not is_small_density(self.data["rho"].height):
            raise InputError("rho is too large; the limit is 56 rows")
        read_instrument(self.claim(self.field), self.field.ring)

    def _arguments(self) -> dict[str, Any]:
        groups = [[spell(self.field, operator) for operator in group] for group in self.data["kraus"]]
        return {**spell_by_symbol("kraus", self.alphabet, groups), "rho": spell(self.field, self.data["rho"])}

    def _document(self) -> Document:
        rho = self.data["rho"]
        lines = [
            Line(
                "K(", Name(symbol), f", {place}) = " if len(group) > 1 else ") = ", Grid(self.field, operator)
            )
            for symbol, group in zip(self.alphabet, self.data["kraus"], strict=True)
            for place, operator in enumerate(group)
        ]
        sizes = f"{counted(rho.height, 'level')} and {counted(len(self.alphabet), 'symbol')}"
        if len(lines) > MAX_SHOWN:
            lines[MAX_SHOWN:] = [Line(f"… and {counted(len(lines) - MAX_SHOWN, 'more operator')}")]
        return [
            Heading(f"Quantum hidden Markov model with {sizes}"),
            Line("rho = ", Grid(self.field, rho)),
            *lines,
        ]


def operators(group: Any, symbol: Symbol) -> list[Block]:
    place = f"kraus[{symbol!r}]"
    listed = isinstance(group, Iterable) and not isinstance(group, str | Mapping)
    if not listed or len(getattr(group, "shape", ())) == 2:
        raise InputError(f"{place} is not a list of matrices; write a single operator K as [K]")
    return [Block(f"{place}[{number}]", operator) for number, operator in enumerate(group)]


def density_matrix(field: Field, row: Matrix, block_of: list[int]) -> Matrix:
    """The block-diagonal ρ that has the row for its real coordinates."""
    pairs = Blocks(block_of).pairs
    x = dict(zip(pairs, field.numbers(row)[0], strict=True))
    rho: list[dict[int, Any]] = [{} for _ in block_of]
    for e, f in pairs:
        real, imaginary = (x[e, f] + x[f, e]) / 2, (x[e, f] - x[f, e]) / 2
        if entry := real + imaginary * field.i if imaginary else real:
            rho[e][f] = entry
    return field.sparse(rho, len(rho))

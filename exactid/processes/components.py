"""In plain words, how two models of densities differ."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table
from exactid.kernel.processes.densities import group_names
from exactid.models.densities import DensityModel
from exactid.processes.separation import BEYOND_ROUNDING, Separation
from exactid.results.certificate import Certificate

ORDINALS = ("first", "second")
SHOWN_COMPONENTS = 2
SHOWN_STEPS = 8


class Contrast(Separation):
    """The word is one of names of components."""

    models: Sequence[DensityModel]

    def __init__(self, models: Sequence[Any], certificate: Certificate) -> None:
        super().__init__(models, certificate)
        self.is_grouped = "errors" in self.claim
        read = [model.densities for model in models]
        names = group_names(read) if self.is_grouped else [list(map(d.name, d.components)) for d in read]
        # For each model, the first of its components that has each name.
        self.places = [{name: k for k, name in reversed(list(enumerate(own)))} for own in names]

    def summary(self) -> Document:
        lines: Document = [Heading("different")]
        for side in (0, 1):
            own = sorted(
                self._only_in(side), key=lambda name: (name not in self.word, self.places[side][name])
            )
            lines += [self._lacking(side, self.places[side][name]) for name in own[:SHOWN_COMPONENTS]]
            if len(own) > SHOWN_COMPONENTS:
                lines.append(Line(f"The {ORDINALS[side]} model has {len(own):,} such components in all."))
        if len(lines) == 1:
            what = "the order in which they follow one another" if self.word[1:] else "which one comes first"
            lines.append(Line(f"The models have the same components, but differ in {what}."))
        steps = [self._describe(name) for name in self.word[:SHOWN_STEPS]]
        path: list[Part] = [part for step in steps for part in ("; then from ", *step)][1:]
        rest = f"; and so on for {len(self.word):,} steps" if self.word[SHOWN_STEPS:] else ""
        first, second = self.weights()
        lines += [
            Line("Take the runs that begin with a draw from ", *path, rest, "."),
            Line("Their probability in the first model: ", first, "; in the second: ", second, "."),
        ]
        return [*lines, BEYOND_ROUNDING] if self.is_grouped else lines

    def proof(self) -> Document:
        rows: list[list[Part | Line]] = [
            [step + 1, Line(*self._describe(name)), *(self._where(side, name) for side in (0, 1))]
            for step, name in enumerate(self.word[:SHOWN_STEPS])
        ]
        grouping = "Components that rounding could make equal count as one. " if self.is_grouped else ""
        return [
            Table(["step", "component", "first model", "second model"], rows),
            Line(
                grouping,
                "In each model, the checker adds up the probabilities of all paths of states that draw these "
                "components. The sums differ, and so do the laws of the observations.",
            ),
        ]

    def _only_in(self, side: int) -> list[str]:
        return [name for name in self.places[side] if name not in self.places[1 - side]]

    def _describe(self, name: str) -> list[Part]:
        side = int(name not in self.places[0])
        return ["the component with ", *self.models[side].describe(self.places[side][name])]

    def _where(self, side: int, name: str) -> Line:
        k = self.places[side].get(name)
        return Line("absent") if k is None else Line(*self.models[side].place(k))

    def _lacking(self, side: int, k: int) -> Line:
        model, other = self.models[side], self.models[1 - side]
        own = model.densities.components[k]
        gap = min(largest_gap(own, theirs) for theirs in other.densities.components)
        parts: list[Part] = [f"Only the {ORDINALS[side]} model has a component with ", *model.describe(k)]
        return Line(*parts, " (", *model.place(k), "). The nearest in the other is off by ", gap, ".")


def largest_gap(first: Sequence[Fraction], second: Sequence[Fraction]) -> Fraction:
    return max(abs(x - y) for x, y in zip_longest(first, second, fillvalue=Fraction(0)))

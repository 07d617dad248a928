"""A problem with its worked solution."""

from collections.abc import Sequence

from exactid.display.document import Document, Heading, in_notation
from exactid.display.shown import Explanation, Shown
from exactid.fields.rationals import Notation
from exactid.models.base import Model
from exactid.results.result import Result


class Exercise(Shown):
    """It shows only the problem. `solution` has the working, and `answer` the certified result.

    >>> import exactid as ex
    >>> bool(ex.verify(ex.examples.exercise("cmtfa", seed=0).answer.certificate))
    True
    """

    def __init__(
        self,
        models: Sequence[Model],
        problem: Document,
        answer: Result,
        solution: Document,
        notation: Notation = Notation.FRACTIONS,
    ) -> None:
        self.models = tuple(models)
        """The models of the problem."""
        self.answer = answer
        """The certified result."""
        self._problem = in_notation(problem, notation)
        self.solution = Explanation(in_notation([Heading("Solution"), *solution], notation))
        """The working."""

    def _document(self) -> Document:
        return [Heading("Exercise"), *self._problem]

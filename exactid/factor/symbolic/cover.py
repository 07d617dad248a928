"""Prove that some cases cover all values of the parameters, by a tree of tests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from exactid.factor.symbolic.certifier import Certifier, Proved
from exactid.factor.symbolic.hypotheses import Inequality, Path
from exactid.search.stars.prover import Sum, Unproved

Grow = Callable[[Path], dict[str, Any]]
MOST_TESTS = 60


class Cover:
    """Every method but `search` raises `Unproved` where it fails."""

    def __init__(self, certifier: Certifier, cases: Sequence[Proved]) -> None:
        self.root, self.regions = certifier.root, [case.candidate.conditions for case in cases]

    def branch(self, path: Path, test: Inequality, holds: Grow, fails: Grow) -> dict[str, Any]:
        return test.branch(self.root.field, holds((*path, test)), fails((*path, test.negated())))

    def leaf(self, path: Path, case: int, sums: Sequence[Sum] = ()) -> dict[str, Any]:
        scope = self.root.within(path)
        with suppress(Unproved):
            scope.add_sums(sums)
            return {"case": case, "proofs": scope.refutations(self.regions[case]), "lemmas": scope.lemmas}
        if proof := scope.impossibility():
            return proof
        raise Unproved

    def search(self) -> dict[str, Any] | None:
        """Test the conditions of the likeliest case one by one, and go on with the others where one fails."""
        masks = [self.root.samples.meeting(region) for region in self.regions]
        if (self.root.mask & ~sum(masks, 0 * self.root.mask).astype(bool)).any():
            return None
        self.root.forget_failures()
        with suppress(Unproved):
            return self._grown((), dict(enumerate(masks)), iter(range(MOST_TESTS)))
        return None

    def _grown(self, path: Path, masks: dict[int, Any], tests: Iterator[int]) -> dict[str, Any]:
        scope = self.root.within(path)
        if proof := scope.impossibility():
            return proof
        if not masks or next(tests, None) is None:
            raise Unproved
        case = max(
            masks, key=lambda k: ((masks[k] & scope.mask).sum(), sum(x in path for x in self.regions[k]))
        )
        test = next((item for item in self.regions[case] if not scope.prove(*item)), None)
        if test is None:
            return {"case": case, "proofs": scope.refutations(self.regions[case]), "lemmas": scope.lemmas}
        others = {k: mask for k, mask in masks.items() if k != case}
        return self.branch(
            path, test, lambda x: self._grown(x, masks, tests), lambda x: self._grown(x, others, tests)
        )

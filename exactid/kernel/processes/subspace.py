"""Witnesses that a process has weight 0 on every word, or on every word below a length."""

from bisect import bisect_left
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import read_flag, read_indices, read_matrix, read_object
from exactid.kernel.terms import COLUMN
from exactid.kernel.theorem import require


class Subspace:
    """The span V of the columns of `basis`, which the initial vector of a process annihilates.

    x lies in V if basis·(dual·x) = x. That holds whatever `dual` is, so `dual` itself needs no check.

    If `graded`, each basis vector lives on states that emit alike. Each diag(emission[:, a]) then only
    scales it, so that M alone stands in for all the T(a).
    """

    def __init__(self, process: Process, witness: dict[str, Any]) -> None:
        self.process = process
        self.basis = read_matrix(witness["basis"], process.ring, "the basis", process.size)
        self.dual = read_matrix(witness["dual"], process.ring, "the dual", self.basis.width, process.size)
        self.graded = read_flag(witness["graded"], "graded")
        if self.graded:
            require(process.emission, "only models whose states emit have a graded witness")
            owner: dict[int, int] = {}
            require(
                all(
                    owner.setdefault(key & COLUMN, kind) == kind
                    for kind, row in zip(emission_classes(process), self.basis.rows, strict=True)
                    for key in row
                ),
                "a basis vector mixes states that emit differently",
            )
        require((process.initial @ self.basis).is_zero(), "the two models differ on a basis vector")

    def coordinates(self, vectors: Matrix, what: str) -> Matrix:
        # A divisor only scales the vectors, and comparing over it would cost far more than the products.
        vectors = Matrix(vectors.ring, vectors.width, vectors.rows, vectors.denominators)
        coordinates = self.dual @ vectors
        require((self.basis @ coordinates).equals(vectors), f"the subspace does not hold {what}")
        return coordinates

    def image_coordinates(self, vectors: Matrix) -> list[Matrix]:
        """The coordinates of the vectors' images under each generator."""
        images = [self.process.moves[0] @ vectors] if self.graded else self.process.images(vectors)
        return [self.coordinates(image, "the image of a basis vector") for image in images]


def emission_classes(process: Process) -> list[int]:
    """For each state, a number that it shares only with states that emit as it does."""
    if process.emission is None:
        return [0] * process.size
    emission = process.emission.reduced()
    classes: dict[object, int] = {}
    return [
        classes.setdefault((denominator, frozenset(row.items())), len(classes))
        for row, denominator in zip(emission.rows, emission.denominators, strict=True)
    ]


def prove_zero(process: Process, witness: Any) -> int:
    """Every word has weight 0. Returns the number of basis vectors.

    V holds the final vector and T(a)·V ⊆ V, so V holds T(w)·final for every word w, by induction on
    its length. The initial vector annihilates V.
    """
    space = Subspace(process, read_object(witness, "the subspace", "basis dual graded"))
    space.coordinates(process.final, "the final vector")
    space.image_coordinates(space.basis)
    return space.basis.width


def prove_zero_below(process: Process, length: int, witness: Any) -> None:
    """Every word shorter than `length` has weight 0. With no witness, the words are tried one by one.

    Otherwise let Vₜ be the span of the basis vectors of level at most t. V₀ holds the final vector and
    T(a)·Vₜ ⊆ Vₜ₊₁, so Vₜ holds T(w)·final for all w of length at most t. In a graded witness it holds those
    of length t + 1 too, since T(a)·final = diag(emission[:, a])·final.
    """
    if witness is None:
        shorter = "the models differ on a shorter word"
        require(length == 0 or process.weight([]).is_zero(), shorter)
        for _, level in zip(range(length - 1), process.levels(), strict=False):
            require((level.vectors @ process.endings).is_zero(), shorter)
        return
    space = Subspace(process, read_object(witness, "the layers", "basis dual graded levels"))
    top = length - 1 - space.graded
    levels = read_indices(witness["levels"], "the list of levels", top + 1, space.basis.width)
    require(levels == sorted(levels), "the levels are not in ascending order")
    start = space.coordinates(process.final, "the final vector")
    require(
        not any(row for row, level in zip(start.rows, levels, strict=True) if level),
        "the final vector is not in the lowest layer",
    )
    for image in space.image_coordinates(space.basis.columns(range(bisect_left(levels, top)))):
        require(
            all(
                level <= levels[key & COLUMN] + 1
                for row, level in zip(image.rows, levels, strict=True)
                for key in row
            ),
            "the image of a basis vector skips a layer",
        )

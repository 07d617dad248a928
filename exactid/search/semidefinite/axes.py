"""The loadings of a semidefinite matrix on its principal axes, in floats."""

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix

from .arithmetic import FLOAT, Array
from .problem import Scaled


def principal_loadings(field: Field, matrix: Matrix, count: int) -> Array:
    """L with LLᵀ near the matrix, the strongest factor first. Each column's largest entry is positive."""
    scaled = Scaled(field, matrix)
    largest = max(scaled.exponents)
    units = np.ldexp(1.0, np.array(scaled.exponents) - largest)
    values, vectors = np.linalg.eigh(scaled.at(FLOAT) * units * units[:, None])
    columns = (vectors * np.sqrt(abs(values)))[:, ::-1][:, :count]
    loadings: Array = np.ldexp(columns * np.sign(columns[abs(columns).argmax(axis=0), range(count)]), largest)
    return loadings

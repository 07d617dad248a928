"""Sparse integer rows, the one form in which the kernel holds numbers.

A row maps a key to a non-zero integer. The key packs a column and a monomial θᵃ·iᵇ·p₁ᶜ·p₂ᵈ… into bit
fields, so that adding keys multiplies monomials. In a row of integers the key is simply the column,
and a polynomial is a row that uses column 0 alone. A row is never changed once it has been shared.
"""

from collections.abc import Callable, Mapping, Sequence

Terms = dict[int, int]
Rows = Sequence[Terms] | Mapping[int, Terms]
Product = Callable[[Sequence[Terms], Rows], list[Terms]]

ROOT_SHIFT = 22
ROOT = 1 << ROOT_SHIFT  # the key of θ
COLUMN = ROOT - 1  # the mask of a key's column
IMAGINARY = ROOT << 8  # the key of i
PARAMETER_SHIFT = ROOT_SHIFT + 10
EXPONENT_BITS = 64
ONE: Terms = {0: 1}


def pack(exponents: Sequence[int]) -> int:
    """The key of the monomial with these exponents of θ, i and each parameter."""
    root, imaginary, *others = exponents
    parameters = sum(exponent << EXPONENT_BITS * place for place, exponent in enumerate(others))
    return root * ROOT + imaginary * IMAGINARY + (parameters << PARAMETER_SHIFT)


def unpack(key: int, parameters: int) -> list[int]:
    """The exponents of θ, i and each parameter in a key."""
    shifts = range(PARAMETER_SHIFT, PARAMETER_SHIFT + EXPONENT_BITS * parameters, EXPONENT_BITS)
    others = [(key >> shift) % (1 << EXPONENT_BITS) for shift in shifts]
    return [root_exponent(key), key // IMAGINARY % 4, *others]


def root_exponent(key: int) -> int:
    return key % IMAGINARY >> ROOT_SHIFT


def scaled_row(row: Terms, factor: int) -> Terms:
    """The row times a non-zero integer."""
    return row if factor == 1 else {key: value * factor for key, value in row.items()}


def without_zeros(row: Terms) -> Terms:
    return row if all(row.values()) else {key: value for key, value in row.items() if value}


def combination(weights: Terms, rows: Rows) -> Terms:
    """The sum of weights[k]·rows[k]."""
    terms = iter(weights.items())
    index, weight = next(terms, (0, 0))
    total = scaled_row(rows[index], weight) if weight else {}
    if len(weights) <= 1:
        return total
    total = total.copy()
    for index, weight in terms:
        for key, value in rows[index].items():
            if key in total:
                total[key] += weight * value
            else:
                total[key] = weight * value
    return without_zeros(total)


def plain_product(left: Sequence[Terms], right: Rows) -> list[Terms]:
    """The integer matrix product. The library may hand the kernel a faster one."""
    return [combination(row, right) for row in left]


def by_column(row: Terms) -> dict[int, Terms]:
    """The polynomial in each non-zero column of a row."""
    entries: dict[int, Terms] = {}
    for key, value in row.items():
        column = key & COLUMN
        entries.setdefault(column, {})[key - column] = value
    return entries

"""Turn the JSON of a certificate into checked values. Anything malformed is a rejection."""

import json
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn

from exactid.kernel.extension import Extension
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.root import RealRoot
from exactid.kernel.terms import COLUMN, IMAGINARY, ONE, PARAMETER_SHIFT, Product, Terms, without_zeros
from exactid.kernel.theorem import Rejected, chosen, require

Symbol = str | int | tuple["Symbol", ...]

MAX_DIGITS = 200_000
MAX_FIELD_BITS = 1 << 19
MAX_EXPONENT = 10_000
MAX_PARAMETERS = 1_000
MAX_SYMBOL_DEPTH = 16


def parse_json(text: str | bytes) -> Any:
    """Strict JSON, with no repeated key and no NaN. A number with a point or exponent is a Decimal."""

    def refuse_constant(name: str) -> NoReturn:
        raise Rejected(f"{name} is not a number; write a finite value")

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise Rejected(f"the key {key[:40]!r} occurs twice in one object; remove one")
        return found

    try:
        return json.loads(
            text,
            parse_int=parse_integer,
            parse_float=Decimal,
            parse_constant=refuse_constant,
            object_pairs_hook=unique,
        )
    except RecursionError:
        raise Rejected("the JSON is nested too deeply") from None
    except ArithmeticError:
        raise Rejected("a number's exponent is out of range") from None
    except ValueError as error:
        raise Rejected(f"it is not JSON ({error})") from None


def parse_integer(digits: str) -> int:
    """Read decimal digits, past the length at which `int` gives up."""
    if len(digits) <= 600:
        return int(digits)
    require(len(digits) <= MAX_DIGITS, f"an integer has more than {MAX_DIGITS} digits")
    half = len(digits) // 2
    high, low = parse_integer(digits[:-half]), parse_integer(digits[-half:])
    scale: int = 10**half
    return high * scale + (-low if digits[0] == "-" else low)


def read_object(data: Any, what: str, required: str, optional: str = "") -> dict[str, Any]:
    """An object with every key in `required` and no others but `optional`, both split at spaces."""
    if not isinstance(data, dict):
        raise Rejected(f"{what} is not an object")
    keys = required.split()
    for key in keys:
        if key not in data:
            raise Rejected(f"{what} lacks the key {key!r}")
    if len(data) > len(keys) and (unknown := data.keys() - {*keys, *optional.split()}):
        raise Rejected(f"{what} has the unknown key {min(map(str, unknown))[:40]!r}")
    return data


def read_list(data: Any, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(data, list | tuple):
        raise Rejected(f"{what} is not a list")
    if length is not None and len(data) != length:
        raise Rejected(f"{what} has {len(data)} items, not {Decimal(length)}")
    return list(data)


def read_flag(data: Any, what: str) -> bool:
    require(isinstance(data, bool), f"{what} is not true or false")
    return bool(data)


def read_integer(data: Any, what: str) -> int:
    if type(data) is int:
        return data
    if isinstance(data, str) and re.fullmatch("-?[0-9]+", data):
        return parse_integer(data)
    raise Rejected(f"{what} holds something that is not an integer")


def read_index(data: Any, what: str, limit: int) -> int:
    """An integer from 0 up to, and not including, the limit, which may be too long for `str`."""
    if type(data) is not int or not 0 <= data < limit:
        raise Rejected(f"{what} holds something that is not an integer from 0 to {Decimal(limit - 1)}")
    return data


def read_indices(data: Any, what: str, limit: int, length: int | None = None) -> list[int]:
    return [read_index(item, what, limit) for item in read_list(data, what, length)]


def read_fraction(data: Any, what: str) -> Fraction:
    """A pair [numerator, denominator]."""
    if isinstance(data, Fraction):
        return data
    numerator, denominator = (read_integer(part, what) for part in read_list(data, what, 2))
    require(denominator > 0, f"{what} has a denominator that is not positive")
    return Fraction(numerator, denominator)


def read_symbol(data: Any, what: str, depth: int = MAX_SYMBOL_DEPTH) -> Symbol:
    if type(data) is str or (type(data) is int and abs(data) < 10**100):
        return data
    require(depth and isinstance(data, list | tuple), f"{what} holds something that is not a symbol")
    return tuple(read_symbol(part, what, depth - 1) for part in data)


def read_parameters(data: Any, what: str) -> list[str]:
    names = read_list(data, what)
    require(
        all(isinstance(name, str) for name in names) and len(set(names)) == len(names) <= MAX_PARAMETERS,
        f"the parameters are not at most {MAX_PARAMETERS} distinct names",
    )
    return names


def read_root(data: Any, what: str) -> RealRoot:
    read_object(data, what, "polynomial interval")
    polynomial = [read_integer(c, what) for c in read_list(data["polynomial"], "the field's polynomial")]
    low, high = (read_fraction(end, what) for end in read_list(data["interval"], "the field's interval", 2))
    numbers = [*polynomial, *low.as_integer_ratio(), *high.as_integer_ratio()]
    require(
        max(n.bit_length() for n in numbers) * len(polynomial) <= MAX_FIELD_BITS,
        "the field's polynomial or interval has too many digits",
    )
    return RealRoot(polynomial, low, high)


FIELD_KEYS: dict[str, Callable[[Any, str], Any]] = {
    "root": read_root,
    "imaginary": read_flag,
    "parameters": read_parameters,
}


def read_extension(data: Any, product: Product) -> Ring:
    parts = {
        key: chosen(FIELD_KEYS, key, "a key of the field")(value, f"the field's {key}")
        for key, value in read_object(data, "the field", "", "root imaginary parameters").items()
    }
    return Extension(**parts, product=product)


FIELDS: dict[str, Callable[[Any, Product], Ring]] = {
    "rational": lambda data, product: Ring(product),
    "extension": read_extension,
}


def read_ring(data: Any, product: Product) -> Ring:
    return chosen(FIELDS, "rational" if data == {} else "extension", "the field")(data, product)


def read_matrix(
    data: Any, ring: Ring, what: str, height: int | None = None, width: int | None = None
) -> Matrix:
    """A matrix of the given shape, from its JSON or as the library holds it in memory."""
    matrix = data if isinstance(data, Matrix) else decode_matrix(data, ring, what)
    rows, denominators, divisor = matrix.rows, matrix.denominators, matrix.divisor
    if height not in (None, len(rows)) or width not in (None, matrix.width):
        raise Rejected(f"{what} has the wrong shape, {len(rows)} × {matrix.width}")
    if len(denominators) != len(rows) or min(denominators, default=1) <= 0:
        raise Rejected(f"{what} does not have one positive denominator a row")
    if divisor != ONE and not (
        max(divisor, default=0) >> PARAMETER_SHIFT and not any(key % (2 * IMAGINARY) for key in divisor)
    ):
        raise Rejected(f"the divisor of {what} is not a non-constant polynomial in the parameters alone")
    return Matrix(ring, matrix.width, rows, denominators, divisor)


def decode_matrix(data: Any, ring: Ring, what: str) -> Matrix:
    read_object(data, what, "columns rows denominators", "divisor")
    width = read_index(data["columns"], f"the column count of {what}", COLUMN + 1)
    rows = [decode_row(row, ring, what, width) for row in read_list(data["rows"], what)]
    denominators = [read_integer(d, what) for d in read_list(data["denominators"], what)]
    return Matrix(ring, width, rows, denominators, decode_row([data.get("divisor", 1)], ring, what, 1))


def decode_row(data: Any, ring: Ring, what: str, width: int) -> Terms:
    if isinstance(data, dict):
        require(
            all(type(key) is str and re.fullmatch("0|[1-9][0-9]{0,7}", key) for key in data),
            f"{what} has a bad column",
        )
        entries = {read_index(int(key), what, width): entry for key, entry in data.items()}
    else:
        entries = dict(enumerate(read_list(data, f"a row of {what}", width)))
    if set(map(type, entries.values())) == {int}:
        return without_zeros(entries)
    limits = [ring.degree, 1 + ring.imaginary] + [MAX_EXPONENT + 1] * len(ring.parameters)
    row: Terms = {}
    for column, entry in entries.items():
        if not isinstance(entry, list):
            row[column] = read_integer(entry, what)
            continue
        for term in entry:
            coefficient, *exponents = read_list(term, f"a term of {what}", 1 + len(limits))
            powers = [read_index(e, what, n) for e, n in zip(exponents, limits, strict=True)]
            key = column + ring.monomial(powers)
            row[key] = row.get(key, 0) + read_integer(coefficient, what)
    return without_zeros(row)


def is_matrix(data: Any) -> bool:
    return isinstance(data, Matrix) or (isinstance(data, dict) and "denominators" in data)


def matrices_in(data: Any) -> list[Any]:
    """The matrices in nested lists and objects."""
    if is_matrix(data):
        return [data]
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else ()
    return [matrix for item in items for matrix in matrices_in(item)]


def map_matrices(data: Any, change: Callable[[Any], Any]) -> Any:
    """Nested lists and objects, with `change` applied to each matrix in them."""
    if is_matrix(data):
        return change(data)
    if isinstance(data, dict):
        return {key: map_matrices(item, change) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return tuple(map_matrices(item, change) for item in data)
    return data

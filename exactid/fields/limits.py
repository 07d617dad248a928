"""The limits on numbers and shapes. Each is checked before the work that it bounds; see docs/input.md."""

from exactid.fields.errors import InputError

MAX_DIGITS = 100_000
MAX_BITS = MAX_DIGITS * 3322 // 1000 + 1
LONG_BITS = 2048  # longer numbers count towards MAX_MODEL_BITS
MAX_TEXT = 1_000_000
MAX_NESTING = 50
MAX_FIELD_DEGREE = 64
# Adjoining a root works in an algebra of this dimension at most: the field's degree times the root's.
MAX_ALGEBRA_DEGREE = 320
# For a polynomial of degree n with coefficients of b bits: bounds on n·b and on n²·b, and lower ones on
# n·b for CRootOf, since roots that lie close together are slow to separate.
MAX_POLYNOMIAL_BITS = 1 << 17
MAX_ALGEBRA_BITS = 1 << 22
MAX_ROOT_BITS = 1 << 13
MAX_COMPLEX_ROOT_BITS = 256
MAX_PARAMETERS = 1_000
MAX_PARAMETER_DEGREE = 1_000
MAX_ANGLE_PARTS = 64  # the common denominator of the multiples of one angle
MAX_RADICAND_BITS = 128
MAX_RADICAND_TERMS = 256
MAX_TERMS = 20_000
# Bounds on what one operation on polynomials may make, before its true size is known.
MAX_PRODUCT_TERMS = 1_000_000
MAX_PRODUCT_BITS = 1 << 28
MAX_WORK = 1 << 27  # the bits that evaluating one expression may produce in all
MAX_SIDE = 2_000_000
MAX_ROWS = 20_000_000
MAX_ENTRIES = 100_000_000
MAX_MODEL_BITS = 1 << 32


def too_long(what: str = "a number") -> InputError:
    return InputError(f"{what} would have more than {MAX_DIGITS:,} digits; use shorter numbers")


def model_too_long() -> InputError:
    return InputError(f"the model's numbers would take more than {MAX_MODEL_BITS >> 23} MB; use shorter ones")


def field_too_large() -> InputError:
    return InputError(
        f"the numbers need a field past the limit of degree {MAX_FIELD_DEGREE}; "
        "use fewer different roots and angles, or fractions in their place"
    )


def polynomial_too_long() -> InputError:
    return InputError("the numbers under the roots have too many digits for their field; use shorter ones")


def shorten(text: str, length: int = 80) -> str:
    """The text, with its middle left out if it is too long for a message."""
    return text if len(text) <= length else f"{text[: length // 2]}...{text[-length // 4 :]}"

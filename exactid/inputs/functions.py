"""Take apart what stands in an angle or under a root, when it holds parameters."""

from fractions import Fraction

from exactid.fields.charts import Linear, chart_of, rate, turn
from exactid.fields.errors import InputError
from exactid.fields.field import Number, field_of, rational_root
from exactid.fields.limits import MAX_RADICAND_TERMS
from exactid.fields.polynomials import degree, factors


def linear_parts(number: Number) -> tuple[Fraction, dict[str, Fraction]] | None:
    """The constant and the slopes of a linear function of plain parameters, if they are rational."""
    names = number.parameters()
    if number.below is not None or degree(number) > 1 or any(map(chart_of, names)):
        return None
    slopes = {name: slope for name in names if (slope := number.derivative(name).fraction()) is not None}
    constant = (number - sum(number.field.parameter(name) * x for name, x in slopes.items())).fraction()
    return None if constant is None else (constant, slopes)


def phase_of(symbol: str, parts: int) -> Number:
    """exp(i·symbol/parts)."""
    if symbol in ("pi", "π", "I"):
        raise InputError(f"an angle cannot be named {symbol}, which is a constant there; rename it")
    chart = turn(symbol, 2 * parts)
    field = field_of(imaginary=True, parameters=[chart.name])
    rising = 1 + field.i * field.parameter(chart.name)
    return rising / rising.conjugate()


def root_factors(number: Number) -> list[Number]:
    """Numbers whose product is the square root of one that holds parameters, where no factor is negative.

    Several factors could each have either sign. They get the one that they have at small positive values.
    """
    if number.imag or len(number.real) + len(number.below or ()) > MAX_RADICAND_TERMS:
        raise _no_root()
    pairs = [(x, 1) for x in factors(number.numerator())[1]]
    pairs += [(x, -1) for x in factors(number.denominator())[1]]
    radicands, rest = {}, number
    for factor, exponent in pairs:
        if factor.constant() is None:
            parts = linear_parts(factor)
            if parts is None or len(parts[1]) != 1:
                raise _no_root()
            constant, ((symbol, slope),) = parts[0], parts[1].items()
            scale = constant or slope
            radicand = Linear(symbol, constant / scale, slope / scale)
            if radicand in radicands:
                raise InputError("the root of a square is an absolute value; write it with the sign you mean")
            radicands[radicand] = exponent
            rest /= (factor / scale) ** exponent
    if rest.sign() < 0:
        if len(radicands) > 1:
            raise InputError(
                "it is the root of a negative number at small rates; give each factor its own root"
            )
        ((symbol, constant, slope), exponent), rest = radicands.popitem(), -rest
        radicands[Linear(symbol, -constant, -slope)] = exponent
    if (square := rest.fraction()) is None:
        raise _no_root()
    names = [(rate(radicand).name, exponent) for radicand, exponent in radicands.items()]
    roots = [field_of(parameters=[name]).parameter(name) ** exponent for name, exponent in names]
    return [rational_root(square), *roots]


def _no_root() -> InputError:
    return InputError(
        "a parameter stands under a root that is not the square root of a product of rational linear "
        "factors, each in one parameter, such as sqrt(p*(1 - q)/3); make the root itself a parameter"
    )

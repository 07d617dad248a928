from fractions import Fraction

from exactid.inputs.lift import Block, lift, lift_number


def number(value, parameters=()):
    return lift_number(value, "x", parameters)


def lifted(data, law=None, ndim=2, **options):
    return lift([Block("m", data, ndim, law)], **options)


def fractions(data, law=None, ndim=2, **options):
    return lifted(data, law, ndim, **options).matrices[0].fractions()


def law(row, **options):
    """One row lifted as a law: its fractions and its record."""
    result = lifted([row], "law", **options)
    return result.matrices[0].fractions()[0], result.lifting


def exactly(*texts):
    return [Fraction(text) for text in texts]

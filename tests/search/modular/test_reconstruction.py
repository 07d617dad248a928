from math import gcd

from exactid.search.modular.reconstruction import fraction


def test_exactly_the_residues_of_small_fractions_are_recognised():
    modulus, bound = 10_007, 12
    pairs = [(p, q) for p in range(-bound, bound + 1) for q in range(1, bound + 1) if p and gcd(p, q) == 1]
    small = {p * pow(q, -1, modulus) % modulus: (p, q) for p, q in pairs}
    assert [fraction(x, modulus, bound) for x in range(modulus)] == list(map(small.get, range(modulus)))

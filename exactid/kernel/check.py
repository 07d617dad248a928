"""Check a whole certificate: {format, field, claim, witness}."""

from collections.abc import Iterator
from typing import Any

from exactid.kernel.budget import UNLIMITED, Budget
from exactid.kernel.factor.bounds import BOUNDS_RULES
from exactid.kernel.factor.optimality import COVARIANCE_RULES
from exactid.kernel.factor.star_theorem import STAR_THEOREM_RULES
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.conditions import CONDITIONS_RULES
from exactid.kernel.processes.dimension import DIMENSION_RULES
from exactid.kernel.processes.distance import DISTANCE_RULES
from exactid.kernel.processes.equivalence import EQUIVALENCE_RULES
from exactid.kernel.processes.ergodicity import ERGODICITY_RULES
from exactid.kernel.processes.identifiability import IDENTIFIABILITY_RULES
from exactid.kernel.reading import read_list, read_matrix, read_object, read_ring
from exactid.kernel.spelling import spell_matrix, spell_ring, spell_symbols
from exactid.kernel.terms import Product, plain_product
from exactid.kernel.theorem import Rejected, Rule, Theorem, require

FORMAT = 1

RULES: dict[str, Rule] = {
    **BOUNDS_RULES,
    **CONDITIONS_RULES,
    **COVARIANCE_RULES,
    **DIMENSION_RULES,
    **DISTANCE_RULES,
    **EQUIVALENCE_RULES,
    **ERGODICITY_RULES,
    **IDENTIFIABILITY_RULES,
    **STAR_THEOREM_RULES,
}


def check(certificate: Any, product: Product = plain_product, patient: bool = True) -> Theorem:
    """The theorem that a certificate proves. Raises `Rejected` if it proves none."""
    read_object(certificate, "the certificate", "format field claim witness")
    version, claim = certificate["format"], certificate["claim"]
    require(type(version) is int and version == FORMAT, f"this checker reads format {FORMAT} only")
    kind = claim.get("kind") if isinstance(claim, dict) else None
    if not isinstance(kind, str) or kind not in RULES:
        raise Rejected(f"the claim's kind is not one of {', '.join(RULES)}")
    read_list(claim.get("models"), "the claim's list of models")
    ring = read_ring(certificate["field"], product, UNLIMITED if patient else Budget(0))
    return RULES[kind](claim, certificate["witness"], ring)


def full_statement(certificate: Any, theorem: Theorem) -> str:
    """The statement of an accepted certificate, followed by the models that it is about."""
    ring = read_ring(certificate["field"], plain_product)

    def spell(value: Any) -> str:
        if isinstance(value, Matrix | dict):
            return spell_matrix(read_matrix(value, ring, "a matrix"))
        if isinstance(value, list | tuple):
            return "[" + ", ".join([*map(spell, value[:60]), *["..."][: len(value[60:])]]) + "]"
        return spell_symbols(value)

    def lines() -> Iterator[str]:
        yield theorem.statement
        for number, model in enumerate(certificate["claim"]["models"], 1):
            yield f"Model {number}:"
            yield from (f"  {key} = {spell(value)}" for key, value in model.items())
        yield from spell_ring(ring)

    return "\n".join(lines())

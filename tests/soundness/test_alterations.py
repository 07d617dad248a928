"""Alter any part of a valid certificate: the kernel rejects it, or an independent oracle confirms it."""

import json
import random
import sys
from contextlib import suppress

import pytest

from exactid.kernel.check import RULES
from tests.fixtures.make import CERTIFICATES, certificate, certificates_of
from tests.soundness.alterations import accepted, alter
from tests.soundness.density_oracles import KEYS, density_oracle
from tests.soundness.factor_oracles import FACTOR_ORACLES
from tests.soundness.process_oracles import PROCESS_ORACLES
from tests.soundness.reader import Numbers, fields
from tests.soundness.realisation_oracles import REALISATION_ORACLES

ORACLES = PROCESS_ORACLES | REALISATION_ORACLES | FACTOR_ORACLES | {"density-distance": density_oracle}
# No alteration makes these false.
THEOREMS = {"star-theorem", "star-identities"}
# The modules that read numbers and models, as opposed to those that judge a witness.
READERS = {"classical", "densities", "gaussian", "matrix", "process", "quantum", "reading", "ring", "root"}


def is_true(data, statement):
    version, field, claim, witness = fields(data, "format field claim witness")
    has_densities = any(model["type"] in KEYS for model in claim["models"])
    oracle = density_oracle if has_densities else ORACLES[claim["kind"]]
    return json.dumps(version) == "1" and oracle(claim, Numbers(field), witness, statement)


def altered(data, count):
    rng = random.Random(text := json.dumps(data))
    return (alter(text, rng) for _ in range(count))


def test_each_kind_has_an_oracle():
    assert ORACLES.keys() == RULES.keys()


@pytest.mark.parametrize("name", CERTIFICATES)
def test_what_is_accepted_is_true(name, cases, record_property):
    count, passed, confirmed = cases(quick=80), 0, set()
    for data in [certificate(name), *altered(certificate(name), count)]:
        if statement := accepted(data):
            passed += 1
            # Most alterations that pass leave the claim as it was, and some oracles are slow.
            if (said := (json.dumps({**data, "witness": None}), statement)) not in confirmed:
                assert is_true(data, statement), json.dumps(data)
                confirmed.add(said)
    record_property("accepted", passed - 1)
    assert count / 50 < passed < count, "the alterations must reach both the oracle and a rejection"


@pytest.mark.parametrize("kind", sorted(RULES.keys() - THEOREMS))
def test_a_rule_without_its_checks_is_caught(kind, monkeypatch):
    for name, module in list(sys.modules.items()):
        if name.startswith("exactid.kernel.") and name.split(".")[-1] not in READERS:
            monkeypatch.setattr(module, "require", lambda *_: None, raising=False)

    def is_false(data):
        # Without its checks a rule may crash, and the oracle may find a claim malformed. Neither counts.
        with suppress(Exception):
            return (statement := accepted(data)) and not is_true(data, statement)

    rounds = zip(*(altered(data, 2000) for data in certificates_of(kind)), strict=True)
    assert any(is_false(data) for batch in rounds for data in batch)

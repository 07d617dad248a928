"""The time that Lean takes over a certificate, with the export."""

import os

from benchmarks.harness import Row, expect, product_seconds
from exactid.lean.runner import run

MEGABYTES = 6 * 1024


def in_lean(case, certificate, native=False, target=80):
    """Lean runs once, and gives up at 6 GB."""
    before = sum(os.times()[:4])
    expect(run(certificate.to_lean(native=native), native, megabytes=MEGABYTES).verdict == "yes")
    taken = sum(os.times()[:4]) - before
    return Row(case, taken, taken / product_seconds(), "product", target)

"""python -m benchmarks [AREA ...]: print the table of docs/performance.md."""

import os
import sys
from importlib import import_module

AREAS = [
    "fields",
    "equivalence",
    "cliffs",
    "distance",
    "densities",
    "quantum",
    "minimal",
    "large_forms",
    "realisation",
    "identifiability",
    "parameters",
    "chains",
    "factor",
    "stars",
    "symbolic",
    "theorem",
    "slow",
    "lean",
]

# One thread each, for us and for the peers. This must come before NumPy is imported.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

if unknown := set(sys.argv[1:]) - set(AREAS):
    sys.exit(f"unknown area {min(unknown)}; choose from {', '.join(AREAS)}")

print("| Case | CPU seconds | Ratio | Yardstick | Target |\n|---|--:|--:|---|---|")
for area in sys.argv[1:] or AREAS:
    for row in import_module(f"benchmarks.{area}").cases():
        target = "" if row.target is None else f"{row.target:.3g}" + " (missed)" * (row.ratio > row.target)
        print(
            f"| {row.case} | {row.seconds:.3g} | {row.ratio:.3g} | {row.yardstick} | {target} |", flush=True
        )

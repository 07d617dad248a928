"""How often the checks on a table of scores stop at a clean one: python -m benchmarks.false_alarms"""

from collections.abc import Callable
from typing import Any

import numpy as np

import exactid as ex

CASES = (6, 10, 20, 50, 300)
TABLES = 400


def ratings(low: int, high: int) -> Callable[[Any], Any]:
    return lambda z: (z * (high - low + 1) / 4.5 + (low + high) / 2).round().clip(low, high)


def main() -> None:
    generator = np.random.default_rng(1)
    kinds: dict[str, Callable[[Any], Any]] = {
        "Right or wrong": lambda z: z > 0,
        "Ratings from 1 to 5": ratings(1, 5),
        "Ratings from 1 to 7": ratings(1, 7),
        "Ratings from 0 to 10": ratings(0, 10),
        "Ratings from 0 to 100": ratings(0, 100),
        "Symptoms from 0 to 4, mostly 0": lambda z: (1.1 * z + 0.3).round().clip(0, 4),
        "Counts": lambda z: generator.poisson(np.exp(z / 2 + 0.5)),
        "Whole scores with no fixed ends": lambda z: (3 + 1.3 * z).round(),
        "Measurements": lambda z: z.round(2),
        "Measurements in unlike units": lambda z: ((z + 3) * 10 ** generator.uniform(0, 3, z.shape[1])).round(
            1
        ),
    }
    print(
        "| Scores | "
        + " | ".join(f"{count} cases" for count in CASES)
        + " |\n|---"
        + "|--:" * len(CASES)
        + "|"
    )
    for name, scored in kinds.items():
        stops = [
            sum(is_doubted(scored(one_factor(generator, count))) for _ in range(TABLES)) for count in CASES
        ]
        print(f"| {name} | " + " | ".join(map(str, stops)) + " |")


def one_factor(generator: Any, cases: int) -> Any:
    """From 3 to 12 items that differ in their loadings and their means."""
    items = generator.integers(3, 13)
    loadings, noise = generator.uniform(0.4, 0.9, items), generator.normal(size=(cases, items))
    common = generator.normal(size=(cases, 1)) * loadings
    return common + noise * np.sqrt(1 - loadings**2) + generator.normal(0, 0.5, items)


def is_doubted(scores: Any) -> bool:
    try:
        ex.Covariance.from_scores(scores, names=[f"q{j}" for j in range(scores.shape[1])])
    except ex.InputError:
        return True
    return False


if __name__ == "__main__":
    main()

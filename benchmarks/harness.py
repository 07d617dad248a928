"""Timing and the yardsticks. Every figure is a ratio of CPU times from one run.

An area's module has a generator `cases()` that yields `Row`s, built with `in_products` or directly.
"""

import os
import random
import time
from functools import cache
from typing import NamedTuple

from flint import fmpz_mat


class Row(NamedTuple):
    """`ratio` is our time over the yardstick's, so less is better, and `target` is its upper limit."""

    case: str
    seconds: float
    ratio: float
    yardstick: str
    target: float | None = None


def cpu_time():
    """With that of finished children, in which long eliminations and checks under a limit run."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def seconds(job, budget=1.0):
    """The least CPU time of a job, which is run again while the runs fit in the budget."""
    times = []
    while len(times) < 200 and (sum(times) < budget or (len(times) < 2 and times[0] < 3 * budget)):
        begin = cpu_time()
        job()
        times.append(cpu_time() - begin)
    return min(times)


@cache
def product_seconds():
    """One "product": FLINT multiplies two 1000 × 1000 matrices of 32-bit integers."""
    bits = random.Random(0).getrandbits
    square = fmpz_mat([[bits(32) for _ in range(1000)] for _ in range(1000)])
    return seconds(lambda: square * square)


def in_products(case, job, target=None):
    taken = seconds(job)
    return Row(case, taken, taken / product_seconds(), "product", target)


def expect(condition):
    """A benchmark that times a wrong answer is worth nothing."""
    if not condition:
        raise RuntimeError("the benchmark got a wrong answer")

"""The one limit on time and memory. It stands outside the rules, and can only leave a check undecided."""

import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from math import isqrt
from typing import Any

from exactid.kernel.theorem import Undecided

FREE_SECONDS = 30
FREE_BYTES = 1 << 30


def within_limit(job: Callable[[], Any], size: int) -> Any:
    """Run the check of a certificate of so many bytes in a child process, which the system stops."""
    if not hasattr(os, "fork"):
        return job()
    # Dense matrices of this size take about size^1.5 steps to multiply.
    seconds, memory = FREE_SECONDS + size // 10**4 + size * isqrt(size) // 10**8, FREE_BYTES + 500 * size
    source, sink = os.pipe()
    if not (child := os.fork()):
        try:
            limit_this_process(seconds, memory)
            try:
                outcome = job()
            except Exception as error:
                outcome = error.with_traceback(None)
            with open(sink, "wb") as pipe:
                pickle.dump(outcome, pipe)
        finally:
            os._exit(0)
    os.close(sink)
    try:
        with open(source, "rb") as pipe:
            outcome = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        outcome = MemoryError()
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    if isinstance(outcome, MemoryError):
        raise Undecided(
            f"the check reached its limit of {seconds:,} s or {memory >> 20:,} MB; --patient lifts it"
        )
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def limit_this_process(seconds: int, memory: int) -> None:
    import resource

    def lower(limit: int, value: int) -> None:
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(limit, (value, value))

    lower(resource.RLIMIT_CORE, 0)
    lower(resource.RLIMIT_CPU, seconds)
    with suppress(OSError), open("/proc/self/statm") as sizes:  # Only Linux enforces this one.
        lower(resource.RLIMIT_AS, int(sizes.read().split()[0]) * resource.getpagesize() + memory)

"""The one limit on time and memory. It stands outside the rules, and never decides."""

import marshal
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from math import isqrt
from typing import TypeVar

Outcome = TypeVar("Outcome")

FREE_SECONDS = 30
FREE_BYTES = 1 << 30
AT_THE_LIMIT = "the check reached its limit on time or memory; --patient lifts it"


def within_limit(job: Callable[[], Outcome], size: int) -> Outcome | None:
    """Run the check of a certificate of so many bytes in a child process. None if that does not finish."""
    if not hasattr(os, "fork"):
        return job()
    source, sink = os.pipe()
    if not (child := os.fork()):
        try:
            limit_this_process(size)
            with open(sink, "wb") as pipe:
                pipe.write(marshal.dumps(job()))  # type: ignore[arg-type]
        finally:
            os._exit(0)
    os.close(sink)
    try:
        with open(source, "rb") as pipe, suppress(EOFError):
            return marshal.load(pipe)  # type: ignore[no-any-return]
        return None
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def limit_this_process(size: int) -> None:
    """Dense matrices of this size take about size^1.5 steps to multiply."""
    import resource

    seconds = FREE_SECONDS + size // 10**4 + size * isqrt(size) // 10**8
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
    with suppress(OSError), open("/proc/self/statm") as sizes:  # Only Linux can limit memory.
        in_use = int(sizes.read().split()[0]) * resource.getpagesize()
        limits[resource.RLIMIT_AS] = in_use + FREE_BYTES + 500 * size
    for limit, value in limits.items():
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(limit, (value, value))

"""Let Ctrl-C through. Python acts on it only between its own steps, and FLINT's steps can take minutes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from exactid.kernel.limit import within_limit

Value = TypeVar("Value")

UNLIMITED = 10**12  # the size of a certificate whose limits no job reaches


def is_handled_by(handler: Any) -> bool:
    """Whether Ctrl-C has this effect on the running thread."""
    return (
        threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT) == handler
    )


@contextmanager
def swapped(old: Any, new: Any) -> Iterator[None]:
    """A handler that somebody else has chosen is left alone."""
    if not is_handled_by(old):
        yield
        return
    signal.signal(signal.SIGINT, new)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, old)


@contextmanager
def dying_on_interrupt() -> Iterator[None]:
    """For the command: Ctrl-C ends the process at once, wherever it is."""
    with swapped(signal.default_int_handler, signal.SIG_DFL):
        yield


@contextmanager
def unwinding_on_interrupt() -> Iterator[None]:
    """For work that leaves a file or a child behind unless it cleans up: Ctrl-C raises KeyboardInterrupt."""
    with swapped(signal.SIG_DFL, signal.default_int_handler):
        yield


def interruptible(job: Callable[[], Value]) -> Value:
    """Run one long call in a child process, since Ctrl-C can end the wait for it. It returns plain data."""
    if not is_handled_by(signal.default_int_handler):
        return job()
    outcome = within_limit(lambda: [job()], UNLIMITED)
    if outcome is None:
        raise MemoryError("an exact elimination did not finish")
    return outcome[0]

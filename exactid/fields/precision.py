"""FLINT has one precision for the whole process, so threads take turns with it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, Generic, TypeVar

from flint import ctx

Value = TypeVar("Value")

_turn = RLock()
if hasattr(os, "register_at_fork"):
    # A child has no other thread to end a turn that was under way.
    os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn.release)


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """The only way to set the precision. A generator must not yield inside it."""
    with _turn, ctx.workprec(bits):
        yield


class kept_property(Generic[Value]):
    """A `cached_property` for values that are read during a turn.

    That of Python 3.11 takes a lock of its own, for which two threads could wait on each other.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value: Value = instance.__dict__.setdefault(self.compute.__name__, self.compute(instance))
        return value

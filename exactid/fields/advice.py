"""Advice that suits its reader. The command's user has files and options, and no Python attributes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_in_command = ContextVar("in_command", default=False)


def advice(python: str, command: str = "") -> str:
    """The part of a message that names something in Python, or what the command says in its place."""
    return command if _in_command.get() else python


@contextmanager
def in_command() -> Iterator[None]:
    token = _in_command.set(True)
    try:
        yield
    finally:
        _in_command.reset(token)


def give_values() -> str:
    return advice("give parameters values with model.subs", "write numbers for parameters in the model file")

"""What the commands that ask about processes share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from exactid.cli.common import certificate_option, finish, json_option, labels_option
from exactid.formats.load import load_together
from exactid.results.result import Result


def question(*files: str) -> Callable[[Callable[..., Result]], Callable[..., None]]:
    """The function gets the model in each of these files, and its own options. Its result is printed."""

    def decorate(ask: Callable[..., Result]) -> Callable[..., None]:
        @labels_option
        @certificate_option
        @json_option
        @wraps(ask)
        def command(labels: list[str] | None, certificate: str | None, as_json: bool, **options: Any) -> None:
            paths = [options.pop(name.lower()) for name in files]
            models = load_together(paths, labels=labels, processes=True)
            finish(ask(*models, **options), as_json, certificate)

        for name in reversed(files):
            click.argument(name)(command)
        return command

    return decorate

"""exactid identifiable A"""

import click

from exactid.cli.common import (
    finish,
    process_options,
    save_if_asked,
)
from exactid.formats.load import load_process
from exactid.processes.identifiability import identifiable


@click.command()
@click.argument("path", metavar="A")
@click.option("--twin", metavar="PATH", help="Write the twin to PATH, if one is found.")
@process_options
def command(
    path: str, twin: str | None, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """Is the model in file A the only one of its class and size with its process, up to relabelling?"""
    result = identifiable(load_process(path, labels))
    save_if_asked(twin, getattr(result, "twin", None), "no twin was written, since none was found")
    finish(result, as_json, certificate)

"""exactid identifiable A"""

import click

from exactid.cli.common import certificate_option, finish, json_option, labels_option
from exactid.formats.load import load_process
from exactid.processes.identifiability import identifiable


@click.command()
@click.argument("path", metavar="A")
@click.option("--twin", metavar="PATH", help="Write the twin to PATH, if one is found.")
@labels_option
@certificate_option
@json_option
def command(
    path: str, twin: str | None, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """Is the model in file A the only one of its class and size with its process, up to relabelling?"""
    result = identifiable(load_process(path, labels))
    if twin is not None:
        if (found := getattr(result, "twin", None)) is None:
            click.echo("exactid: no twin was written, since none was found", err=True)
        else:
            found.save(twin)
    finish(result, as_json, certificate)

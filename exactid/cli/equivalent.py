"""exactid equivalent A B"""

import click

from exactid.cli.common import certificate_option, finish, json_option, labels_option
from exactid.formats.load import load_together
from exactid.processes.equivalence import equivalent


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@labels_option
@certificate_option
@json_option
def command(
    first: str, second: str, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """Do the models in files A and B generate the same process?"""
    finish(equivalent(*load_together([first, second], labels=labels, processes=True)), as_json, certificate)

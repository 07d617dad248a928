"""exactid equivalent A B"""

import click

from exactid.cli.common import finish, process_options
from exactid.formats.load import load_together
from exactid.processes.equivalence import equivalent


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@process_options
def command(
    first: str, second: str, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """Do the models in files A and B generate the same process?"""
    finish(equivalent(*load_together([first, second], labels=labels, processes=True)), as_json, certificate)

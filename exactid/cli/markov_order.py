"""exactid markov-order A"""

import click

from exactid.cli.common import finish, process_options
from exactid.formats.load import load_process
from exactid.processes.markov_order import markov_order


@click.command()
@click.argument("path", metavar="A")
@process_options
def command(path: str, labels: list[str] | None, certificate: str | None, as_json: bool) -> None:
    """Find how many of the last symbols the future of the model in file A depends on."""
    finish(markov_order(load_process(path, labels)), as_json, certificate)

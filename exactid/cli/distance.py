"""exactid distance A B --length N"""

import click

from exactid.cli.common import finish, process_options
from exactid.formats.load import load_together
from exactid.processes.distance_bounds import distance


@click.command()
@click.argument("paths", metavar="A B", nargs=2)
@click.option("--length", type=int, default=1000, show_default=True, help="How many symbols to compare.")
@process_options
def command(
    paths: list[str], length: int, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """By how much can an event's probability differ between the models in files A and B?"""
    first, second = load_together(paths, labels=labels, processes=True)
    finish(distance(first, second, length), as_json, certificate)

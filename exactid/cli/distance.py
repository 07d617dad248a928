"""exactid distance A B --length N"""

import click

from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.distance_bounds import distance
from exactid.results.result import Result


@click.command()
@click.option("--length", type=int, default=1000, show_default=True, help="How many symbols to compare.")
@question("A", "B")
def command(first: ProcessModel, second: ProcessModel, length: int) -> Result:
    """By how much can an event's probability differ between the models in files A and B?"""
    return distance(first, second, length)

"""exactid markov-order A"""

import click

from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.markov_order import markov_order
from exactid.results.result import Result


@click.command()
@question("A")
def command(model: ProcessModel) -> Result:
    """Find how many of the last symbols the future of the model in file A depends on."""
    return markov_order(model)

"""exactid equivalent A B"""

import click

from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.equivalence import equivalent
from exactid.results.result import Result


@click.command()
@question("A", "B")
def command(first: ProcessModel, second: ProcessModel) -> Result:
    """Do the models in files A and B generate the same process?"""
    return equivalent(first, second)

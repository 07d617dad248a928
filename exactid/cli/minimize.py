"""exactid minimize A -o OUT"""

import click

from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.minimization import minimize
from exactid.results.result import Result


@click.command()
@click.option("-o", "--output", metavar="OUT", help="Write the minimal automaton to OUT.")
@question("A")
def command(model: ProcessModel, output: str | None) -> Result:
    """Find the dimension of the model in file A, and a minimal representation."""
    result = minimize(model)
    if output is not None:
        result.model.save(output)
    return result

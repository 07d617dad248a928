"""exactid smallest-hmm A -o OUT"""

import click

from exactid.cli.common import save_if_asked
from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.smallest_hmm import smallest_hmm
from exactid.results.result import Result


@click.command()
@click.option("--kind", type=click.Choice(["hmm", "mealy"]), default="hmm", help="The type of model to find.")
@click.option("-o", "--output", metavar="OUT", help="Write the smallest model that was found to OUT.")
@question("A")
def command(model: ProcessModel, kind: str, output: str | None) -> Result:
    """Bound the number of states of a hidden Markov model for the process in file A."""
    result = smallest_hmm(model, kind)
    save_if_asked(output, result.model, "no model was written, since none was found")
    return result

"""exactid identifiable A"""

import click

from exactid.cli.common import save_if_asked
from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.identifiability import identifiable
from exactid.results.result import Result


@click.command()
@click.option("--twin", metavar="PATH", help="Write the twin to PATH, if one is found.")
@question("A")
def command(model: ProcessModel, twin: str | None) -> Result:
    """Is the model in file A the only one of its class and size with its process, up to relabelling?"""
    result = identifiable(model)
    save_if_asked(twin, getattr(result, "twin", None), "no twin was written, since none was found")
    return result

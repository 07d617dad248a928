"""exactid smallest-hmm A -o OUT"""

import click

from exactid.cli.common import (
    finish,
    process_options,
    save_if_asked,
)
from exactid.formats.load import load_process
from exactid.processes.smallest_hmm import smallest_hmm


@click.command()
@click.argument("path", metavar="A")
@click.option("--kind", type=click.Choice(["hmm", "mealy"]), default="hmm", help="The type of model to find.")
@click.option("-o", "--output", metavar="OUT", help="Write the smallest model that was found to OUT.")
@process_options
def command(
    path: str, kind: str, output: str | None, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """Bound the number of states of a hidden Markov model for the process in file A."""
    result = smallest_hmm(load_process(path, labels), kind)
    save_if_asked(output, result.model, "no model was written, since none was found")
    finish(result, as_json, certificate)

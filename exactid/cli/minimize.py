"""exactid minimize A -o OUT"""

import click

from exactid.cli.common import finish, process_options
from exactid.formats.load import load_process
from exactid.processes.minimization import minimize


@click.command()
@click.argument("path", metavar="A")
@click.option("-o", "--output", metavar="OUT", help="Write the minimal automaton to OUT.")
@process_options
def command(
    path: str, output: str | None, labels: list[str] | None, certificate: str | None, as_json: bool
) -> None:
    """Find the dimension of the model in file A, and a minimal representation."""
    result = minimize(load_process(path, labels))
    if output is not None:
        result.model.save(output)
    finish(result, as_json, certificate)

"""exactid ergodic A"""

import click

from exactid.cli.question import question
from exactid.models.process import ProcessModel
from exactid.processes.ergodicity import ergodic
from exactid.results.result import Result
from exactid.search.forms import move_terms

# An exact law takes a second or so at this many terms, times the bits of a denominator.
QUICK_LAWS = 1_500_000
MAX_SHOWN_STATES = 300


@click.command()
@click.option("--laws/--no-laws", default=None, help="Print the stationary laws. [default: if that is quick]")
@click.option(
    "--assume-process", is_flag=True, help="Vouch that an automaton gives no word a negative weight."
)
@question("A")
def command(model: ProcessModel, laws: bool | None, assume_process: bool) -> Result:
    """Is the process of the model in file A ergodic, and what are its stationary laws?"""
    result = ergodic(model, assume_process=assume_process)
    if laws is None and not (laws := has_quick_laws(model)):
        click.echo("exactid: the exact stationary laws may take long; --laws prints them", err=True)
    return result.showing_laws() if laws else result


def has_quick_laws(model: ProcessModel) -> bool:
    field = model.field
    process = model.process(field)
    if field.parameters:
        return process.size * len(field.parameters) <= 24
    bits = max((below.bit_length() for move in process.moves for below in move.denominators), default=0)
    work = max(move_terms(process), process.size**2) * (bits + 8) * field.degree**2
    return process.size <= MAX_SHOWN_STATES and work <= QUICK_LAWS

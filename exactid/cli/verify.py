"""exactid verify CERTIFICATE [--against FILE...]"""

from contextlib import suppress
from typing import Any

import click

from exactid.cli.common import finish, json_option, labels_option, table_options
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected
from exactid.models.storage import read_bytes
from exactid.results.verification import verify


@click.command()
@click.argument("certificate")
@click.argument("files", nargs=-1, metavar="[--against FILE...]")
@click.option("--against", is_flag=True, help="Accept only a statement about the models in the FILEs.")
@labels_option
@table_options("transitions")
@click.option("--patient", is_flag=True, help="Lift the limit on time and memory.")
@click.option("--lean", is_flag=True, help="Also have Lean prove the statement, and report its axioms.")
@click.option("--native", is_flag=True, help="Let Lean use native_decide, which trusts its compiler.")
@json_option
def command(
    certificate: str,
    files: tuple[str, ...],
    against: bool,
    labels: list[str] | None,
    patient: bool,
    lean: bool,
    native: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Check a certificate, and print the statement that it proves."""
    if against != bool(files):
        raise click.UsageError("name the model files after --against")
    models = None
    if files:
        from exactid.formats.load import load_together  # slow to import, and only --against needs it

        models = load_together(files, labels=labels, processes=is_about_processes(certificate), **reading)
    finish(verify(certificate, against=models, patient=patient, lean=lean, native=native), as_json)


def is_about_processes(path: str) -> bool:
    """Then a table holds transitions. What is wrong with a certificate is for `verify` to say."""
    with suppress(Rejected, LookupError, TypeError):
        return "alphabet" in parse_json(read_bytes(path))["claim"]["models"][0]
    return False

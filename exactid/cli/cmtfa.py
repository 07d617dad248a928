"""exactid cmtfa FILE"""

from typing import Any

import click

from exactid.cli.common import certificate_option, finish, json_option, table_options
from exactid.factor.cmtfa import cmtfa
from exactid.factor.optimum import IndefiniteError
from exactid.formats.load import load


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--digits", default=12, show_default=True, metavar="N", help="Significant digits to prove.")
@click.option("--mtfa", is_flag=True, help="Let unique variances be negative.")
@table_options
@certificate_option
@json_option
def command(
    path: str, digits: int, mtfa: bool, certificate: str | None, as_json: bool, **reading: Any
) -> None:
    """Minimum trace factor analysis and the glb of the matrix, scores or model in FILE."""
    try:
        result = cmtfa(load(path, **reading), digits, constrained=not mtfa)
    except IndefiniteError as error:
        if certificate is not None:
            error.certificate.save(certificate)
        raise
    finish(result, as_json, certificate)

"""exactid cmtfa FILE"""

from typing import Any

import click

from exactid.cli.common import certificate_option, finish, json_option, table_options
from exactid.factor.cmtfa import cmtfa
from exactid.factor.optimum import IndefiniteError
from exactid.fields.errors import InputError
from exactid.formats.load import load


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--digits", default=12, show_default=True, metavar="N", help="Significant digits to prove.")
@click.option("--mtfa", is_flag=True, help="Let unique variances be negative.")
@click.option(
    "--near",
    multiple=True,
    metavar="NAME=VALUE",
    help="The formula that holds at this point. Repeat it, or part the parameters with commas.",
)
@table_options
@certificate_option
@json_option
def command(
    path: str,
    digits: int,
    mtfa: bool,
    near: tuple[str, ...],
    certificate: str | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Minimum trace factor analysis and the glb of the matrix, scores or model in FILE."""
    try:
        result = cmtfa(load(path, **reading), digits, constrained=not mtfa, near=read_near(near))
    except IndefiniteError as error:
        if certificate is not None:
            error.certificate.save(certificate)
        raise
    finish(result, as_json, certificate)


def read_near(options: tuple[str, ...]) -> dict[str, str] | None:
    point: dict[str, str] = {}
    for item in (item for option in options for item in option.split(",")):
        name, _, value = map(str.strip, item.partition("="))
        if not name or not value or name in point:
            raise InputError(f"--near has {item[:40]!r}; give each parameter once, as in --near p=1/2,q=0.3")
        point[name] = value
    return point or None

"""exactid cmtfa FILE"""

from typing import Any

import click

from exactid.cli.common import certificate_option, finish, json_option, split_lists, table_options
from exactid.factor.cmtfa import cmtfa
from exactid.factor.optimum import IndefiniteError
from exactid.factor.variances import csv_text
from exactid.fields.errors import InputError
from exactid.formats.load import load
from exactid.models.covariance import as_covariance_model
from exactid.models.storage import write_text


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
@click.option(
    "--weights",
    multiple=True,
    metavar="W,W",
    callback=split_lists,
    help="Minimise the weighted trace. Give a number for each variable in order, or NAME=W for each.",
)
@click.option("--csv", metavar="PATH", help="Write the table of all variables to PATH as CSV.")
@click.option("--latex", metavar="PATH", help="Write the table of all variables to PATH as LaTeX.")
@click.option("--loadings", metavar="PATH", help="Write the loadings of the common part to PATH as CSV.")
@table_options()
@certificate_option
@json_option
def command(
    path: str,
    digits: int,
    mtfa: bool,
    near: tuple[str, ...],
    weights: list[str] | None,
    csv: str | None,
    latex: str | None,
    loadings: str | None,
    certificate: str | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Minimum trace factor analysis and the glb of the matrix, scores or model in FILE."""
    model = as_covariance_model(load(path, **reading))
    if model.field.parameters and {csv, latex, loadings} != {None}:
        raise InputError("--csv, --latex and --loadings need numbers; give the parameters values")
    try:
        result = cmtfa(model, digits, not mtfa, weights=by_name(weights), near=read_near(near))
    except IndefiniteError as error:
        if certificate is not None:
            error.certificate.save(certificate)
        raise
    if csv is not None:
        write_text(csv, result.table.to_csv())
    if latex is not None:
        write_text(latex, result.table.to_latex())
    if loadings is not None:
        rows = ([name, *row] for name, row in zip(model.variables, result.loadings.tolist(), strict=True))
        header = ["variable", *(f"factor_{k + 1}" for k in range(result.factors))]
        write_text(loadings, csv_text(header, rows))
    finish(result, as_json, certificate)


def by_name(weights: list[str] | None) -> list[str] | dict[str, str] | None:
    if weights is None or not any("=" in item for item in weights):
        return weights
    named = {name.strip(): value for name, _, value in (item.rpartition("=") for item in weights)}
    if len(named) < len(weights) or "" in named:
        raise InputError("--weights must name each variable once, as in --weights a=1,b=2, or none of them")
    return named


def read_near(options: tuple[str, ...]) -> dict[str, str] | None:
    point: dict[str, str] = {}
    for item in (item for option in options for item in option.split(",")):
        name, _, value = map(str.strip, item.partition("="))
        if not name or not value or name in point:
            raise InputError(f"--near has {item[:40]!r}; give each parameter once, as in --near p=1/2,q=0.3")
        point[name] = value
    return point or None

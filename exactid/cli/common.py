"""The options, output and exit statuses that the subcommands share."""

from __future__ import annotations

import csv
import errno
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import TYPE_CHECKING, Any, NoReturn

import click

from exactid.fields.errors import InputError

if TYPE_CHECKING:
    from exactid.results.result import Result

STATUS = {"yes": 0, "no": 1, "undecided": 3}
BAD_INPUT = 2
INTERNAL_ERROR = 70
INTERRUPTED = 130
CLOSED_PIPE = 141  # as a shell reports a program that SIGPIPE has ended


@contextmanager
def printing() -> Iterator[None]:
    """Files report their own faults, so a failed write that comes this far is one to standard output."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
            raise
        # Python flushes once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(CLOSED_PIPE)
        raise InputError(f"cannot write to standard output: {error.strerror}") from None


def split_labels(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [label.strip() for label in text.split(",") if label.strip()]


def split_lists(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[str] | None:
    """An option may be repeated, and a name that holds a comma stands in double quotes."""
    names = [
        name.strip()
        for row in csv.reader("\n".join(texts).splitlines(), skipinitialspace=True)
        for name in row
    ]
    return list(filter(None, names)) if texts else None


json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
certificate_option = click.option("--certificate", metavar="PATH", help="Write the certificate to PATH.")
labels_option = click.option(
    "--labels",
    metavar="A,B",
    callback=split_labels,
    help="The labels that a Markov chain's states show, or 'states' for the states themselves.",
)


def table_options(*other_kinds: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The options that say how to read a table. Each reaches the command as a keyword of `load`."""
    kinds = click.Choice(["matrix", "scores", "correlations", *other_kinds])
    lists = [
        ("--items", "A,B", "Use these columns, and no others."),
        ("--drop", "A,B", "Leave these columns out."),
        ("--reverse", "A,B", "Reverse the scores on these items."),
        ("--missing", "-99,9", "The codes for a missing score; 'none' says that there are no others."),
    ]
    options = [
        click.option(
            "--table", "--as", "table", type=kinds, help="How to read a table that could be several things."
        ),
        *(
            click.option(name, metavar=example, multiple=True, callback=split_lists, help=text)
            for name, example, text in lists
        ),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    ]
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def save_if_asked(path: str | None, found: Any, otherwise: str) -> None:
    if path is not None:
        if found is None:
            click.echo(f"exactid: {otherwise}", err=True)
        else:
            found.save(path)


def finish(result: Result, as_json: bool, certificate: str | None = None) -> NoReturn:
    """Save the certificate, print the result, and exit with its status."""
    save_if_asked(certificate, result.certificate, "no certificate was written, since nothing was proved")
    text = json.dumps(result.to_json()) if as_json else str(result)
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
    sys.exit(STATUS[getattr(result, "verdict", "yes")])

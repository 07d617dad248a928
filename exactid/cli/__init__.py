"""The `exactid` command. Each subcommand is the function `command` of the module of its name."""

import atexit
import gc
import sys
import traceback
from importlib import import_module

import click

from exactid.cli.common import BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, printing
from exactid.fields.advice import in_command
from exactid.fields.errors import InputError
from exactid.fields.interrupts import dying_on_interrupt
from exactid.fields.memory import without_collection

COMMANDS = [
    "equivalent",
    "distance",
    "minimize",
    "ergodic",
    "identifiable",
    "markov-order",
    "smallest-hmm",
    "cmtfa",
    "verify",
    "checker",
    "lean",
]


class LazyGroup(click.Group):
    """Imports only the subcommand that is run, since start-up is most of a small job."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    @without_collection
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"exactid.cli.{cmd_name.replace('-', '_')}").command
        gc.freeze()  # Modules last, so the collector need never go over them.
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with printing():  # --help and --version
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        # Left to itself, click ends these with status 1, which here means "no".
        try:
            with printing(), in_command():
                super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except EOFError as error:
            raise RuntimeError("a file ended early") from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exactid")
def group() -> None:
    """Exact answers, with certificates, about hidden processes and minimum trace factor analysis.

    Exit status: 0 yes or done, 1 no, 2 bad input, 3 undecided, 70 internal error.
    """


def main() -> None:
    atexit.register(gc.freeze)  # or Python goes over every loaded module several times on its way out
    try:
        with dying_on_interrupt():
            group(prog_name="exactid")
    except InputError as error:
        click.echo(f"exactid: {error}", err=True)
        sys.exit(BAD_INPUT)
    except Exception:
        traceback.print_exc()
        click.echo("exactid: internal error; this is not a verdict", err=True)
        sys.exit(INTERNAL_ERROR)

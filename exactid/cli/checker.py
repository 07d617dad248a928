"""exactid checker [--for CERTIFICATE] [-o PATH]"""

import click

from exactid.results.export import checker_source, export_checker


@click.command()
@click.option("--for", "certificate", metavar="CERTIFICATE", help="Keep only what this certificate needs.")
@click.option("-o", "--output", metavar="PATH", help="Write it to PATH instead of printing it.")
def command(certificate: str | None, output: str | None) -> None:
    """Export the checker as one file that needs nothing but Python.

    Run it as: python -I -S checker.py CERTIFICATE
    """
    if output is None:
        click.echo(checker_source(certificate).encode(), nl=False)
    else:
        export_checker(output, certificate)

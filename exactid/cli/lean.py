"""exactid lean CERTIFICATE [-o PATH] [--native]"""

import click

from exactid.cli.common import finish
from exactid.lean.export import to_lean
from exactid.models.storage import write_text
from exactid.results.sources import certificate_data
from exactid.results.verification import verify


@click.command()
@click.argument("certificate")
@click.option("-o", "--output", metavar="PATH", help="Write it to PATH instead of printing it.")
@click.option("--native", is_flag=True, help="Use native_decide, which is faster and trusts Lean's compiler.")
def command(certificate: str, output: str | None, native: bool) -> None:
    """Write a certificate as a theorem, in one file that needs nothing but Lean 4.

    Check it with: lean PATH
    """
    data = certificate_data(certificate)
    verification = verify(data)
    if verification.verdict == "no":
        finish(verification, as_json=False)
    text = to_lean(data, native)
    if output is None:
        click.echo(text.encode(), nl=False)
    else:
        write_text(output, text)

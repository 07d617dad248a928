"""The checker's own command line."""

import sys
import traceback

from exactid.kernel.check import check, full_statement
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected


def run_checker(arguments: list[str]) -> int:
    """The exit status is 0 if accepted, 1 if rejected, 2 if unreadable, and 70 on an internal error."""
    patient = "--patient" in arguments
    arguments = [argument for argument in arguments if argument != "--patient"]
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print("usage: python -I -S checker.py [--patient] CERTIFICATE", file=sys.stderr)
        return 2
    try:
        with open(arguments[0], "rb") as file:
            certificate = parse_json(file.read())
    except (OSError, Rejected) as error:
        print(f"cannot read {arguments[0]}: {error}", file=sys.stderr)
        return 2
    try:
        status, text = 0, "accepted\n" + full_statement(certificate, check(certificate, patient=patient))
    except Rejected as error:
        status, text = 1, f"rejected: {error}"
    except Exception:
        traceback.print_exc()
        return 70
    print(text.encode("ascii", "backslashreplace").decode())
    return status


if __name__ == "__main__":
    sys.exit(run_checker(sys.argv[1:]))

"""The checker's own command line."""

import sys
import traceback

from exactid.kernel.check import check, full_statement
from exactid.kernel.limit import within_limit
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected, Undecided


def run_checker(arguments: list[str]) -> int:
    """The exit status is 0 if accepted, 1 if rejected, 2 if unreadable, 3 if undecided, 70 on a crash."""
    paths = [argument for argument in arguments if argument != "--patient"]
    if len(paths) != 1 or paths[0] in ("-h", "--help"):
        print("usage: python -I -S checker.py [--patient] CERTIFICATE", file=sys.stderr)
        return 2
    try:
        with open(paths[0], "rb") as file:
            certificate = parse_json(contents := file.read())
    except (OSError, Rejected) as error:
        print(f"cannot read {paths[0]}: {error}", file=sys.stderr)
        return 2

    def accepted() -> str:
        return "accepted\n" + full_statement(certificate, check(certificate))

    try:
        status, text = 0, accepted() if "--patient" in arguments else within_limit(accepted, len(contents))
    except Rejected as error:
        status, text = 1, f"rejected: {error}"
    except Undecided as error:
        status, text = 3, f"undecided: {error}"
    except Exception:
        traceback.print_exc()
        return 70
    print(text.encode("ascii", "backslashreplace").decode())
    return status

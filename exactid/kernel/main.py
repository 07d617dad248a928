"""The checker's own command line."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from exactid.kernel.check import check, full_statement
from exactid.kernel.limit import AT_THE_LIMIT, within_limit
from exactid.kernel.reading import parse_json
from exactid.kernel.theorem import Rejected, Undecided


def outcome(prove: Callable[[], str]) -> tuple[int, str]:
    """An exit status, with the statement or the reason."""
    try:
        return 0, prove()
    except Rejected as error:
        return 1, str(error)
    except (Undecided, MemoryError) as error:
        return 3, str(error) or AT_THE_LIMIT
    except Exception:
        return 70, traceback.format_exc()


def run_checker(arguments: list[str]) -> int:
    """The exit status is 0 if accepted, 1 if rejected, 2 if unreadable, 3 if undecided, 70 on a crash."""
    patient, paths = "--patient" in arguments, [word for word in arguments if word != "--patient"]
    if len(paths) != 1 or paths[0] in ("-h", "--help"):
        print("usage: python -I -S checker.py [--patient] CERTIFICATE", file=sys.stderr)
        return 2
    try:
        with open(paths[0], "rb") as file:
            certificate = parse_json(contents := file.read())
    except (OSError, Rejected) as error:
        print(f"cannot read {paths[0]}: {error}", file=sys.stderr)
        return 2
    job = partial(outcome, lambda: full_statement(certificate, check(certificate)))
    status, text = job() if patient else within_limit(job, len(contents)) or (3, AT_THE_LIMIT)
    text = {0: "accepted\n", 1: "rejected: ", 3: "undecided: ", 70: ""}[status] + text
    with suppress(OSError):  # A closed pipe must not look like a rejection.
        print(text.encode("ascii", "backslashreplace").decode(), file=sys.stderr if status > 3 else None)
    return status

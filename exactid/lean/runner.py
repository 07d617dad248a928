"""Run the `lean` on the path, and read its verdict."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from typing import Any, Literal

from exactid.fields.errors import InputError

STANDARD_AXIOMS = ("propext", "Classical.choice", "Quot.sound")
# Each use of native_decide adds an axiom of its own.
NATIVE_AXIOM = re.compile(r"[\w.]+\._native\.native_decide\.ax[\d_]*")
AXIOMS = re.compile(
    r"'(?:\w+\.)?main' (?:depends on axioms: \[(.*)\]|does not depend on any axioms)", re.DOTALL
)
EXHAUSTED = re.compile(r"excessive memory|out of memory|deep recursion|maximum recursion depth|timeout")
SECONDS = 600.0
MEGABYTES = 8192
STACK_KILOBYTES = 1 << 20
MISSING = (
    "there is no `lean` on the path; install Lean 4.33 with "
    "`micromamba create -n lean -c conda-forge lean4=4.33`, or with elan from https://lean-lang.org/install"
)


@dataclass(frozen=True)
class Report:
    """A no means that Lean refused the proof, and says nothing about the claim."""

    verdict: Literal["yes", "no", "undecided"]
    reason: str
    """A sentence for the user, whatever the verdict."""
    axioms: tuple[str, ...] = ()


def run(
    text: str, native: bool = False, seconds: float | None = SECONDS, megabytes: int = MEGABYTES
) -> Report:
    """Whether the file proves `main` from the standard axioms, and those of `native_decide` if `native`."""
    try:
        finished = call_lean(text, seconds, megabytes)
    except subprocess.TimeoutExpired:
        return Report("undecided", f"Lean did not finish in {seconds:g} seconds")
    report = judge(messages(finished.stdout), native)
    if finished.returncode == 0 or (finished.returncode == 1 and '"severity":"error"' in finished.stdout):
        return report
    cause = finished.stderr.strip().partition("\n")[0] or f"status {finished.returncode}"
    return Report("undecided", f"Lean stopped before it reached a verdict: {cause}")


def call_lean(text: str, seconds: float | None, megabytes: int) -> subprocess.CompletedProcess[str]:
    lean = shutil.which("lean")
    if lean is None:
        raise InputError(MISSING)
    command = [lean, "--json", "--stdin", f"--memory={megabytes}", f"--tstack={STACK_KILOBYTES}"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=seconds)


def messages(output: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in output.split("\n") if line.startswith("{") and line.endswith("}")]


def headline(message: str) -> str:
    return (
        "a check of the witness is false" if "checkIsFalse" in message else message.partition("\n")[0][:200]
    )


def judge(said: list[dict[str, Any]], native: bool = False) -> Report:
    """The verdict in Lean's messages."""
    errors = [
        (message["pos"]["line"], headline(message["data"]))
        for message in said
        if message["severity"] == "error" or message.get("kind") == "hasSorry"
    ]
    if errors:
        line, cause = errors[0]
        if EXHAUSTED.search(cause):
            return Report("undecided", f"Lean reached a limit at line {line}: {cause}")
        return Report("no", f"Lean refused line {line}: {cause}")
    listing = AXIOMS.fullmatch(said[-1]["data"].strip()) if said else None
    if listing is None:
        return Report("no", "Lean did not list the axioms of main")
    axioms = tuple((listing[1] or "").replace(",", " ").split())
    standard = [axiom for axiom in axioms if axiom in STANDARD_AXIOMS]
    others = [axiom for axiom in axioms if axiom not in STANDARD_AXIOMS]
    for axiom in others:
        if not (native and NATIVE_AXIOM.fullmatch(axiom)):
            return Report("no", f"the proof rests on the axiom {axiom}", axioms)
    basis = f"the axioms {', '.join(standard)}" if standard else "no axioms"
    compiler = ", and trusted its compiler for native_decide" if others else ""
    return Report("yes", f"Lean proved the statement from {basis}{compiler}", axioms)

"""Real Lean for the tests. Most of a run goes into the library, so several theorems share one."""

import os
import shutil

import pytest

from exactid.lean import assembly, runner


def require_lean():
    if shutil.which("lean") is None:
        if os.environ.get("EXACTID_REQUIRE_LEAN"):
            pytest.fail("EXACTID_REQUIRE_LEAN is set, and there is no lean on the path")
        pytest.skip("there is no lean on the path")


def run_sections(parts, sections):
    """Lean's messages about each of the named pieces of source, which follow those parts of the library."""
    require_lean()
    parts = assembly.with_imports(parts)
    text = f"{assembly.preamble(parts)}\n{assembly.library(parts)}\n"
    shared, lines = text.count("\n"), {}
    for place, (name, section) in enumerate(sections.items()):
        first = text.count("\n") + 1
        text += f"namespace Case{place}\n{section}\nend Case{place}\n"
        lines[name] = range(first, text.count("\n") + 1)
    finished = runner.call_lean(text, runner.SECONDS, runner.MEGABYTES)
    said = runner.messages(finished.stdout)
    assert finished.returncode in (0, 1), finished.stderr
    complaints = [message for message in said if message["pos"]["line"] <= shared]
    assert not complaints, complaints[0]
    return {name: [message for message in said if message["pos"]["line"] in lines[name]] for name in sections}


def section(theorem):
    return f"{assembly.claim(theorem)}\n{assembly.argument(theorem)}"


def parts_of(theorems):
    return [part for theorem in theorems for part in (*theorem.definitions, *theorem.lemmas)]


def check_together(theorems):
    """A report for each of the named theorems."""
    said = run_sections(parts_of(theorems.values()), {name: section(t) for name, t in theorems.items()})
    return {name: runner.judge(said[name], theorem.native) for name, theorem in theorems.items()}

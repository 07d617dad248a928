"""One Lean file from a theorem and the parts of the library that it uses.

A part is named as Lean imports it: `Proofs.Sign` is `library/Proofs/Sign.lean`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from exactid.lean.text import comment

IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)
OWN_IMPORT = re.compile(r"^import ((?:Definitions|Proofs)\.\S+)\n", re.MULTILINE)
OPENED = re.compile(r"^open Lean.Grind( Std)?\n", re.MULTILINE)
LOCAL = re.compile(r"^(variable|open|include|set_option|local|attribute)\b", re.MULTILINE)
OPTIONS = """\
set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option linter.unusedSectionVars false
set_option maxRecDepth 1000000
set_option maxHeartbeats 0
open Lean.Grind Std
-- An exponent is a natural number. Left to find that out, Lean takes minutes over a large model.
local macro_rules | `($x ^ $n:num) => `(rightact% HPow.hPow $x (OfNat.ofNat (nat_lit $n) : Nat))"""
COMPUTE = """\
theorem failedCheck {{p : Prop}} (_ : ¬p) (impossible : p) : p := impossible

/-- Prove by evaluation. Lean takes minutes to word a failure, so a false check is left as a goal. -/
local macro "compute" : tactic =>
  `(tactic| first | {decide} | (refine failedCheck ?_ ?checkIsFalse; {decide}))"""
NATIVE = (
    "This proof uses native_decide, so it also trusts Lean's compiler, and its list of axioms shows that."
)


@dataclass(frozen=True)
class Theorem:
    """What an exporter makes of a certificate. All but `summary` and the names of parts is Lean source."""

    summary: str
    """The claim in a sentence or two."""
    definitions: Sequence[str]
    """The parts that the models and the statement mention."""
    models: str
    statement: str
    """A proposition."""
    lemmas: Sequence[str]
    """The parts that the proof uses."""
    witness: str
    """Definitions and lemmas about this certificate. The tactic `compute` proves what evaluation shows."""
    proof: str
    """A term or a `by` block, of the statement's type."""
    native: bool = False
    caveat: str = ""
    """What the certificate claims and the theorem does not."""


@cache
def source(part: str) -> str:
    path = files("exactid.lean").joinpath("library", part.replace(".", "/") + ".lean")
    return path.read_text(encoding="utf-8")


def with_imports(parts: Iterable[str]) -> list[str]:
    """The parts and all that they import, each after its imports."""
    found: dict[str, None] = {}
    for part in parts:
        found |= dict.fromkeys([*with_imports(OWN_IMPORT.findall(source(part))), part])
    return list(found)


def preamble(parts: Sequence[str]) -> str:
    """The imports of Lean's own modules, which must come first, and the options."""
    modules = {module for part in parts for module in IMPORT.findall(source(part))} - set(parts)
    return "".join(f"import {module}\n" for module in sorted(modules)) + OPTIONS


def library(parts: Iterable[str]) -> str:
    return "\n\n".join(map(enclosed, parts))


def enclosed(part: str) -> str:
    """Without what the preamble has done, and in a section if it declares anything for itself alone."""
    text = OPENED.sub("", IMPORT.sub("", source(part))).strip()
    return f"section\n{text}\nend" if LOCAL.search(text) else text


def claim(theorem: Theorem) -> str:
    """The models and the statement."""
    return (
        f"/-! # The models -/\n\n{theorem.models}\n\n"
        f"/-! # The statement -/\n\n{comment(theorem.summary)}\n"
        f"def Statement : Prop :=\n  {theorem.statement}"
    )


def argument(theorem: Theorem) -> str:
    """The witness and the theorem."""
    compute = COMPUTE.format(decide="native_decide" if theorem.native else "decide +kernel")
    return (
        f"/-! ## The witness -/\n\n{compute}\n\n{theorem.witness}\n\n"
        f"theorem main : Statement := {theorem.proof}\n\n#print axioms main"
    )


def assemble(theorem: Theorem) -> str:
    definitions = with_imports(theorem.definitions)
    lemmas = [part for part in with_imports(theorem.lemmas) if part not in definitions]
    guide = "Check this file with `lean FILE`. Read it down to the heading The proof; Lean checks the rest."
    notes = [f"{theorem.summary} {theorem.caveat}", guide, *([NATIVE] if theorem.native else [])]
    pieces = [
        "\n".join(map(comment, notes)),
        preamble([*definitions, *lemmas]),
        "/-! # The definitions -/",
        library(definitions),
        claim(theorem),
        "/-! # The proof -/",
        library(lemmas),
        argument(theorem),
    ]
    return "\n\n".join(pieces) + "\n"

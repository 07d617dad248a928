"""Mutation testing of the kernel: `python -m tests.mutation [PATTERN] [pytest arguments]`.

A mutant is one small change to one function. Each is made in the memory of a forked process, which runs
the tests that reach the changed statement until one fails, crashes or hangs. No file is touched.

The run prints each mutant that survives and is not explained in mutation_survivors.txt, and each entry
there that no longer names a mutant. Give a survivor a test, or list it under the reason that it is harmless.
PATTERN is a regular expression that selects mutants by name, such as `^subspace`, or `@FILE` for
the names in a file, such as the output of an earlier run. A whole run takes minutes, and needs `fork`.
Constants outside functions and the text of messages are not mutated. What a test file builds as it is
imported is built before the mutation, so a test of a constructor must call it itself.
"""

import ast
import gc
import inspect
import mmap
import os
import re
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from importlib import import_module
from itertools import accumulate, takewhile
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol
from hypothesis import Phase, settings

TESTS = Path(__file__).resolve().parent
KERNEL = TESTS.parent / "exactid" / "kernel"
# The views are the library's, and the limit never decides.
MODULES = {
    path.stem: path for path in sorted(KERNEL.rglob("[!_]*.py")) if path.stem not in ("views", "limit")
}
# The tests that are meant to guard the kernel. Others may be named on the command line, and take longer.
GUARDS = [
    "kernel",
    "soundness/test_forged.py",
    "soundness/test_overstated.py",
    *(f"processes/test_{name}.py" for name in ("distance", "generic", "markov_order", "smallest_hmm")),
]
SECONDS = 2  # of tests, after which a mutant counts as a survivor
MEMORY = 4 << 30
CONTEXT = 24  # characters on each side of a change, in a mutant's name

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.Mult], ast.Pow: [ast.Mult],
    ast.FloorDiv: [ast.Mult], ast.Mod: [ast.FloorDiv], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd],
    ast.LShift: [ast.RShift], ast.RShift: [ast.LShift], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.GtE], ast.LtE: [ast.Lt, ast.Gt], ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt], ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}  # fmt: skip
PAIRS = {"all": "any", "min": "max", "ceil": "floor", "first": "second", "low": "high", "lower": "upper"}
OPPOSITES = PAIRS | {other: name for name, other in PAIRS.items()}
DROPPED_CALLS = {"abs", "absolute", "without_zeros", "sorted", "conjugate", "transposed", "reduced"}
FIRST_SIZE_ARGUMENT = {"read_matrix": 3, "read_list": 2, "read_indices": 3}


def expression(text):
    return ast.parse(text, mode="eval").body


def replacements(node, field):
    """What may stand in the place of a node."""
    if field == "test":
        yield from (ast.Constant(True), ast.Constant(False))
    if field == "iter":
        yield expression(f"list({ast.unparse(node)})[:1]")
    match node:
        case ast.Call(ast.Attribute(inner, "is_nonzero"), []):
            yield expression(f"not ({ast.unparse(inner)}).is_zero()")
        case ast.Raise() | ast.Expr(ast.Call()) | ast.AugAssign() | ast.Continue() | ast.Break():
            yield ast.Pass()
        case ast.BoolOp(op, values):
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.Compare(left, [first, second], [middle, right]):
            yield from (ast.Compare(left, [first], [middle]), ast.Compare(middle, [second], [right]))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)) if field != "test":
            yield ast.Constant(not value)
        case ast.Constant(int(value)) if field != "test":
            yield from map(ast.Constant, [0, 2] if value == 1 else [value + 1])
        case ast.Name(name, ast.Load()) if name in OPPOSITES:
            yield ast.Name(OPPOSITES[name], ast.Load())
        case ast.Call(ast.Name(name), [inner]) | ast.Call(ast.Attribute(inner, name), []) if (
            name in DROPPED_CALLS
        ):
            yield inner
        case ast.Call(ast.Name(name) as reader, arguments, keywords) if name in FIRST_SIZE_ARGUMENT:
            for i in range(FIRST_SIZE_ARGUMENT[name], len(arguments)):
                yield ast.Call(reader, [*arguments[:i], ast.Constant(None), *arguments[i + 1 :]], keywords)
        case _:
            yield from (other() for other in OPERATORS.get(type(node), ()))


def changes(node, statement):
    """Make each change in place, yield the statement that holds it, and undo it. Messages are left alone."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list", "exc"):
            continue
        holder, keys = (value, range(len(value))) if isinstance(value, list) else (vars(node), [field])
        if field == "args" and isinstance(node, ast.Call) and ast.unparse(node.func) == "require":
            keys = [0]
        for key in keys:
            child = holder[key]
            # The `strict` of a zip only guards against the kernel's own mistakes.
            if not isinstance(child, ast.AST) or (isinstance(child, ast.keyword) and child.arg == "strict"):
                continue
            around = child if isinstance(child, ast.stmt) else statement
            for holder[key] in replacements(child, field):
                yield around
            holder[key] = child
            yield from changes(child, around)


def shared(first, second):
    """The length of a common beginning."""
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def describe(before, after):
    """The first line that differs, cut down to the change and its surroundings."""
    old, new = next((a.strip(), b.strip()) for a, b in zip(before, after, strict=False) if a != b)
    if new == "pass":
        return f"delete {old[: 4 * CONTEXT]}".rstrip()
    start = shared(old, new)
    end = shared(old[start:][::-1], new[start:][::-1])
    removed, added = (line[start : len(line) - end][: 2 * CONTEXT] for line in (old, new))
    return f"{old[:start][-CONTEXT:]}«{removed}»→«{added}»{old[len(old) - end :][:CONTEXT]}".strip()


def mutants():
    """The name, place (module, class, function), lines and source of each mutant."""
    seen = Counter()
    for path in MODULES.values():
        for top in ast.parse(path.read_text(encoding="utf-8")).body:
            owner, members = ([top.name], top.body) if isinstance(top, ast.ClassDef) else ([], [top])
            for function in (member for member in members if isinstance(member, ast.FunctionDef)):
                function.decorator_list = []
                place, original = (path.stem, *owner, function.name), ast.unparse(function)
                for statement in changes(function, function):
                    if (source := ast.unparse(function)) != original:
                        name = f"{'.'.join(place)}: {describe(original.splitlines(), source.splitlines())}"
                        seen[name] += 1
                        lines = range(statement.lineno, statement.end_lineno + 1)
                        yield name + f" #{seen[name]}" * (seen[name] > 1), place, lines, source


def install(place, source):
    """Change the function object itself, so that every module that imported it sees the mutant."""
    module = target = import_module(
        ".".join(MODULES[place[0]].relative_to(TESTS.parent).with_suffix("").parts)
    )
    for name in place[1:]:
        target = vars(target)[name]
    target = inspect.unwrap(getattr(target, "fget", None) or getattr(target, "func", target))
    scope = dict(vars(module))
    # Inside a class, and still naming `super` if the original does, so that both have the same closure.
    source += "\n    super" * bool(target.__closure__)
    exec("from __future__ import annotations\nclass Mutant:\n " + source.replace("\n", "\n "), scope)
    mutant = vars(scope["Mutant"])[place[-1]]
    target.__code__, target.__defaults__ = mutant.__code__, mutant.__defaults__


def explained():
    lines = (TESTS / "mutation_survivors.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line and not line.startswith("#")}


def selection(pattern):
    if pattern.startswith("@"):
        return set(Path(pattern[1:]).read_text(encoding="utf-8").splitlines()).__contains__
    return re.compile(pattern).search


class Mutation:
    """A pytest plugin that takes the place of the loop over the tests."""

    def __init__(self, pattern):
        self.selects, self.forked = selection(pattern), False
        self.reached, self.seconds = defaultdict(set), {}
        self.kills = defaultdict(Counter)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self):
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if self.forked and call.excinfo:
            os._exit(1)

    def record(self, item):
        """Note the lines that a test reaches. It must pass twice, or a failure would say nothing."""
        lines, prefix = set(), str(KERNEL)

        def trace(frame, event, argument):
            if frame.f_code.co_filename.startswith(prefix):
                lines.add((frame.f_code.co_filename, frame.f_lineno))
                return trace

        sys.settrace(trace)
        reports = runtestprotocol(item, log=False)
        sys.settrace(None)
        start = time.process_time()
        if lines and all(report.passed for report in reports + runtestprotocol(item, log=False)):
            self.seconds[item] = time.process_time() - start
            for path, line in lines:
                self.reached[Path(path).stem, line].add(item)
        elif lines:
            print(f"left out, since it does not pass: {item.nodeid}")

    def candidates(self, place, lines):
        """First the tests that killed other mutants of this function, then the quickest."""
        items = set().union(*(self.reached[place[0], line] for line in lines))
        ranked = sorted(items, key=lambda item: (-self.kills[place][item], self.seconds[item]))
        spent = accumulate((self.seconds[item] for item in ranked), initial=0)
        return [item for item, seconds in zip(ranked, spent, strict=False) if seconds < SECONDS]

    def survives(self, place, lines, source):
        items, running = self.candidates(place, lines), memoryview(mmap.mmap(-1, 8)).cast("q")
        running[0] = -1
        if not (child := os.fork()):
            try:
                self.forked = True
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
                install(place, source)
                for running[0], item in enumerate(items):
                    signal.setitimer(signal.ITIMER_PROF, 0.5 + 5 * self.seconds[item])
                    runtestprotocol(item, log=False)
                os._exit(0)
            finally:
                os._exit(1)
        if killed := os.waitpid(child, 0)[1]:
            if running[0] < 0:
                raise RuntimeError(f"a mutant of {place} could not be made")
            self.kills[place][items[running[0]]] += 1
        return not killed

    def pytest_runtestloop(self, session):
        chosen = [mutant for mutant in mutants() if self.selects(mutant[0])]
        known, counts = {name for name in explained() if self.selects(name)}, Counter()
        for item in session.items:
            self.record(item)
        gc.freeze()
        for name, *mutant in chosen:
            outcome = "explained" if name in known else "SURVIVED" if self.survives(*mutant) else "killed"
            counts[outcome] += 1
            if outcome == "SURVIVED":
                print(name, flush=True)
        stale = known - {name for name, *_ in chosen}
        print(*(f"listed, but no longer a mutant: {name}\n" for name in sorted(stale)), dict(counts), sep="")
        session.testsfailed = counts["SURVIVED"] + len(stale)
        return True


if __name__ == "__main__":
    pattern, *arguments = sys.argv[1:] or [""]
    arguments = arguments or [str(path) for name in GUARDS for path in sorted(TESTS.glob(name))]
    quiet = ["-qq", "-W", "ignore::pytest.PytestAssertRewriteWarning"]
    sys.exit(pytest.main([*quiet, *arguments], plugins=[Mutation(pattern)]))

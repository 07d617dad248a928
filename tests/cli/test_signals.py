"""Ctrl-C, and standard output that cannot be written."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs POSIX")

# Minutes of work in one call to FLINT.
LONG_CALL = """
import random
from exactid.fields.field import RATIONALS
from exactid.fields.linear import determinant
from exactid.kernel.views import from_integers

def long_call(*_):
    rows = [[random.getrandbits(40000) for _ in range(100)] for _ in range(100)]
    matrix = from_integers(RATIONALS.ring, 100, rows)
    print("started", flush=True)
    determinant(RATIONALS, matrix)
"""
IN_COMMAND = """
import exactid.cli, exactid.cli.checker
exactid.cli.checker.checker_source = long_call
exactid.cli.main()
"""
IN_LIBRARY = """
try:
    long_call()
except KeyboardInterrupt:
    raise SystemExit(5)
"""


@pytest.mark.parametrize(("program", "status"), [(IN_COMMAND, -signal.SIGINT), (IN_LIBRARY, 5)])
def test_ctrl_c_stops_a_long_elimination(program, status):
    program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + LONG_CALL + program
    with subprocess.Popen([sys.executable, "-c", program, "checker"], stdout=subprocess.PIPE) as job:
        try:
            job.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                job.wait(0.5)
            job.send_signal(signal.SIGINT)
            job.communicate(timeout=10)  # A child that was left behind would hold the pipe open.
            assert job.returncode == status
        finally:
            job.kill()


def run(argument, output):
    done = subprocess.run([sys.executable, "-m", "exactid", argument], stdout=output, stderr=subprocess.PIPE)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize("argument", ["checker", "--version"])
def test_a_closed_pipe_is_quiet(argument):
    source, sink = os.pipe()
    os.close(source)
    with open(sink, "wb") as output:
        assert run(argument, output) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("argument", ["checker", "--version"])
def test_a_full_disk_gets_a_plain_message(argument):
    with open("/dev/full", "wb") as output:
        status, message = run(argument, output)
    assert (status, message) == (2, "exactid: cannot write to standard output: No space left on device\n")

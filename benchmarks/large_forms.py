"""Minimal forms and stationary laws of large sparse models, and the check of their certificates."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import exactid as ex
from benchmarks.cliffs import fit
from benchmarks.harness import expect, in_products
from benchmarks.realisation import markov_of_order
from benchmarks.walks import torus
from exactid.results.export import export_checker


def hypercube(dimension):
    return [(v, v | 1 << bit) for v in range(2**dimension) for bit in range(dimension) if not v >> bit & 1]


def on_walk(question, edges, coin):
    return lambda: question(ex.QuantumWalk.coined(edges, coin))


def exported_checker(folder):
    checker, certificate = Path(folder, "checker.py"), Path(folder, "certificate.json")
    export_checker(checker)
    ex.minimize(ex.HMM(*markov_of_order(5, 4))).certificate.save(certificate)
    command = [sys.executable, "-I", "-S", checker, certificate]
    return lambda: expect(subprocess.run(command, capture_output=True).returncode == 0)


def shown(search):
    return [repr(search), str(search.explain()), search.to_latex()]


def cases():
    small, large = fit(20, 2), ex.HMM(*fit(50, 4))
    yield in_products(
        "basis_search of a 20-state fit, with repr, explain and to_latex",
        lambda: shown(ex.basis_search(ex.HMM(*small))),
        2,
    )
    yield in_products("hide, 50-state fit", lambda: large.hide([0]))
    yield in_products("markov_order, 50-state fit", lambda: ex.markov_order(large))
    yield in_products("hankel, 50-state fit", lambda: ex.hankel(large))
    yield in_products("stationary and reversed, 50-state fit", lambda: ex.stationary(large).reversed())
    for case, job in {
        "minimize, Grover walk on the 7-cube": on_walk(ex.minimize, hypercube(7), "grover"),
        "minimize, Grover walk on the 20 × 20 torus": on_walk(ex.minimize, torus(20), "grover"),
        "stationary, Fourier walk on the 5-cube": on_walk(ex.stationary, hypercube(5), "fourier"),
        "stationary, Grover walk on the 6-cube": on_walk(ex.stationary, hypercube(6), "grover"),
    }.items():
        yield in_products(case, job, 8)
    chain = markov_of_order(11, 2)
    yield in_products("stationary, chain of order 11", lambda: ex.stationary(ex.HMM(*chain)), 20)
    yield in_products("minimize, chain of order 11", lambda: ex.minimize(ex.HMM(*chain)), 20)
    with TemporaryDirectory() as folder:
        yield in_products("The exported checker, minimal form of 1,024 states", exported_checker(folder), 40)

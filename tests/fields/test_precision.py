import ast
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from flint import ctx

import exactid as ex


def test_threads_neither_disturb_one_another_nor_change_the_precision():
    def solve(seed):
        rows = np.random.default_rng(seed).integers(-9, 10, (30, 7))
        matrix = (rows.T @ rows).tolist()
        matrix[0][0] = f"{matrix[0][0]} + sqrt({2 + seed % 2})"
        return ex.cmtfa(matrix, digits=20 + 10 * seed).certificate.to_json()

    before, interval = ctx.prec, sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(solve, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert ctx.prec == before
    assert together == list(map(solve, range(4)))


def test_the_precision_is_set_in_one_place_and_no_generator_keeps_it():
    for path in Path(ex.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert path.name == "precision.py" or not ("ctx.workprec" in text or "ctx.prec =" in text), path
        for node in ast.walk(ast.parse(text)) if "working_precision(" in text else ():
            if isinstance(node, ast.With) and "working_precision" in ast.unparse(node.items[0]):
                assert not any(isinstance(x, ast.Yield | ast.YieldFrom) for x in ast.walk(node)), path

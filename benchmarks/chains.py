"""Reading files: chains in each format, tables, and the matching of two fitted models."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import exactid as ex
from benchmarks.harness import expect, in_products
from exactid.search.structure.matching import nearest_relabelling

LAWS = [["1"], ["0.8", "0.2"], ["0.833", "0.167"], ["0.5", "0.3", "0.2"]]
LABELS = ["", "", "busy", "busy late"]


def random_chain(size, seed=0):
    """For each state, its labels and its (target, probability) pairs."""
    draw = random.Random(seed)
    laws = draw.choices(LAWS, k=size)
    return [(draw.choice(LABELS), list(zip(draw.sample(range(size), 3), law, strict=False))) for law in laws]


def write_tra(path, chain):
    moves = [f"{i} {j} {p}\n" for i, (_, row) in enumerate(chain) for j, p in row]
    labels = [f"{i} {held}\n" for i, (held, _) in enumerate(chain) if held]
    path.write_text("dtmc\n" + "".join(moves))
    path.with_suffix(".lab").write_text("#DECLARATION\ninit busy late\n#END\n0 init\n" + "".join(labels))


def write_drn(path, chain):
    lines = ["@type: DTMC", "@parameters", "", "@nr_states", str(len(chain)), "@model"]
    for i, (held, row) in enumerate(chain):
        lines += [f"state {i} {held} {'init' * (i == 0)}", "\taction 0", *(f"\t\t{j} : {p}" for j, p in row)]
    path.write_text("\n".join(lines))


def reading(case, path, holds):
    expect(holds(ex.load(path)))
    return in_products(f"load {case}", lambda: ex.load(path))


def cases():
    draw = np.random.default_rng(0)
    with TemporaryDirectory() as name:
        folder = Path(name)
        for size in (10_000, 100_000):
            for suffix, write in ((".tra", write_tra), (".drn", write_drn)):
                write(path := folder / f"chain{suffix}", random_chain(size))
                yield reading(f"a chain of {size:,} states, {suffix}", path, lambda m: len(m.alphabet) == 3)
        path = folder / "table.csv"
        np.savetxt(path, np.cov(draw.normal(size=(400, 800))), fmt="%.6f", delimiter=",")
        yield reading("a 400 × 400 covariance matrix, CSV", path, lambda m: m.size == 400)
        np.savetxt(path, draw.integers(1, 6, size=(20_000, 50)), fmt="%d", delimiter=",")
        yield reading("the scores of 20,000 cases on 50 items, CSV", path, lambda m: m.size == 50)
    yield matching(draw, 200)


def matching(draw, size):
    start, move, emit = (draw.dirichlet([1] * n, rows) for n, rows in ((size, 1), (size, size), (4, size)))
    order = draw.permutation(size)
    models = ex.HMM(start[0, order], move[order][:, order], emit[order]), ex.HMM(start[0], move, emit)
    field = models[0].field
    first, second = (model.process(field) for model in models)
    expect(nearest_relabelling(first, second, field) == order.tolist())
    return in_products(
        f"nearest relabelling, {size} states", lambda: nearest_relabelling(first, second, field)
    )

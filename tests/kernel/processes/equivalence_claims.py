"""Certificates about equivalence, built without the search."""

from tests.forgery import automaton, certificate, hmm, matrix

HALF = ["1/2", "1/2"]
COIN = hmm([1], [[1]], [HALF])


def subspace(basis, dual, graded=False, **more):
    return {"basis": matrix(basis), "dual": matrix(dual), "graded": graded, **more}


def constant(size, graded=False, **more):
    return subspace([[1]] * size, [[1] + [0] * (size - 1)], graded, **more)


def scalar(initial, step=1):
    return automaton([initial], {"a": [[step]]}, [1])


def different(models, word, shortest=False, witness=None, field=None, **more):
    return certificate("different", models, witness, field, word=list(word), shortest=shortest, **more)


def errors(initial=0, move=0, final=0, **more):
    return {"initial": matrix([[initial]]), "moves": [matrix([[move]])], "final": matrix([[final]]), **more}

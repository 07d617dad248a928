"""Models of densities and their errors, as claims spell them."""

from tests.forgery import matrix

NO_ERRORS = {key: matrix([[0]]) for key in ("startprob", "transmat", "weights")}


def gaussian(means, covars, start=(1,), move=((1,),), **more):
    parts = {"startprob": [start], "transmat": move, "means": means, "covars": covars, **more}
    return {"type": "gaussian-hmm", **{key: matrix(rows) for key, rows in parts.items()}}


def poisson(rates, start=(1,), move=((1,),)):
    return {
        "type": "poisson-hmm",
        "startprob": matrix([start]),
        "transmat": matrix(move),
        "lambdas": matrix(rates),
    }


def errors(means, covars):
    return {**NO_ERRORS, "means": matrix(means), "covars": matrix(covars)}

"""The smallest certificate."""

from tests.forgery import automaton, certificate

ONE = automaton([1], {"a": [[1]]}, [1])
VALID = certificate("relabelled", [ONE, ONE], [0])

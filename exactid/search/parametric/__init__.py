"""Searches among the values of parameters."""

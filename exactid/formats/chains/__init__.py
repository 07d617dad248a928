"""Markov chains as PRISM and Storm export them."""

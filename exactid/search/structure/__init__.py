"""Searches on the graph of a model: its supports, its lumping and its relabellings."""

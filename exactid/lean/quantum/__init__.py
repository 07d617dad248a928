"""Quantum walks and Kraus models for Lean. `coordinates.py` computes, and `models.py` writes."""

"""Certificates as theorems of Lean 4.

`library/` holds the Lean source, `export.py` chooses an exporter for a certificate, `assembly.py` writes its
theorem as one file, and `runner.py` asks Lean. None of the Python here is trusted: a reader checks the top of
the file, and Lean checks the rest.
"""

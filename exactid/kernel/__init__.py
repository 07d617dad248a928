"""The trusted checker: read a certificate, say what its models mean, accept or reject.

This folder holds the arithmetic and the reading; `processes` and `factor` hold the meanings and the rules.
Only the standard library is imported. The modules are also joined into one file for export, so they import
one another only as `from module import name`, and no top-level name occurs twice.
"""

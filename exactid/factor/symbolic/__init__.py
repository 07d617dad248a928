"""The questions about a star whose loadings depend on parameters."""

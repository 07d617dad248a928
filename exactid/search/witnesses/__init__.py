"""The search behind each question about processes, built on the other groups."""

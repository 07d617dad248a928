"""Stars and trees: their optimum by formula, the proof of the theorem, and proofs of inequalities."""

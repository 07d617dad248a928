"""Item scores: which columns and cases count, and their exact sample covariance."""

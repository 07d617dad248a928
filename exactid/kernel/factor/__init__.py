"""What each model of a covariance matrix means, and the rules about its minimum trace."""

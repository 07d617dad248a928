"""What each model of a process means, and the rules about processes."""

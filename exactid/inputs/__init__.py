"""From what users have to exact matrices: containers, labels, text and floats."""

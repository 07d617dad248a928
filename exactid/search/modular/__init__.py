"""Linear algebra modulo primes, and the way back to exact numbers."""

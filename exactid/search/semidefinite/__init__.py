"""The untrusted search for minimum trace factor analysis of any covariance matrix.

`definite` tells whether the matrix is semidefinite, and `reduction` removes the variables that have no
choice. `solver` approaches the optimum of the rest with `power`, `interior` and `newton`. From such a point,
`recovery` guesses the exact optimum (with `recognition` and `dual`), and `enclosure` rounds a witness for
bounds. `answers` runs them in turn. `nearby` deals with matrices that rounding may have made indefinite.
`elimination` first removes the variables of a near dependence, and `axes` gives the loadings of a result.
"""

from exactid.fields.cancelling import cancelled
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring


def test_long_rows_lose_their_common_factor():
    long = 7**3000
    found = cancelled(Matrix(Ring(), 2, [{0: -6 * long, 1: 4 * long}, {}, {1: 3}], [10 * long, long, long]))
    assert (found.rows, found.denominators) == ([{0: -3, 1: 2}, {}, {1: 3}], [5, 1, long])

"""Text in the encodings that spreadsheets write, and files that are not text."""

import gzip
import io
import pickle

import numpy as np
import pytest
import scipy.io

import exactid as ex
from tests.formats.tables.samples import RATINGS, entries, lines, sample_covariance


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("names", [("Größe", "Qualité", "Año"), ("é", "b", "c"), ("a–b", "“c”", "†€")])
def test_names_survive_each_encoding(tmp_path, encoding, names):
    (tmp_path / "a.csv").write_bytes(lines([names, *RATINGS], ";").encode(encoding))
    model = ex.load(tmp_path / "a.csv")
    assert (entries(model), model.variables) == (sample_covariance(RATINGS), names)


def test_a_model_file_in_utf16(tmp_path):
    (tmp_path / "a.json").write_bytes('{"type": "covariance", "matrix": [[2]]}'.encode("utf-16"))
    assert ex.load(tmp_path / "a.json") == ex.Covariance([[2]])


@pytest.mark.parametrize(
    "options", [{}, {"delimiter": ","}, {"header": "two words"}, {"header": "4 4\n1 2 3 4"}]
)
def test_savetxt_reads_as_the_array_does(tmp_path, options):
    matrix = np.array([[4, 2, 1, 0], [2, 5, 1, 1], [1, 1, 3, -1], [0, 1, -1, 6]]) / 8
    np.savetxt(tmp_path / "a.txt", matrix, footer="1 2 3 4", **options)
    assert ex.load(tmp_path / "a.txt").matrix == ex.Covariance(matrix).matrix


def saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "what"),
    [
        ("a.npy", saved(lambda file: np.save(file, np.eye(2))), "NumPy"),
        ("a.csv", saved(lambda file: np.save(file, np.eye(2))), "NumPy"),
        ("a.xlsx", saved(lambda file: np.savez(file, a=np.eye(2))), "NumPy"),
        ("a.txt", saved(lambda file: scipy.io.mmwrite(file, np.eye(3))), "Matrix Market"),
        ("a.dat", saved(lambda file: scipy.io.savemat(file, {"a": np.eye(2)})), "MATLAB"),
        ("a.json", pickle.dumps([1]), "pickle"),
        ("a.csv.gz", gzip.compress(b"1,0\n0,1\n"), "compressed"),
        ("a.csv", b"$FL2@(#) IBM SPSS STATISTICS\0\0", "SPSS"),
        ("a.mpl", b"A := Matrix([[1, 0], [0, 1]]);", ".mpl"),
        ("a.hmm", b"2 2\n0.5 0.5\n", ".hmm"),
        ("a.csv", np.eye(3).tobytes(), "not text"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_other_formats_are_named(tmp_path, name, data, what):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ex.InputError, match=f": this is .*{what}.*does not read"):
        ex.load(tmp_path / name)

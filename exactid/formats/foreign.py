"""Formats that the library does not read, told by their first bytes or by the file's name."""

import re

from exactid.fields.advice import advice
from exactid.fields.errors import InputError

AS_TABLE = "save the table as .csv or .xlsx"
FROM_PYTHON = "open it with {}, and {{then}}"
AS_MODEL = "write the model's matrices in a JSON model file, or export a chain as .tra with .lab, or .drn"
UNPACK = "unpack it first"

# What it is, how it begins, its suffixes, and what to do.
FORMATS = [
    (
        "a NumPy file (.npy, .npz)",
        rb"\x93NUMPY|PK.{28}[^/]{1,99}?\.npy",
        ".npy .npz",
        FROM_PYTHON.format("numpy.load"),
    ),
    ("an SPSS file (.sav)", rb"\$FL[23]", ".sav .zsav .por", AS_TABLE),
    ("a Stata file (.dta)", rb"<stata_dta>", ".dta", AS_TABLE),
    ("a SAS file (.sas7bdat, .xpt)", rb"\0{12}\xc2\xea\x81|HEADER RECORD\*{7}", ".sas7bdat .xpt", AS_TABLE),
    ("an R file (.rds, .RData)", rb"RD[XA][23]\n|X\n\0\0\0", ".rds .rdata .rda", AS_TABLE),
    ("a jamovi or JASP file", None, ".omv .jasp", AS_TABLE),
    ("an old Excel workbook (.xls), or one with a password", rb"\xd0\xcf\x11\xe0", ".xls", AS_TABLE),
    ("a binary workbook (.xlsb, .numbers)", None, ".xlsb .numbers", AS_TABLE),
    ("an OpenDocument file (.ods)", rb"PK.{28}mimetype", ".ods .fods .odt", AS_TABLE),
    ("a Parquet or Arrow file", rb"PAR1[\0-\x1f]|ARROW1\0", ".parquet .feather .arrow", AS_TABLE),
    ("an SQLite database", rb"SQLite format 3", "", AS_TABLE),
    ("a MATLAB file (.mat)", rb"MATLAB \d\.\d MAT", "", FROM_PYTHON.format("scipy.io.loadmat")),
    ("an HDF5 file", rb"\x89HDF", ".h5 .hdf5", FROM_PYTHON.format("h5py")),
    (
        "a Python pickle",
        rb"\x80[\x02-\x05]",
        ".pkl .pickle .joblib .pt",
        FROM_PYTHON.format("the program that wrote it"),
    ),
    (
        "a Matrix Market file (.mtx)",
        rb"(?i:(?:\xef\xbb\xbf)?\s*%+ ?MatrixMarket)",
        ".mtx",
        FROM_PYTHON.format("scipy.io.mmread"),
    ),
    ("a Maple file (.mpl)", None, ".mpl .mw", AS_MODEL),
    ("another program's hidden Markov model (.hmm)", rb"HMMER\d|M= ?\d+\s+N= ?\d", ".hmm", AS_MODEL),
    ("a document or a picture", rb"%PDF-|\{\\rtf|\x89PNG|\xff\xd8\xff", ".pdf .doc .docx .rtf", AS_TABLE),
    ("an HTML or XML file", rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table))", "", AS_TABLE),
    ("a compressed file", rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf", ".zip", UNPACK),
]


def refuse_foreign(data: bytes, suffix: str = "") -> None:
    for what, start, suffixes, mend in FORMATS:
        if suffix in suffixes.split() or (start and re.match(start, data[:200], re.DOTALL)):
            then = advice("pass the numbers to a model such as ex.Covariance or ex.HMM", "save it as .csv")
            raise InputError(f"this is {what}, a format that exactid does not read; {mend.format(then=then)}")

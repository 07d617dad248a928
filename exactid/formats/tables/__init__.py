"""Tables of covariances or of item scores, in text files and workbooks.

cells.py or workbook.py gives the rows of cells, and layout.py finds the table among them. reading.py decides
whether that is a matrix, for shapes.py and matrices.py, or scores, for scores.py.
"""

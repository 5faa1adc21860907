"""The HTML pages: the report of one run, and the matrix of several."""

"""Tables of studies. `analysis.py` takes a table through the steps, each in its own folder.

    grid.py      Cells as they were loaded, from a file, a frame or a range
    tidy/        One header, the table's own rows, and printed cells split into numbers
    interpret/   A reading: outcomes, shape, measure, each column's role and each row's study
    compute/     Effects, evidence and pooling, for all outcomes at once
    describe/    The summary in words
    show/        Frames and cells; `lrstar.files.write` has the files

The steps share what is declared in `vocabulary/` and `shapes/`. This needs pandas, not pyarrow.
"""

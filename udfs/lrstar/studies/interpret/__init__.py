"""From a tidy table to a reading: a claim about what it holds, which the table could refute.

`interpreting.py` is the way in. Where the table does not settle something, a ValueError asks.
"""

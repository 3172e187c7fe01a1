"""The host that needs nothing installed: our declarations, compiled into built-in formulas.

A body runs on `symbols` in place of arrays. `printing` spells what it did, as a named LAMBDA
(`lambdas`) or in place of a call in a cell (`plain`).
"""

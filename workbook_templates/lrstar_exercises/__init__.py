"""Exercises as data: their definitions, each student's numbers, and the rules that mark answers.

The rules are numpy functions. They run on numbers for `lrstar mark`, on arrays to vet the draws,
and on symbols to become the formulas of a sheet that marks itself.
"""

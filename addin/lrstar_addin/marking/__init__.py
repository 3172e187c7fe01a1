"""Marks a class's homework.

A file goes one way: `finding`, `workbook`, `handin`, `grading`, and then `marks_sheet`,
`gradebook`, `feedback` or `tables`. The rules that judge an answer are in `lrstar_exercises`.
"""

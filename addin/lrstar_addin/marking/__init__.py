"""Marks a class's homework.

A file goes one way: `finding`, `handin` (which reads it with `workbook`), `grading`, and then
`marks_workbook`, `gradebook`, `feedback` or `tables`. One that cannot be marked goes on as a note.
The rules that judge an answer are in `lrstar_exercises`.
"""

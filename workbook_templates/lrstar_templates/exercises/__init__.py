"""Sheets for an exercise: its questions, their marking, and homework for a class."""

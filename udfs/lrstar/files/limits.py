"""The largest inputs that are taken. docs/tables.md states them."""

MOST_FILE_BYTES = 500_000_000
MOST_UNPACKED_BYTES = 1_000_000_000
MOST_SHEET_CELLS = 50_000_000
MOST_SHEET_ROWS = 1_048_576  # Excel's

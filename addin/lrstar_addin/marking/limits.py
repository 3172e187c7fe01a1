"""The largest hand-ins that are taken. docs/marking.md states them."""

MOST_HANDIN_BYTES = 20_000_000
MOST_UNPACKED_HANDIN_BYTES = 100_000_000
MOST_CLASS_BYTES = 2_000_000_000  # a zip of hand-ins, packed or unpacked
MOST_FILES = 20_000


def over(limit: int) -> str:
    return f"over the limit of {limit // 10**6:,} MB"

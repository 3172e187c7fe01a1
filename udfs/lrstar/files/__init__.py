"""Files: `load/` is the first step of a table's way, and `write/` the last."""

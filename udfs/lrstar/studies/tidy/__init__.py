"""From loaded cells to a table with one header. This step knows layouts."""

"""From a reading to numbers, for all outcomes at once: the rows of one measure go together."""

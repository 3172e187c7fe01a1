"""What the words in a table mean."""

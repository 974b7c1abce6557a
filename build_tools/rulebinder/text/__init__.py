"""Words and names, with no knowledge of books."""

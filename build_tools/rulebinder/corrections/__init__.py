"""An owner's corrections to a book: their file, and finding the place of each by its words."""

"""The compiler for tabletop rule books and world books."""

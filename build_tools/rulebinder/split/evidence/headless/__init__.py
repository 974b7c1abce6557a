"""Text that has lost its headings is cut by its index, its recurring lines or its length."""

"""Markdown and raw HTML, parsed once into plain text with the markup kept beside it."""

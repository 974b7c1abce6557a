"""The static site: its pages, the MkDocs plugin that writes them, and the folder they go to."""

"""Full-text search: one analysis, read by the browser's ranker and by Whoosh in the terminal."""

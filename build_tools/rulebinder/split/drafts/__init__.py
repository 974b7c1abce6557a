"""Each finished segment becomes a draft, with its fields, its footnotes and its address."""

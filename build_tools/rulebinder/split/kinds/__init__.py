"""Stats prove the kind of a text. Where there are none, its wording and place are weighed."""

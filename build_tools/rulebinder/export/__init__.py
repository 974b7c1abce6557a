"""A world in the form that another program reads."""

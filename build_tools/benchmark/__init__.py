"""Times Rulebinder as users call it. Run it with `python build_tools/dev.py bench`."""

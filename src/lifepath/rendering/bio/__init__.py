"""A life as a short story, to read aloud."""

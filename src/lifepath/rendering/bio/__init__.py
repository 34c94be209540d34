"""A life as a short story, and the quiet years that its history folds away."""

"""Law encounters, arrest, trial and punishment."""

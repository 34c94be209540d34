"""Building T20's tables from their files."""

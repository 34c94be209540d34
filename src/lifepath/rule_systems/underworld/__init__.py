"""Rogue, PI and Police careers, played year by year."""

"""Conditions, steering toward them, and the search for lives that meet them."""

"""`lifepath campaign`."""

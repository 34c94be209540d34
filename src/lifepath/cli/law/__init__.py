"""`lifepath law`."""

"""The Sappers: the Imperial Rescue & Recovery Corps."""

"""Building the setting from its files."""

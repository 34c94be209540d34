"""The party between the stars."""

"""The words for going on with a character, whatever the system."""

"""The campaign's one history, in order of date."""

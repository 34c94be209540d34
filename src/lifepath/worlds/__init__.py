"""Worlds, typed in as a UWP or read from a Traveller Map sector file."""

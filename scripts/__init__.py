"""Support for run.py and check.py. Not part of the installed package."""

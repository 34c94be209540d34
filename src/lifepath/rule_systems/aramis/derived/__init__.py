"""Homeworlds that are worked out from a UWP, bases and trade codes. All is project-made."""

"""Exact chances of encounters and trials, from running the real rules on every total."""

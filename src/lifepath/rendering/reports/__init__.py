"""Odds, advice and rule pages, as text and as charts."""

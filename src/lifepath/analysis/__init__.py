"""Odds, search, advice and exact enumeration."""

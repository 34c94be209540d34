"""Encounters, trials and their odds, as text for the referee."""

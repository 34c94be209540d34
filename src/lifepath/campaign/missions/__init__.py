"""Missions in a campaign: what its past lends them, and what they leave."""

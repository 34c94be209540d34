"""The skills, cascades, benefits and weapons that the 2D6 systems share."""

"""The plain-text sheets, which are written by the million. Compiled."""

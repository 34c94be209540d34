"""What becomes of many lives, and the exact chances of one rule."""

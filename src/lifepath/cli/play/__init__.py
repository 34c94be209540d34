"""`lifepath play`, and the screen on which any game is played."""

"""Lives and cases in play, and the one form in which they are saved."""

"""Characters and figures as people read, print and import them."""

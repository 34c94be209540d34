"""Characters as people read, print and import them."""

"""Reading characters that were typed or pasted."""

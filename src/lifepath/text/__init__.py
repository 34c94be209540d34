"""Names, sums and percentages, as people type and read them. Compiled."""

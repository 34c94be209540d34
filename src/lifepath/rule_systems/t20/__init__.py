"""T20 Prior History: study and terms of work, on a d20."""

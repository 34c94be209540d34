"""Running long work: inline, or in other processes."""

"""The procedures of Classic Traveller. Compiled."""

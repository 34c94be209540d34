"""The procedures of the underworld careers. Compiled."""

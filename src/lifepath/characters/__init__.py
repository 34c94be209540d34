"""A saved or typed character: opening, checking, verifying and changing it."""

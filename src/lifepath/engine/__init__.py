"""Dice, the gate, events, the record and the character. No rule lives here."""

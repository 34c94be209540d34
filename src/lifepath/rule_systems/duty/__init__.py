"""Serving characters, in any system: who is to be met, at what age, and what they carry."""

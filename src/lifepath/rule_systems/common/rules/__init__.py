"""Training, aging, terms and mustering out, which a 2D6 system subclasses where it differs."""

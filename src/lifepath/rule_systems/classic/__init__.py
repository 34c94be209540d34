"""Classic Traveller, and the training, aging and mustering out that the 2D6 systems share."""

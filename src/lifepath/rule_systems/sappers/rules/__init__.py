"""The procedures of the Sappers. Compiled."""

"""The procedures of the justice article. Compiled."""

"""The procedures of T20 Prior History. Compiled."""

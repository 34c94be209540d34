"""The procedures of the Aramis article. Compiled."""

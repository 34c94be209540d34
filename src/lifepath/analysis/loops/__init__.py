"""All that runs once a life in a search or in the odds. Compiled."""

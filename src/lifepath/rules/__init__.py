"""The rule systems. Each folder here holds one, with its tables beside it."""

# Each has a module `system` that defines SYSTEM.
SYSTEMS = (
    "classic",
    "underworld",
    "sappers",
    "aramis",
    "t20",
)
# Rules for what happens later, which make no characters.
CHAPTERS = ("justice",)

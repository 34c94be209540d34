"""The rule systems that make characters. Each has a folder here, and a line in SYSTEMS."""

# Each has a module `system` that defines SYSTEM. The first is the default.
SYSTEMS = (
    "classic",
    "underworld",
    "sappers",
    "aramis",
    "t20",
)

"""The rule systems that make characters. Each has a folder here, and a line in SYSTEMS."""

# Each has a module `system` that defines SYSTEM.
SYSTEMS = (
    "classic",
    "underworld",
    "sappers",
    "aramis",
    "t20",
    "cepheus",
)
DEFAULT_SYSTEM = SYSTEMS[0]

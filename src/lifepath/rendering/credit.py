"""The notice that every printed page carries."""

CREDIT = (
    "The Traveller game in all forms is owned by Mongoose Publishing. "
    "Copyright 1977 - 2024 Mongoose Publishing."
)

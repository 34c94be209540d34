"""The limits that hold wherever a figure or a name is typed, stored or played."""

MOST_CREDITS = 10**15
MOST_PRIORS = 10_000
MOST_ATTENTION = 10_000
MOST_TERMS = 30
HIGHEST_DIGIT = 33  # Z, of a UPP or a UWP
HIGHEST_LEVEL = 999  # of a skill or a character
LONGEST_NAME = 200
LARGEST_PARTY = 50
OLDEST_SERVING = 99

"""An invented system, to copy: put the folder in rule_systems/, and its name in SYSTEMS."""

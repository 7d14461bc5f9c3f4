"""Reading what users supply: rule, map and config files, and the names that they type."""

"""Putting a new edition in a user's folder without ever harming the last one, or the user's own files."""

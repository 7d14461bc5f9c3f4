"""Speed and memory, each beside what a user could do instead. Run it with `nox -s bench`."""

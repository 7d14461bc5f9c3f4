"""Names that users type: the nearest valid one, and the form that is safe in a path or an address."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_SLUG = 60
_LONGEST_QUOTE = 60
_MOST_LISTED = 12


def slug(name: str) -> str:
    """Lower-case ASCII letters and digits, joined by hyphens. A short hash, where the name has none."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))
    joined = "-".join(re.findall("[a-z0-9]+", unaccented))
    digest = hashlib.sha256(unicodedata.normalize("NFC", name).encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{joined[: _LONGEST_SLUG - 9].rstrip('-')}-{digest}" if len(joined) > _LONGEST_SLUG else joined or digest


def quoted(value: object) -> str:
    """A user's value as a message shows it: short, on one line, and with no control characters."""
    shown = repr(value)
    return shown if len(shown) <= _LONGEST_QUOTE else f"{shown[: _LONGEST_QUOTE - 3]}..."


def nearest(name: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name, from its semicolon on."""
    by_folded = {choice.casefold(): choice for choice in choices}
    folded = name[:_LONGEST_QUOTE].casefold()
    if close := get_close_matches(folded, by_folded, n=1):
        return f"; did you mean {quoted(by_folded[close[0]])}?"
    if not by_folded:
        return ""
    closest = f"; the nearest is {quoted(by_folded[get_close_matches(folded, by_folded, n=1, cutoff=0)[0]])}"
    return closest if len(by_folded) > _MOST_LISTED else f"{closest}, of {', '.join(map(quoted, by_folded.values()))}"

"""Risk Atlas: solved Risk battles, maps and the coin game "Risk or Safety", as datasets and a static site.

Only the names in ``__all__`` are public. Every submodule is internal and may change in any release.
"""

from importlib import import_module

from riskatlas.errors import InputError

__all__ = ["InputError", "__version__"]

__version__ = "0.1.0"

# These load on first use, so that the command line starts without pandas.
_HOMES = {
    "battle_exact": "battles",
    "battle_odds": "battles",
    "battle_outcomes": "battles",
    "battle_path": "battles",
    "battle_table": "battles",
    "coin_state": "coin",
    "coin_table": "coin",
    "map_tables": "maps",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

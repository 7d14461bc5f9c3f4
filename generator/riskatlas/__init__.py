"""Risk Atlas: solved Risk battles, maps and the coin game "Risk or Safety", as datasets and a static site.

Only the names in ``__all__`` are public. Every submodule is internal and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from riskatlas.errors import InputError

if TYPE_CHECKING:
    from riskatlas.api.battles import battle_exact, battle_odds, battle_outcomes, battle_path, battle_table
    from riskatlas.api.coin import coin_state, coin_table
    from riskatlas.api.maps import map_tables

__all__ = [
    "InputError",
    "__version__",
    "battle_exact",
    "battle_odds",
    "battle_outcomes",
    "battle_path",
    "battle_table",
    "coin_state",
    "coin_table",
    "map_tables",
]

__version__ = "0.1.0"

_MODULES = {"battle": "battles", "coin": "coin", "map": "maps"}  # by the first word of a function's name


def __getattr__(name: str) -> object:
    """The functions load on first use, so that the command line starts without the solvers."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api.{_MODULES[name.partition('_')[0]]}"), name)


def __dir__() -> list[str]:
    return __all__

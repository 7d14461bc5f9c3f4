"""Risk Atlas: solved Risk battles, maps and the coin game "Risk or Safety", as datasets and a static site.

Only the names in ``__all__`` are public. Every submodule is internal and may change in any release.
"""

__all__ = ["__version__"]

__version__ = "0.1.0"

"""Maps: a board, and the measures of its territories and continents."""

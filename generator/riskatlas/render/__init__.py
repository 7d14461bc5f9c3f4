"""Published datasets to Markdown pages, and those to HTML. Nothing here calls a solver."""

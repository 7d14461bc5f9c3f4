"""The paper's own methods, on the full states (open, saved, opponent_saved), as independent checks of the solvers."""
